const { invalidArgType, invalidArgValue, invalidThis, outOfRange } = require('internal/errors');
const { validateBuffer, validateNumber } = require('internal/validators');
const { ReadableCore, ReaderCore } = require('./readable_core');
const { defineFace, dictionary, invalidState, kState, promising } = require('./shared');

/** A read request whose outcome is a promise. */
class PromisedRead {
  deferred = Promise.withResolvers();

  chunk(value) {
    this.deferred.resolve({ value, done: false });
  }

  close(value) {
    this.deferred.resolve({ value, done: true });
  }

  error(reason) {
    this.deferred.reject(reason);
  }
}

function streamOf(face) {
  if (face?.[kState] instanceof ReadableCore) return face[kState];
  throw invalidArgType('stream', 'ReadableStream', face);
}

function readerOf(face, isBYOB) {
  const reader = face?.[kState];
  if (reader instanceof ReaderCore && reader.isBYOB === isBYOB) return reader;
  throw invalidThis(isBYOB ? 'ReadableStreamBYOBReader' : 'ReadableStreamDefaultReader');
}

function attached(reader) {
  if (!reader.stream) throw invalidState('The reader is not attached to a stream');
  return reader;
}

class ReadableStreamDefaultReader {
  constructor(stream) {
    this[kState] = new ReaderCore(streamOf(stream));
  }

  read() {
    const request = new PromisedRead();
    try {
      attached(readerOf(this, false)).read(request);
    } catch (error) {
      request.error(error);
    }
    return request.deferred.promise;
  }

  releaseLock() {
    readerOf(this, false).release();
  }

  get closed() {
    return promising(() => readerOf(this, false).closed.promise);
  }

  cancel(reason = undefined) {
    return promising(() => attached(readerOf(this, false)).stream.cancel(reason));
  }
}

function minimumOf(view, options) {
  const { min = 1 } = dictionary(options, 'options');
  validateNumber(min, 'options.min');
  if (!Number.isInteger(min)) throw invalidArgValue('options.min', min, 'must be an integer');
  if (min <= 0) throw invalidArgValue('options.min', min, 'must be greater than 0');
  const measure = view instanceof DataView ? 'byteLength' : 'length';
  if (min > view[measure]) throw outOfRange('options.min', `<= view.${measure}`, min);
  return min;
}

class ReadableStreamBYOBReader {
  constructor(stream) {
    const core = streamOf(stream);
    if (!core.reader && !core.source.readInto) throw invalidArgValue('stream', stream, 'must be a byte stream');
    this[kState] = new ReaderCore(core, true);
  }

  async read(view, options = {}) {
    const reader = readerOf(this, true);
    validateBuffer(view, 'view');
    require('./byte_controller').checkUnshared(view, 'view');
    if (view.buffer.byteLength === 0 || view.byteLength === 0) {
      throw invalidState('View or Viewed ArrayBuffer is zero-length or detached');
    }
    const min = minimumOf(view, options);
    const request = new PromisedRead();
    attached(reader).readInto(view, min, request);
    return request.deferred.promise;
  }

  releaseLock() {
    readerOf(this, true).release();
  }

  get closed() {
    return promising(() => readerOf(this, true).closed.promise);
  }

  cancel(reason = undefined) {
    return promising(() => attached(readerOf(this, true)).stream.cancel(reason));
  }
}

function fieldsOf(face) {
  const { stream, isBYOB, requests, closed } = face[kState];
  return {
    stream: stream?.face,
    [isBYOB ? 'readIntoRequests' : 'readRequests']: requests.length,
    close: closed.promise,
  };
}

defineFace(ReadableStreamDefaultReader, fieldsOf);
defineFace(ReadableStreamBYOBReader, fieldsOf);

module.exports = { ReadableStreamBYOBReader, ReadableStreamDefaultReader };
