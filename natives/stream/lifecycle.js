// Construction, errors and destruction: what the two sides of a stream have in common.

const { Buffer } = require('buffer');
const { AbortError } = require('internal/errors');
const { combineErrors, multipleCallback, unknownEncoding } = require('./errors');

const kDestroy = Symbol('kDestroy');
const kConstruct = Symbol('kConstruct');

/** The state of one side. Packages read these fields, so they have Node's names. */
class SideState {
  length = 0;
  // True while a call of _read or _write is on the stack.
  sync = true;
  constructed = true;
  destroyed = false;
  errored = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;

  constructor(options) {
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    this.defaultEncoding = options?.defaultEncoding ?? 'utf8';
    if (this.defaultEncoding !== 'utf8' && !Buffer.isEncoding(this.defaultEncoding)) {
      throw unknownEncoding(this.defaultEncoding);
    }
  }

  revive() {
    this.constructed = true;
    this.errored = null;
    this.destroyed = this.errorEmitted = this.closed = this.closeEmitted = false;
  }
}

const onEitherSide = (stream, field) => stream._writableState?.[field] || stream._readableState?.[field];

function setOnBothSides(stream, field, value) {
  if (stream._writableState) stream._writableState[field] = value;
  if (stream._readableState) stream._readableState[field] = value;
}

/** Keeps the first error of each side. */
function recordError(stream, error) {
  if (!error) return;
  if (stream._writableState) stream._writableState.errored ||= error;
  if (stream._readableState) stream._readableState.errored ||= error;
}

function emitErrorNT(stream, error) {
  if (onEitherSide(stream, 'errorEmitted')) return;
  setOnBothSides(stream, 'errorEmitted', true);
  stream.emit('error', error);
}

function announceClose(stream, error) {
  if (error) emitErrorNT(stream, error);
  setOnBothSides(stream, 'closeEmitted', true);
  if (onEitherSide(stream, 'emitClose')) stream.emit('close');
}

function runDestroy(stream, error, callback) {
  let called = false;
  const onDestroyed = (failure) => {
    if (called) return;
    called = true;
    recordError(stream, failure);
    setOnBothSides(stream, 'closed', true);
    if (typeof callback === 'function') callback(failure);
    process.nextTick(announceClose, stream, failure);
  };
  try {
    stream._destroy(error || null, onDestroyed);
  } catch (failure) {
    onDestroyed(failure);
  }
}

function destroy(stream, error, callback) {
  if (onEitherSide(stream, 'destroyed')) {
    if (typeof callback === 'function') callback();
    return stream;
  }
  recordError(stream, error);
  setOnBothSides(stream, 'destroyed', true);
  if ((stream._writableState || stream._readableState).constructed) runDestroy(stream, error, callback);
  else stream.once(kDestroy, (failure) => runDestroy(stream, combineErrors(failure, error), callback));
  return stream;
}

/** Reports a fault of the stream. `later` keeps a bare 'error' event out of the present call. */
function fail(stream, error, later = false) {
  if (onEitherSide(stream, 'destroyed')) return;
  if (onEitherSide(stream, 'autoDestroy')) {
    stream.destroy(error);
  } else if (error) {
    recordError(stream, error);
    if (later) process.nextTick(emitErrorNT, stream, error);
    else emitErrorNT(stream, error);
  }
}

function runConstruct(stream) {
  let called = false;
  const settle = (error) => {
    if (called) return fail(stream, error ?? multipleCallback());
    called = true;
    setOnBothSides(stream, 'constructed', true);
    if ((stream._writableState || stream._readableState).destroyed) stream.emit(kDestroy, error);
    else if (error) fail(stream, error, true);
    else stream.emit(kConstruct);
  };
  try {
    stream._construct((error) => process.nextTick(settle, error));
  } catch (error) {
    process.nextTick(settle, error);
  }
}

/** The last step of a constructor: holds the stream back until its _construct, if any, is done. */
function start(stream, signal) {
  if (signal) require('./abort').addAbortSignal(signal, stream);
  if (typeof stream._construct !== 'function') return;
  setOnBothSides(stream, 'constructed', false);
  stream.once(kConstruct, () => {
    stream._readableState?.onConstructed(stream);
    stream._writableState?.onConstructed(stream);
  });
  if (stream.listenerCount(kConstruct) === 1) process.nextTick(runConstruct, stream);
}

/** The body of Symbol.asyncDispose. */
async function dispose(stream, completed) {
  let abortion = null;
  if (!stream.destroyed) {
    if (!completed) abortion = new AbortError();
    stream.destroy(abortion);
  }
  await new Promise((resolve, reject) => {
    require('./finished').finished(stream, (error) => (error && error !== abortion ? reject(error) : resolve(null)));
  });
}

const sharedMethods = {
  _undestroy() {
    this._readableState?.revive();
    this._writableState?.revive();
  },

  _destroy(error, callback) {
    callback(error);
  },

  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },
};

module.exports = { SideState, destroy, dispose, fail, recordError, sharedMethods, start };
