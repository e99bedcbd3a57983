// A readable stream as an async iterator, and the other way round.

const { codedError } = require('internal/errors');
const { isObject } = require('internal/events/interface');
const { AsyncIteratorPrototype } = require('internal/events/iterate');
const { createReadable } = require('./readable');
const { ReaderCore } = require('./readable_core');
const { countOne, invalidState } = require('./shared');

exports.iterate = (stream, preventCancel) => {
  const reader = new ReaderCore(stream);
  // Calls take turns: this is the latest one, while it is unsettled.
  let ongoing;
  let started = false;

  function read() {
    if (!reader.stream) return Promise.resolve({ done: true, value: undefined });
    const { promise, resolve, reject } = Promise.withResolvers();
    const end = (settle, outcome) => {
      ongoing = undefined;
      reader.release();
      settle(outcome);
    };
    reader.read({
      chunk(value) {
        ongoing = undefined;
        resolve({ value, done: false });
      },
      close: () => end(resolve, { value: undefined, done: true }),
      error: (error) => end(reject, error),
    });
    return promise;
  }

  async function stop(value) {
    if (!reader.stream) return { done: true, value };
    const canceled = preventCancel ? undefined : stream.cancel(value);
    reader.release();
    if (canceled) await canceled;
    return { done: true, value };
  }

  function inTurn(step) {
    // The first read waits for the stream to start.
    if (!started && step === read) ongoing = Promise.resolve();
    started = true;
    ongoing = ongoing ? ongoing.then(step, step) : step();
    return ongoing;
  }

  return {
    __proto__: AsyncIteratorPrototype,
    next: () => inTurn(read),
    return: (value) => inTurn(() => stop(value)),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
};

function checkResult(result, method) {
  if (isObject(result)) return result;
  throw invalidState(`The promise returned by the iterator.${method}() method must fulfill with an object`);
}

exports.fromIterable = (iterable) => {
  const isAsync = (iterable?.[Symbol.asyncIterator] ?? null) !== null;
  const open = iterable?.[isAsync ? Symbol.asyncIterator : Symbol.iterator];
  if (typeof open !== 'function') {
    const shown = require('internal/util/inspect').format('%s', iterable);
    throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', `${shown} must be iterable`);
  }
  const iterator = open.call(iterable);
  if (!isObject(iterator)) throw invalidState('The iterator method must return an object');
  const { next } = iterator;

  async function pull() {
    const result = checkResult(await next.call(iterator), 'next');
    if (result.done) source.close();
    else source.enqueue(await result.value);
  }

  async function cancel(reason) {
    const close = iterator.return;
    if (close !== undefined && close !== null) checkResult(await close.call(iterator, reason), 'return');
  }

  const source = createReadable({ pull, cancel }, { highWaterMark: 0, size: countOne });
  return source.stream.face;
};
