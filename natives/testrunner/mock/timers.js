const EventEmitter = require('events');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { abortErrorOf, onAbort } = require('internal/events/statics');
const {
  validateAbortSignal,
  validateArray,
  validateNumber,
  validateString,
  validateUint32,
} = require('internal/validators');
const timers = require('timers');
const promises = require('timers/promises');
const Schedule = require('./mock/schedule');

const invalidState = (message) => codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${message}`);

function checkTime(time) {
  if (time < 0) throw invalidArgValue('time', 'positive integer', time);
}

async function sleep(schedule, delay, value, options) {
  const signal = options?.signal;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortErrorOf(signal);
  const { promise, resolve, reject } = Promise.withResolvers();
  const timer = schedule.add(resolve, [value], delay, false);
  const forgetSignal = signal && onAbort(signal, () => reject(abortErrorOf(signal)));
  try {
    return await promise;
  } finally {
    timer.close();
    forgetSignal?.();
  }
}

async function* repeat(schedule, delay, value, options) {
  const ticker = new EventEmitter();
  const ticks = EventEmitter.on(ticker, 'tick', { signal: options?.signal });
  const timer = schedule.add(() => ticker.emit('tick'), [], delay, true);
  try {
    for await (const _ of ticks) yield value;
  } finally {
    timer.close();
  }
}

function createDate(schedule) {
  const RealDate = Date;
  function MockDate(...args) {
    if (!new.target) return new RealDate(schedule.now).toString();
    return Reflect.construct(RealDate, args.length === 0 ? [schedule.now] : args, new.target);
  }
  Object.defineProperties(MockDate, Object.getOwnPropertyDescriptors(RealDate));
  return Object.assign(MockDate, { now: () => schedule.now, toString: () => RealDate.toString(), isMock: true });
}

/** A function and the one that cancels it are both globals and exports of `timers`. */
function timerPatches(schedule, kind, start, promised) {
  const members = { [`set${kind}`]: start, [`clear${kind}`]: (timer) => schedule.remove(timer) };
  Object.defineProperty(start, Symbol.for('nodejs.util.promisify.custom'), { value: promised });
  return [
    [globalThis, members],
    [timers, members],
    [promises, { [`set${kind}`]: promised }],
  ];
}

// For each API, the [object, members] that replace it.
const PATCHES = {
  __proto__: null,
  setTimeout: (schedule) =>
    timerPatches(
      schedule,
      'Timeout',
      (fn, delay, ...args) => schedule.add(fn, args, delay, false),
      sleep.bind(null, schedule),
    ),
  setInterval: (schedule) =>
    timerPatches(
      schedule,
      'Interval',
      (fn, delay, ...args) => schedule.add(fn, args, delay, true),
      repeat.bind(null, schedule),
    ),
  setImmediate: (schedule) =>
    timerPatches(
      schedule,
      'Immediate',
      (fn, ...args) => schedule.add(fn, args, -1, false),
      sleep.bind(null, schedule, -1),
    ),
  Date: (schedule) => [[globalThis, { Date: createDate(schedule) }]],
  'scheduler.wait': (schedule) => [
    [promises.scheduler, { wait: (delay, options) => sleep(schedule, delay, undefined, options) }],
  ],
  'AbortSignal.timeout'(schedule) {
    function timeout(delay) {
      validateUint32(delay, 'delay');
      const controller = new AbortController();
      const expire = () =>
        controller.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
      schedule.add(expire, [], delay, false);
      return controller.signal;
    }
    return [[AbortSignal, { timeout }]];
  },
};

function epochOf(now) {
  if (Number.isNaN(now)) throw invalidArgValue('now', now, `epoch must be a positive integer received ${now}`);
  if (now instanceof Date) return now.getTime();
  if (typeof now !== 'number') throw invalidArgType('initialTime', 'number', now);
  checkTime(now);
  return now;
}

class MockTimers {
  #schedule = null;
  // [object, name, descriptor] of everything that was replaced.
  #replaced = [];

  #enabled() {
    if (!this.#schedule) throw invalidState('You should enable MockTimers first by calling the .enable function');
    return this.#schedule;
  }

  enable({ apis = Object.keys(PATCHES), now = 0 } = {}) {
    if (this.#schedule) throw invalidState('MockTimers is already enabled!');
    const epoch = epochOf(now);
    validateArray(apis, 'options.apis');
    for (const [index, api] of apis.entries()) {
      validateString(api, `options.apis[${index}]`);
      if (!(api in PATCHES)) throw invalidArgValue('options.apis', api, `option ${api} is not supported`);
    }
    if (apis.includes('Date') && Date.isMock) throw invalidState('Date is already being mocked!');

    this.#schedule = new Schedule(epoch);
    for (const [object, members] of apis.flatMap((api) => PATCHES[api](this.#schedule))) {
      for (const [name, value] of Object.entries(members)) {
        this.#replaced.push([object, name, Object.getOwnPropertyDescriptor(object, name)]);
        Object.defineProperty(object, name, { value, configurable: true, writable: true });
      }
    }
  }

  tick(time = 1) {
    const schedule = this.#enabled();
    checkTime(time);
    schedule.advance(time);
  }

  setTime(time = 0) {
    validateNumber(time, 'time');
    checkTime(time);
    this.#enabled().now = time;
  }

  runAll() {
    const schedule = this.#enabled();
    if (schedule.timers.length > 0) schedule.advance(Math.max(0, schedule.timers.at(-1).runAt - schedule.now));
  }

  reset() {
    for (const [object, name, descriptor] of this.#replaced.splice(0).reverse()) {
      if (descriptor) Object.defineProperty(object, name, descriptor);
      else delete object[name];
    }
    this.#schedule?.timers.splice(0);
    this.#schedule = null;
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = MockTimers;
