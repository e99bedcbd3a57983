// map, filter, reduce and the like. Each takes the stream that it is a method of first.

const { AbortError, codedError, invalidArgValue, outOfRange } = require('internal/errors');
const { abortErrorOf } = require('internal/events/statics');
const { validateAbortSignal, validateFunction, validateInteger, validateObject } = require('internal/validators');
const { doNothing } = require('./members');
const Readable = require('./readable');
const { isNodeStream, isWritable } = require('./status');

// What a mapper returns to yield nothing.
const SKIP = Symbol('skip');
const END = Symbol('end');

function signalOf(options) {
  if (options === undefined || options === null) return undefined;
  validateObject(options, 'options');
  validateAbortSignal(options.signal ?? undefined, 'options.signal');
  return options.signal ?? undefined;
}

function checkAborted(signal) {
  if (signal?.aborted) throw new AbortError();
}

/** Lets one side sleep until the other wakes it. */
class Alarm {
  #resolve = doNothing;

  wait() {
    return new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  ring() {
    this.#resolve();
  }
}

/** Yields fn's results in order, with up to `concurrency` calls running and `capacity` results held. */
async function* mapConcurrently(stream, fn, outerSignal, concurrency, capacity) {
  const signal = AbortSignal.any(outerSignal ? [outerSignal] : []);
  const context = { signal };
  const results = [];
  const [hasResult, hasRoom] = [new Alarm(), new Alarm()];
  let running = 0;
  let stopped = false;

  const isFull = () => results.length >= capacity || running >= concurrency;
  const offerRoom = () => {
    if (!stopped && !isFull()) hasRoom.ring();
  };
  const onSettled = () => {
    running--;
    offerRoom();
  };
  const onRejected = () => {
    stopped = true;
  };
  const add = (result) => {
    results.push(result);
    hasResult.ring();
  };

  function callFn(value) {
    try {
      const result = fn(value, context);
      return result === SKIP ? result : Promise.resolve(result);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  async function produce() {
    try {
      for await (const value of stream) {
        if (stopped) return;
        checkAborted(signal);
        const result = callFn(value);
        if (result === SKIP) continue;
        running++;
        result.then(onSettled, onRejected);
        add(result);
        if (!stopped && isFull()) await hasRoom.wait();
      }
      add(END);
    } catch (error) {
      const rejection = Promise.reject(error);
      rejection.catch(onRejected);
      add(rejection);
    } finally {
      stopped = true;
      hasResult.ring();
    }
  }

  produce();
  try {
    for (;;) {
      while (results.length === 0) await hasResult.wait();
      const value = await results[0];
      if (value === END) return;
      checkAborted(signal);
      if (value !== SKIP) yield value;
      results.shift();
      offerRoom();
    }
  } finally {
    stopped = true;
    hasRoom.ring();
  }
}

function mapped(stream, fn, options) {
  validateFunction(fn, 'fn');
  const signal = signalOf(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  const highWaterMark = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validateInteger(concurrency, 'options.concurrency', 1);
  validateInteger(highWaterMark, 'options.highWaterMark', 0);
  return mapConcurrently(stream, fn, signal, concurrency, highWaterMark + concurrency);
}

function filtered(stream, fn, options) {
  validateFunction(fn, 'fn');
  return mapped(stream, async (value, context) => ((await fn(value, context)) ? value : SKIP), options);
}

async function* flattened(iterables) {
  for await (const iterable of iterables) yield* iterable;
}

function toCount(value) {
  const count = Number(value) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return count;
}

async function* dropping(stream, count, signal) {
  checkAborted(signal);
  for await (const value of stream) {
    checkAborted(signal);
    if (count-- <= 0) yield value;
  }
}

async function* taking(stream, count, signal) {
  checkAborted(signal);
  for await (const value of stream) {
    checkAborted(signal);
    if (count-- > 0) yield value;
    if (count <= 0) return;
  }
}

async function some(stream, fn, options) {
  for await (const _ of filtered(stream, fn, options)) return true;
  return false;
}

async function reduce(stream, reducer, ...rest) {
  let [total, options] = rest;
  let started = rest.length > 0;
  validateFunction(reducer, 'reducer');
  const outerSignal = signalOf(options);
  if (outerSignal?.aborted) {
    const error = abortErrorOf(outerSignal);
    stream.once('error', doNothing);
    await require('./promises').finished(stream.destroy(error));
    throw error;
  }

  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, outerSignal ?? controller.signal]);
  try {
    for await (const value of stream) {
      checkAborted(outerSignal);
      total = started ? await reducer(total, value, { signal }) : value;
      started = true;
    }
  } finally {
    controller.abort();
  }
  if (!started) throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
  return total;
}

module.exports = {
  map: (stream, fn, options) => Readable.from(mapped(stream, fn, options)),
  filter: (stream, fn, options) => Readable.from(filtered(stream, fn, options)),
  flatMap: (stream, fn, options) => Readable.from(flattened(mapped(stream, fn, options))),

  drop(stream, count, options) {
    const signal = signalOf(options);
    return Readable.from(dropping(stream, toCount(count), signal));
  },

  take(stream, count, options) {
    const signal = signalOf(options);
    return Readable.from(taking(stream, toCount(count), signal));
  },

  compose(stream, next, options) {
    const signal = signalOf(options);
    if (isNodeStream(next) && !isWritable(next)) throw invalidArgValue('stream', next, 'must be writable');
    const composed = require('./compose')([stream, next]);
    return signal ? require('./abort').addAbortSignal(signal, composed) : composed;
  },

  some,
  reduce,

  async every(stream, fn, options) {
    validateFunction(fn, 'fn');
    return !(await some(stream, async (...args) => !(await fn(...args)), options));
  },

  async find(stream, fn, options) {
    for await (const value of filtered(stream, fn, options)) return value;
    return undefined;
  },

  async forEach(stream, fn, options) {
    validateFunction(fn, 'fn');
    const visit = async (value, context) => {
      await fn(value, context);
      return SKIP;
    };
    for await (const _ of mapped(stream, visit, options));
  },

  async toArray(stream, options) {
    const signal = signalOf(options);
    const values = [];
    for await (const value of stream) {
      if (signal?.aborted) throw abortErrorOf(signal);
      values.push(value);
    }
    return values;
  },
};
