// fromWeb(): Node's streams over web streams.

const { Buffer } = require('buffer');
const { invalidArgType } = require('internal/errors');
const destroyAny = require('internal/stream/destroy_any');
const { prematureClose, unknownEncoding } = require('internal/stream/errors');
const { isWritableEnded } = require('internal/stream/status');
const { validateBoolean, validateObject } = require('internal/validators');
const { Duplex, Readable, Writable } = require('stream');
const { ReadableStream } = require('./readable');
const { WritableStream } = require('./writable');

/** Calls back on a tick of its own, so that what the callback throws is not swallowed by a promise. */
function callBack(promise, callback, error = undefined) {
  const finish = (failure) => process.nextTick(callback, failure);
  promise.then(
    () => finish(error),
    (failure) => finish(error ?? failure),
  );
}

/** The readable side of an adapter. */
class ReaderSide {
  #done = false;

  constructor(stream) {
    const reader = stream.getReader();
    this.reader = reader;
    this.methods = {
      read() {
        reader.read().then(
          ({ done, value }) => this.push(done ? null : value),
          (error) => destroyAny(this, error),
        );
      },
    };
  }

  serve(adapter) {
    const onClosed = () => {
      this.#done = true;
    };
    this.reader.closed.then(onClosed, (error) => {
      onClosed();
      destroyAny(adapter, error);
    });
  }

  /** Returns a promise, unless there is nothing left to stop. */
  stop(error) {
    return this.#done ? undefined : this.reader.cancel(error);
  }
}

/** The writable side of an adapter. */
class WriterSide {
  #done = false;

  constructor(stream) {
    const writer = stream.getWriter();
    this.writer = writer;
    const writeAll = (chunks) => writer.ready.then(() => Promise.all(chunks.map((chunk) => writer.write(chunk))));
    this.methods = {
      write: (chunk, _encoding, callback) => callBack(writeAll([chunk]), callback),
      writev: (requests, callback) => callBack(writeAll(requests.map(({ chunk }) => chunk)), callback),
      final: (callback) => {
        if (!this.#done) callBack(writer.close(), callback);
      },
    };
  }

  serve(adapter) {
    const onClosed = () => {
      this.#done = true;
      if (!isWritableEnded(adapter)) destroyAny(adapter, prematureClose());
    };
    this.writer.closed.then(onClosed, (error) => {
      this.#done = true;
      destroyAny(adapter, error);
    });
  }

  stop(error) {
    if (this.#done) return undefined;
    return error === null ? this.writer.close() : this.writer.abort(error);
  }
}

function readOptions(options) {
  validateObject(options, 'options');
  const { allowHalfOpen = false, decodeStrings = true, encoding, highWaterMark, objectMode = false, signal } = options;
  validateBoolean(objectMode, 'options.objectMode');
  validateBoolean(decodeStrings, 'options.decodeStrings');
  if (encoding !== undefined && !Buffer.isEncoding(encoding)) throw unknownEncoding(encoding);
  return { allowHalfOpen, decodeStrings, encoding, highWaterMark, objectMode, signal };
}

function createAdapter(Class, options, sides) {
  function destroy(error, callback) {
    const stopping = sides.map((side) => side.stop(error)).filter(Boolean);
    if (stopping.length === 0) callback(error);
    else callBack(Promise.all(stopping), callback, error);
  }
  const adapter = new Class(Object.assign(options, ...sides.map((side) => side.methods), { destroy }));
  for (const side of sides) side.serve(adapter);
  return adapter;
}

function check(stream, Class, name) {
  if (!(stream instanceof Class)) throw invalidArgType(name, Class.name, stream);
}

exports.toReadable = (stream, options = {}) => {
  check(stream, ReadableStream, 'readableStream');
  return createAdapter(Readable, readOptions(options), [new ReaderSide(stream)]);
};

exports.toWritable = (stream, options = {}) => {
  check(stream, WritableStream, 'writableStream');
  return createAdapter(Writable, readOptions(options), [new WriterSide(stream)]);
};

exports.toDuplex = (pair = {}, options = {}) => {
  validateObject(pair, 'pair');
  const { readable, writable } = pair;
  check(readable, ReadableStream, 'pair.readable');
  check(writable, WritableStream, 'pair.writable');
  return createAdapter(Duplex, readOptions(options), [new WriterSide(writable), new ReaderSide(readable)]);
};
