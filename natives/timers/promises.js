const errors = require('internal/errors');
const { validateAbortSignal, validateBoolean, validateNumber, validateObject } = require('internal/validators');
const timers = { ...require('timers') };

const abortError = (signal) => new errors.AbortError(undefined, { cause: signal.reason });

function readOptions(delay, options) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  const { signal, ref = true } = options;
  validateAbortSignal(signal, 'options.signal');
  validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw abortError(signal);
  return { signal, ref };
}

/** Settles when what start queues has run, or when the signal aborts it. */
function waitFor(delay, value, options, start) {
  let stopListening;
  const promise = new Promise((resolve, reject) => {
    const { signal, ref } = readOptions(delay, options);
    const queued = start(() => resolve(value));
    if (!ref) queued.unref();
    if (!signal) return;
    const listener = require('events').addAbortListener(signal, () => {
      queued[Symbol.dispose]();
      reject(abortError(signal));
    });
    stopListening = listener[Symbol.dispose];
  });
  return stopListening ? promise.finally(stopListening) : promise;
}

function setTimeout(delay, value, options = {}) {
  return waitFor(delay, value, options, (done) => timers.setTimeout(done, delay));
}

function setImmediate(value, options = {}) {
  return waitFor(undefined, value, options, timers.setImmediate);
}

async function* setInterval(delay, value, options = {}) {
  const { signal, ref } = readOptions(delay, options);
  let missed = 0;
  let wake;
  const interval = timers.setInterval(() => {
    missed++;
    wake?.();
  }, delay);
  if (!ref) interval.unref();
  const abort = () => {
    interval.close();
    wake?.();
  };
  const listener = signal && require('events').addAbortListener(signal, abort);
  try {
    while (missed > 0 || !signal?.aborted) {
      if (missed === 0) {
        await new Promise((resolve) => {
          wake = resolve;
        });
      }
      for (; missed > 0; missed--) yield value;
    }
    throw abortError(signal);
  } finally {
    interval.close();
    listener?.[Symbol.dispose]();
  }
}

class Scheduler {
  constructor() {
    throw errors.illegalConstructor();
  }

  yield() {
    if (this !== scheduler) throw errors.invalidThis('Scheduler');
    return setImmediate();
  }

  wait(delay, options) {
    if (this !== scheduler) throw errors.invalidThis('Scheduler');
    return setTimeout(delay, undefined, options);
  }
}

const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
