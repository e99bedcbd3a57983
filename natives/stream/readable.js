const { Buffer } = require('buffer');
const { inherit } = require('internal/classes');
const { codedError } = require('internal/errors');
const Stream = require('./base');
const { toBuffer } = require('./chunks');
const { invalidChunk, notImplemented } = require('./errors');
const { destroy, dispose, fail, sharedMethods, start } = require('./lifecycle');
const { adoptMethods, defineHidden } = require('./members');
const ReadableState = require('./readable_state');

const OPTIONAL_METHODS = ['read', 'destroy', 'construct'];

function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  this._events ??= { close: undefined, error: undefined, data: undefined, end: undefined, readable: undefined };
  this._readableState = new ReadableState(options, this, false);
  if (options) adoptMethods(this, options, OPTIONAL_METHODS);
  Stream.call(this, options);
  start(this, options?.signal);
}

inherit(Readable, Stream);

/** Returns what a byte stream keeps of a chunk that is no string, or reports it and returns null. */
function toBytes(stream, chunk) {
  if (chunk instanceof Buffer || chunk === undefined) return chunk;
  if (ArrayBuffer.isView(chunk)) return toBuffer(chunk);
  fail(stream, invalidChunk(chunk));
  return null;
}

function refuse(stream, code, message) {
  fail(stream, codedError(Error, code, message));
  return false;
}

function pushNothing(stream, state) {
  state.reading = false;
  state.scheduleReadAhead(stream);
  return state.wantsMore();
}

function readNothing(stream) {
  stream.read(0);
}

function startFlowing(stream, state) {
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit('resume');
  state.flow(stream);
  if (state.flowing && !state.reading) stream.read(0);
}

function onReadableListener(stream, state) {
  if (state.endEmitted || state.readableListening) return;
  state.readableListening = state.needReadable = true;
  state.flowing = state.emittedReadable = false;
  if (state.length > 0) state.scheduleReadable(stream);
  else if (!state.reading) process.nextTick(readNothing, stream);
}

/** A 'readable' listener overrides flowing, so once those are gone the mode is decided anew. */
function reconsiderMode(stream) {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount('readable') > 0;
  if (state.resumeScheduled && !state.paused) state.flowing = true;
  else if (state.dataListening) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

function on(type, listener) {
  const result = Stream.prototype.on.call(this, type, listener);
  const state = this._readableState;
  if (type === 'data') {
    state.dataListening = true;
    if (this.listenerCount('readable') > 0) state.readableListening = true;
    if (state.flowing !== false) this.resume();
  } else if (type === 'readable') {
    onReadableListener(this, state);
  }
  return result;
}

function removeListener(type, listener) {
  const result = Stream.prototype.removeListener.call(this, type, listener);
  if (type === 'readable') process.nextTick(reconsiderMode, this);
  else if (type === 'data' && this.listenerCount('data') === 0) this._readableState.dataListening = false;
  return result;
}

Object.assign(Readable.prototype, sharedMethods, {
  destroy(error, callback) {
    return destroy(this, error, callback);
  },

  push(chunk, encoding) {
    const state = this._readableState;
    if (chunk === null) {
      state.acceptEnd(this);
      return false;
    }
    let decoded = false;
    if (state.objectMode) {
      decoded = Boolean(encoding);
    } else {
      if (typeof chunk === 'string') {
        decoded = state.encoding === (encoding || state.defaultEncoding);
        if (!decoded) chunk = Buffer.from(chunk, encoding || state.defaultEncoding);
      } else {
        chunk = toBytes(this, chunk);
        if (chunk === null) return false;
      }
      if (!chunk?.length) return pushNothing(this, state);
    }
    if (state.ended) return refuse(this, 'ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF');
    if (state.destroyed || state.errored) return false;

    state.reading = false;
    if (state.decoder !== null && !decoded) {
      chunk = state.decoder.write(chunk);
      if (chunk === '' && !state.objectMode) return pushNothing(this, state);
    }
    state.accept(this, chunk, false);
    return state.wantsMore();
  },

  unshift(chunk, encoding) {
    const state = this._readableState;
    if (chunk === null) {
      state.acceptEnd(this);
      return false;
    }
    if (!state.objectMode) {
      if (typeof chunk !== 'string') {
        chunk = toBytes(this, chunk);
        if (chunk === null) return false;
      } else if (state.encoding !== (encoding || state.defaultEncoding)) {
        chunk = Buffer.from(chunk, encoding || state.defaultEncoding);
        if (state.encoding) chunk = chunk.toString(state.encoding);
      }
      if (!chunk?.length) return state.wantsMore();
    }
    if (state.endEmitted) return refuse(this, 'ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event');
    if (state.destroyed || state.errored) return false;
    state.accept(this, chunk, true);
    return state.wantsMore();
  },

  isPaused() {
    return this._readableState.paused || this._readableState.flowing === false;
  },

  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },

  read(size) {
    if (size === undefined) return this._readableState.read(this, Number.NaN);
    return this._readableState.read(this, Number.isInteger(size) ? size : Number.parseInt(size, 10));
  },

  _read(_size) {
    throw notImplemented('_read()');
  },

  pipe(destination, options) {
    return require('./pipe').pipe(this, destination, options);
  },

  unpipe(destination) {
    return require('./pipe').unpipe(this, destination);
  },

  on,
  addListener: on,
  removeListener,
  off: removeListener,

  removeAllListeners(...args) {
    const result = Stream.prototype.removeAllListeners.apply(this, args);
    if (args[0] === 'readable' || args[0] === undefined) process.nextTick(reconsiderMode, this);
    return result;
  },

  resume() {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (!state.flowing) {
      state.flowing = !state.readableListening;
      if (!state.resumeScheduled) process.nextTick(startFlowing, this, state);
      state.resumeScheduled = true;
    }
    state.paused = false;
    return this;
  },

  pause() {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit('pause');
    }
    state.paused = true;
    return this;
  },

  wrap(source) {
    return require('./legacy').wrap(this, source);
  },

  iterator(options) {
    return require('./iterator')(this, options);
  },

  compose(stream, options) {
    return require('./operators').compose(this, stream, options);
  },

  [Symbol.asyncIterator]() {
    return require('./iterator')(this);
  },

  [Symbol.asyncDispose]() {
    return dispose(this, this.readableEnded);
  },
});

