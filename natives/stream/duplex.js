const { inherit } = require('internal/classes');
const Stream = require('./base');
const { start } = require('./lifecycle');
const { adoptMethods, defineHidden } = require('./members');
const Readable = require('./readable');
const Writable = require('./writable');

const OPTIONAL_METHODS = ['read', 'write', 'writev', 'destroy', 'final', 'construct'];

function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  this._events ??= {
    close: undefined,
    error: undefined,
    prefinish: undefined,
    finish: undefined,
    drain: undefined,
    data: undefined,
    end: undefined,
    readable: undefined,
  };
  this._readableState = new Readable.ReadableState(options, this, true);
  this._writableState = new Writable.WritableState(options, this, true);
  this.allowHalfOpen = options?.allowHalfOpen !== false;

  if (options?.readable === false)
    Object.assign(this._readableState, { readable: false, ended: true, endEmitted: true });
  if (options?.writable === false) {
    Object.assign(this._writableState, { writable: false, ending: true, ended: true, finished: true });
  }
  if (options) adoptMethods(this, options, OPTIONAL_METHODS);
  Stream.call(this, options);
  start(this, options?.signal);
}

inherit(Duplex, Readable);

for (const name of Object.getOwnPropertyNames(Writable.prototype)) {
  if (name !== 'destroy' && (name in Readable.prototype || name === 'writableAborted')) continue;
  Object.defineProperty(Duplex.prototype, name, Object.getOwnPropertyDescriptor(Writable.prototype, name));
}

defineHidden(Duplex.prototype, {
  get destroyed() {
    return Boolean(this._readableState?.destroyed && this._writableState?.destroyed);
  },
  set destroyed(value) {
    if (this._readableState && this._writableState)
      this._readableState.destroyed = this._writableState.destroyed = value;
  },
});

Object.assign(Duplex, {
  fromWeb: (pair, options) => require('internal/webstreams/to_node').toDuplex(pair, options),
  toWeb: (duplex, options) => require('internal/webstreams/from_node').fromDuplex(duplex, options),
  from: (body) => require('./duplex_from').duplexFrom(body, 'body'),
});

module.exports = Duplex;
