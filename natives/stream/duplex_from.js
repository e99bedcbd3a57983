// Duplex.from(): a duplex out of almost anything.

const { AbortError, invalidArgType } = require('internal/errors');
const destroyAny = require('./destroy_any');
const Duplex = require('./duplex');
const { invalidReturnValue } = require('./errors');
const { finished } = require('./finished');
const from = require('./from');
const { Held, readFrom, writeTo } = require('./joined');
const { doNothing } = require('./members');
const Readable = require('./readable');
const status = require('./status');
const Writable = require('./writable');

const BODY_KINDS = [
  'Blob',
  'ReadableStream',
  'WritableStream',
  'Stream',
  'Iterable',
  'AsyncIterable',
  'Function',
  '{ readable, writable } pair',
  'Promise',
];

class Duplexify extends Duplex {}

function fromSides({ readable: source, writable: sink }) {
  const tail = source && typeof source.read !== 'function' ? Readable.wrap(source) : source;
  const closing = new Held();
  const readable = Boolean(status.isReadable(tail));
  const writable = Boolean(status.isWritable(sink));
  const duplex = new Duplexify({
    readableObjectMode: Boolean(tail?.readableObjectMode),
    writableObjectMode: Boolean(sink?.writableObjectMode),
    readable,
    writable,
  });

  let settled = !readable && !writable;
  const follow = (side, other) => {
    finished(side, (error) => {
      settled = true;
      if (error) destroyAny(other, error);
      if (!closing.release(error) && error) duplex.destroy(error);
    });
  };
  if (writable) {
    follow(sink, tail);
    writeTo(duplex, sink);
  }
  if (readable) {
    follow(tail, sink);
    readFrom(duplex, tail);
  }

  duplex._destroy = (error, callback) => {
    if (settled) return callback(error);
    const reason = error || new AbortError();
    closing.callback = callback;
    destroyAny(sink, reason);
    destroyAny(tail, reason);
  };
  return duplex;
}

/** Returns the options of a stream whose writes come out of an async iterable, and that iterable. */
function writesAsIterable() {
  const controller = new AbortController();
  const { signal } = controller;
  let next = Promise.withResolvers();

  async function* iterate() {
    for (;;) {
      const { chunk, done, callback } = await next.promise;
      process.nextTick(callback);
      if (done) return;
      if (signal.aborted) throw new AbortError(undefined, { cause: signal.reason });
      next = Promise.withResolvers();
      yield chunk;
    }
  }

  const options = {
    objectMode: true,
    write: (chunk, _encoding, callback) => next.resolve({ chunk, done: false, callback }),
    final: (callback) => next.resolve({ done: true, callback }),
    destroy(error, callback) {
      controller.abort(error ?? undefined);
      // A function that waits for the next chunk has to wake up to see the end.
      next.resolve({ done: true, callback: doNothing });
      callback(error);
    },
  };
  return { iterable: iterate(), signal, options };
}

function fromFunction(fn, name) {
  const { iterable, signal, options } = writesAsIterable();
  const result = fn(iterable, { signal });
  if (status.isDuplexNodeStream(result)) return result;
  if (status.isIterable(result)) return from(Duplexify, result, options);

  const then = result?.then;
  if (typeof then !== 'function') throw invalidReturnValue('Iterable, AsyncIterable or AsyncFunction', name, result);
  const expectNothing = (value) => {
    if (value !== undefined && value !== null) throw invalidReturnValue('nully', 'body', value);
  };
  const completion = then.call(result, expectNothing, (error) => destroyAny(duplex, error));
  const final = (callback) =>
    options.final(() =>
      completion.then(
        () => process.nextTick(callback),
        (error) => process.nextTick(callback, error),
      ),
    );
  const duplex = new Duplexify({ ...options, readable: false, final });
  return duplex;
}

function fromPromise(promise, then) {
  const duplex = new Duplexify({ objectMode: true, writable: false, read: doNothing });
  const onValue = (value) => {
    if (value !== undefined && value !== null) duplex.push(value);
    duplex.push(null);
  };
  then.call(promise, onValue, (error) => destroyAny(duplex, error));
  return duplex;
}

function fromPair({ readable, writable }) {
  return fromSides({
    readable: !readable || status.isReadableNodeStream(readable) ? readable : duplexFrom(readable, 'readable'),
    writable: !writable || status.isWritableNodeStream(writable) ? writable : duplexFrom(writable, 'writable'),
  });
}

function duplexFrom(body, name) {
  if (status.isDuplexNodeStream(body)) return body;
  if (status.isReadableNodeStream(body)) return fromSides({ readable: body });
  if (status.isWritableNodeStream(body)) return fromSides({ writable: body });
  if (status.isNodeStream(body)) return fromSides({});
  if (status.isReadableStream(body)) return fromSides({ readable: Readable.fromWeb(body) });
  if (status.isWritableStream(body)) return fromSides({ writable: Writable.fromWeb(body) });
  if (typeof body === 'function') return fromFunction(body, name);
  if (status.isIterable(body)) return from(Duplexify, body, { objectMode: true, writable: false });
  if (body instanceof require('buffer').Blob) return duplexFrom(body.arrayBuffer(), name);
  if (status.isReadableStream(body?.readable) && status.isWritableStream(body.writable)) return Duplex.fromWeb(body);
  if (typeof body?.readable === 'object' || typeof body?.writable === 'object') return fromPair(body);

  const then = body?.then;
  if (typeof then !== 'function') throw invalidArgType(name, BODY_KINDS, body);
  return fromPromise(body, then);
}

module.exports = { duplexFrom };