defineHidden(Readable.prototype, {
  get readable() {
    const state = this._readableState;
    return Boolean(state) && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableDidRead() {
    return this._readableState.dataEmitted;
  },
  get readableAborted() {
    const state = this._readableState;
    return state.readable !== false && Boolean(state.destroyed || state.errored) && !state.endEmitted;
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },
  get readableBuffer() {
    return this._readableState?.buffer;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(flowing) {
    if (this._readableState) this._readableState.flowing = flowing;
  },
  get readableLength() {
    return this._readableState.length;
  },
  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },
  get errored() {
    return this._readableState?.errored ?? null;
  },
  get closed() {
    return this._readableState?.closed ?? false;
  },
  get destroyed() {
    return this._readableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._readableState) this._readableState.destroyed = value;
  },
  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },
});

const OPERATOR_LENGTHS = {
  drop: 1,
  filter: 2,
  flatMap: 2,
  map: 2,
  take: 1,
  every: 1,
  forEach: 2,
  reduce: 3,
  toArray: 1,
  some: 1,
  find: 2,
};

for (const name in OPERATOR_LENGTHS) {
  const { [name]: value } = {
    [name](...args) {
      return require('./operators')[name](this, ...args);
    },
  };
  Object.defineProperty(value, 'length', { value: OPERATOR_LENGTHS[name] });
  Object.defineProperty(Readable.prototype, name, { value, configurable: true, writable: true });
}

Object.assign(Readable, {
  ReadableState,
  _fromList: (size, state) => state.take(size),
  from: (iterable, options) => require('./from')(Readable, iterable, options),
  fromWeb: (stream, options) => require('internal/webstreams/to_node').toReadable(stream, options),
  toWeb: (stream, options) => require('internal/webstreams/from_node').fromReadable(stream, options),

  wrap(source, options) {
    const readable = new Readable({
      objectMode: source.readableObjectMode ?? source.objectMode ?? true,
      ...options,
      destroy(error, callback) {
        require('./destroy_any')(source, error);
        callback(error);
      },
    });
    return readable.wrap(source);
  },
});

module.exports = Readable;
