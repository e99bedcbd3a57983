// toWeb(): web streams over Node's.

const { Buffer } = require('buffer');
const { AbortError, invalidArgType } = require('internal/errors');
const destroyAny = require('internal/stream/destroy_any');
const { finished } = require('internal/stream/finished');
const { isDestroyed, isReadable, isWritable, isWritableEnded } = require('internal/stream/status');
const { validateObject, validateOneOf } = require('internal/validators');
const { ReadableStream } = require('./readable');
const { doNothing } = require('./shared');
const { WritableStream } = require('./writable');

const byteLength = (chunk) => chunk.byteLength ?? chunk.length;

function toWebError(error) {
  if (error?.code === 'ERR_STREAM_PREMATURE_CLOSE') return new AbortError(undefined, { cause: error });
  // The compression standard wants a TypeError for bad data.
  if (!/^(Z_|ERR__ERROR_|ERR_BROTLI_)/.test(error?.code)) return error;
  return Object.assign(new TypeError(undefined, { cause: error }), { code: error.code });
}

/** Reports the end of a stream. Errors that come after it have nowhere to go. */
function whenFinished(stream, callback) {
  const stop = finished(stream, (error) => {
    stop();
    stream.on('error', doNothing);
    callback(toWebError(error));
  });
}

function spent(stream, method) {
  stream[method]();
  return stream;
}

function fromReadable(readable, options = {}) {
  if (typeof readable?._readableState !== 'object') throw invalidArgType('streamReadable', 'stream.Readable', readable);
  validateObject(options, 'options');
  const { type } = options;
  if (type !== undefined) validateOneOf(type, 'options.type', ['bytes', undefined]);
  if (isDestroyed(readable) || !isReadable(readable)) return spent(new ReadableStream({ type }), 'cancel');

  const { readableObjectMode: objectMode, readableHighWaterMark: highWaterMark } = readable;
  const strategy = options.strategy ?? (objectMode || type ? { highWaterMark } : { highWaterMark, size: byteLength });
  let canceled = false;

  function start(controller) {
    readable.pause();
    whenFinished(readable, (error) => {
      if (error) return controller.error(error);
      if (canceled) return;
      controller.close();
      controller.byobRequest?.respond(0);
    });
    readable.on('data', (chunk) => {
      if (canceled) return;
      // A copy, since a Buffer may share its memory with others.
      controller.enqueue(Buffer.isBuffer(chunk) && !objectMode ? new Uint8Array(chunk) : chunk);
      if (controller.desiredSize <= 0) readable.pause();
    });
  }

  function cancel(reason) {
    canceled = true;
    destroyAny(readable, reason);
  }

  return new ReadableStream({ type, start, pull: () => void readable.resume(), cancel }, strategy);
}

/** `checkChunk` may refuse a chunk by throwing, which ends both sides. */
function fromWritable(writable, checkChunk = doNothing) {
  if (typeof writable?.write !== 'function' || typeof writable.on !== 'function') {
    throw invalidArgType('streamWritable', 'stream.Writable', writable);
  }
  if (isDestroyed(writable) || !isWritable(writable)) return spent(new WritableStream(), 'close');

  let draining = null;
  let closing = null;

  function start(controller) {
    writable.on('drain', () => draining?.resolve());
    whenFinished(writable, (error) => {
      if (!error && closing) return closing.resolve();
      const reason = error ?? new AbortError();
      draining?.reject(reason);
      closing?.reject(reason);
      controller.error(reason);
    });
  }

  function write(chunk) {
    try {
      checkChunk(chunk);
      writable.write(chunk instanceof ArrayBuffer && !writable.writableObjectMode ? new Uint8Array(chunk) : chunk);
    } catch (error) {
      destroyAny(writable, error);
      throw error;
    }
    draining = writable.writableNeedDrain ? Promise.withResolvers() : null;
    return draining?.promise;
  }

  function close() {
    if (isWritableEnded(writable)) return undefined;
    closing = Promise.withResolvers();
    writable.end();
    return closing.promise;
  }

  const strategy = { highWaterMark: writable.writableHighWaterMark };
  return new WritableStream({ start, write, close, abort: (reason) => destroyAny(writable, reason) }, strategy);
}

function fromDuplex(duplex, options = {}, checkChunk = doNothing) {
  if (typeof duplex?._writableState !== 'object' || typeof duplex._readableState !== 'object') {
    throw invalidArgType('duplex', 'stream.Duplex', duplex);
  }
  validateObject(options, 'options');
  const writable = fromWritable(duplex, checkChunk);
  return { writable, readable: fromReadable(duplex, { type: options.readableType ?? options.type }) };
}

module.exports = { fromDuplex, fromReadable, fromWritable };
