const { inherit } = require('internal/classes');
const Duplex = require('./duplex');
const { notImplemented } = require('./errors');
const { adoptMethods } = require('./members');
const { highWaterMarkOf } = require('./water_marks');

// The callback of the write that is held back until the readable side has room.
const kCallback = Symbol('kCallback');
const OPTIONAL_METHODS = ['transform', 'flush'];

function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  // A stream that may not buffer its output does not buffer its input either, unless told to.
  if (options && highWaterMarkOf(options, false, 'readableHighWaterMark') === 0) {
    const writableHighWaterMark = options.writableHighWaterMark || 0;
    options = { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark };
  }
  Duplex.call(this, options);
  this._readableState.sync = false;
  this[kCallback] = null;
  if (options) adoptMethods(this, options, OPTIONAL_METHODS);
  this.on('prefinish', prefinish);
}

inherit(Transform, Duplex);

function final(callback) {
  const onFlushed = (error, data) => {
    if (error) return callback ? callback(error) : this.destroy(error);
    if (data !== null && data !== undefined) this.push(data);
    this.push(null);
    callback?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(onFlushed);
  else onFlushed();
}

// A subclass with a _final of its own still has to flush.
function prefinish() {
  if (this._final !== final) final.call(this);
}

Object.assign(Transform.prototype, {
  _final: final,

  _transform(_chunk, _encoding, _callback) {
    throw notImplemented('_transform()');
  },

  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const lengthBefore = output.length;
    this._transform(chunk, encoding, (error, data) => {
      if (error) return callback(error);
      if (data !== null && data !== undefined) this.push(data);

      if (output.ended) process.nextTick(callback);
      else if (this._writableState.ended || output.length === lengthBefore || output.length < output.highWaterMark)
        callback();
      else this[kCallback] = callback;
    });
  },

  _read() {
    const callback = this[kCallback];
    if (!callback) return;
    this[kCallback] = null;
    callback();
  },
});

function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}

inherit(PassThrough, Transform);

PassThrough.prototype._transform = function (chunk, _encoding, callback) {
  callback(null, chunk);
};

module.exports = { PassThrough, Transform };
