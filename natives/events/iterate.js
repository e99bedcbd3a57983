// events.on(): the events of an emitter as an async iterator.

const { invalidArgType } = require('internal/errors');
const { validateAbortSignal, validateInteger, validateObject } = require('internal/validators');
const { abortErrorOf, listen, onAbort } = require('./statics');

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype));
const kWatermarkData = Symbol.for('nodejs.watermarkData');

const finalResult = () => ({ value: undefined, done: true });

function waterMarksOf(options) {
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  validateInteger(high, 'options.highWaterMark', 1);
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validateInteger(low, 'options.lowWaterMark', 1);
  return { high, low };
}

/** `toValue` turns the arguments of an event into what the iterator yields. */
function on(emitter, name, options, toValue = (args) => args) {
  validateObject(options, 'options');
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortErrorOf(signal);
  const { high, low } = waterMarksOf(options);

  const values = [];
  const waiting = [];
  const removers = [];
  let failure = null;
  let paused = false;
  let finished = false;

  function receive(...args) {
    if (waiting.length > 0) {
      waiting.shift().resolve({ value: toValue(args), done: false });
      return;
    }
    values.push(toValue(args));
    if (!paused && values.length > high) {
      paused = true;
      emitter.pause();
    }
  }

  function finish() {
    finished = true;
    paused = false;
    for (const remove of removers.splice(0).reverse()) remove();
    for (const { resolve } of waiting.splice(0)) resolve(finalResult());
    return Promise.resolve(finalResult());
  }

  function fail(error) {
    if (waiting.length > 0) waiting.shift().reject(error);
    else failure = error;
    finish();
  }

  function next() {
    if (values.length > 0) {
      const value = values.shift();
      if (paused && values.length < low) {
        emitter.resume();
        paused = false;
      }
      return Promise.resolve({ value, done: false });
    }
    if (failure) {
      const rejection = Promise.reject(failure);
      failure = null;
      return rejection;
    }
    return finished ? finish() : new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  }

  removers.push(listen(emitter, name, receive));
  if (name !== 'error' && typeof emitter.on === 'function') removers.push(listen(emitter, 'error', fail));
  for (const closing of options.close ?? []) removers.push(listen(emitter, closing, finish));
  if (signal) removers.push(onAbort(signal, () => fail(abortErrorOf(signal))));

  return {
    __proto__: AsyncIteratorPrototype,
    next,
    return: finish,
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      fail(error);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
    [kWatermarkData]: {
      get size() {
        return values.length;
      },
      low,
      high,
      get isPaused() {
        return paused;
      },
    },
  };
}

module.exports = { AsyncIteratorPrototype, on };
