const { Buffer } = require('buffer');
const { inherit } = require('internal/classes');
const { codedError } = require('internal/errors');
const Stream = require('./base');
const { toBuffer } = require('./chunks');
const { destroyedError, invalidChunk, notImplemented, nullValues, unknownEncoding } = require('./errors');
const { destroy, dispose, fail, sharedMethods, start } = require('./lifecycle');
const { adoptMethods, defineHidden, doNothing } = require('./members');
const WritableState = require('./writable_state');

const OPTIONAL_METHODS = ['write', 'writev', 'destroy', 'final', 'construct'];

function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  this._events ??= { close: undefined, error: undefined, prefinish: undefined, finish: undefined, drain: undefined };
  this._writableState = new WritableState(options, this, false);
  if (options) adoptMethods(this, options, OPTIONAL_METHODS);
  Stream.call(this, options);
  start(this, options?.signal);
}

inherit(Writable, Stream);

// A Duplex inherits from Readable only, yet counts as a Writable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(candidate) {
    if (Function.prototype[Symbol.hasInstance].call(this, candidate)) return true;
    return this === Writable && candidate?._writableState instanceof WritableState;
  },
});

/** Returns whether there is room for more, or the error if the stream takes no more writes. */
function write(stream, chunk, encoding, callback) {
  const state = stream._writableState;
  if (chunk === null) throw nullValues();
  if (!state.objectMode) {
    if (!encoding) encoding = state.defaultEncoding;
    else if (encoding !== 'buffer' && !Buffer.isEncoding(encoding)) throw unknownEncoding(encoding);

    if (typeof chunk !== 'string') {
      if (!ArrayBuffer.isView(chunk)) throw invalidChunk(chunk);
      if (!(chunk instanceof Buffer)) chunk = toBuffer(chunk);
      encoding = 'buffer';
    } else if (state.decodeStrings) {
      chunk = Buffer.from(chunk, encoding);
      encoding = 'buffer';
    }
  }
  if (!state.ending && !state.destroyed) return state.submit(stream, chunk, encoding, callback);

  const error = state.ending
    ? codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end')
    : destroyedError('write');
  process.nextTick(callback, error);
  fail(stream, error, true);
  return error;
}

/** Returns why an end() that came too late cannot succeed, if it cannot. */
function lateEndError(state) {
  if (!state.finished) return state.destroyed ? destroyedError('end') : undefined;
  return codedError(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished');
}

Object.assign(Writable.prototype, sharedMethods, {
  pipe() {
    fail(this, codedError(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  },

  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return write(this, chunk, null, encoding) === true;
    return write(this, chunk, encoding, typeof callback === 'function' ? callback : doNothing) === true;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    const state = this._writableState;
    if (state.corked === 0) return;
    state.corked--;
    if (!state.writing) state.flush(this);
  },

  setDefaultEncoding(encoding) {
    const name = typeof encoding === 'string' ? encoding.toLowerCase() : encoding;
    if (!Buffer.isEncoding(name)) throw unknownEncoding(name);
    this._writableState.defaultEncoding = name;
    return this;
  },

  _write(chunk, encoding, callback) {
    if (!this._writev) throw notImplemented('_write()');
    this._writev([{ chunk, encoding }], callback);
  },

  _writev: null,

  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [null, null, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    const state = this._writableState;

    const written = chunk === null || chunk === undefined || write(this, chunk, encoding, doNothing);
    let error = typeof written === 'boolean' ? undefined : written;
    if (state.corked > 0) {
      state.corked = 1;
      this.uncork();
    }
    const inTime = !error && !state.ending && !state.errored;
    if (inTime) {
      state.ending = true;
      state.finishIfDone(this, true);
      state.ended = true;
    }
    if (typeof callback !== 'function') return this;

    if (!inTime) error ??= lateEndError(state);
    error ??= state.errored;
    if (error || state.finished) {
      process.nextTick(callback, error);
    } else {
      state.endCallbacks ??= [];
      state.endCallbacks.push(callback);
    }
    return this;
  },

  destroy(error, callback) {
    const state = this._writableState;
    if (!state.destroyed && (state.bufferedRequestCount > 0 || state.endCallbacks))
      process.nextTick(() => state.abandon());
    return destroy(this, error, callback);
  },

  [Symbol.asyncDispose]() {
    return dispose(this, this.writableFinished);
  },
});

defineHidden(Writable.prototype, {
  get closed() {
    return this._writableState?.closed ?? false;
  },
  get destroyed() {
    return this._writableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._writableState) this._writableState.destroyed = value;
  },
  get writable() {
    const state = this._writableState;
    return (
      Boolean(state) && state.writable !== false && !(state.destroyed || state.errored || state.ending || state.ended)
    );
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableFinished() {
    return this._writableState?.finished ?? false;
  },
  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableEnded() {
    return this._writableState?.ending ?? false;
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state) && state.needDrain && !state.destroyed && !state.ending;
  },
  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },
  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },
  get writableLength() {
    return this._writableState?.length;
  },
  get errored() {
    return this._writableState?.errored ?? null;
  },
  get writableAborted() {
    const state = this._writableState;
    return state.writable !== false && Boolean(state.destroyed || state.errored) && !state.finished;
  },
});

Object.assign(Writable, {
  WritableState,
  fromWeb: (stream, options) => require('internal/webstreams/to_node').toWritable(stream, options),
  toWeb: (stream) => require('internal/webstreams/from_node').fromWritable(stream),
});

module.exports = Writable;
