const { validateFunction } = require('internal/validators');
const { currentId, newId, setRef, startImmediate, startTimer, stop } = require('./binding');

const { apply } = Reflect;
const MAX_DELAY = 2 ** 31 - 1;
const kRefed = Symbol('refed');
const kId = Symbol('asyncId');
const kTriggerId = Symbol('triggerId');
const kInspect = Symbol.for('nodejs.util.inspect.custom');

/** The timers that have been turned into numbers, which clearTimeout accepts too. */
const timersById = { __proto__: null };
const warnedOf = { __proto__: null };
/** The timer whose callback is running, until that callback starts it again. */
let firing = null;

function warnOnce(problem, type) {
  if (!warnedOf[type]) process.emitWarning(`${problem}\nTimeout duration was set to 1.`, type);
  warnedOf[type] = type !== 'TimeoutOverflowWarning';
}

function normalizeDelay(given = 1) {
  const delay = given * 1;
  if (delay >= 1 && delay <= MAX_DELAY) return delay;
  if (delay > MAX_DELAY) warnOnce(`${delay} does not fit into a 32-bit signed integer.`, 'TimeoutOverflowWarning');
  else if (delay < 0) warnOnce(`${delay} is a negative number.`, 'TimeoutNegativeWarning');
  else if (Number.isNaN(delay)) warnOnce(`${delay} is not a number.`, 'TimeoutNaNWarning');
  return 1;
}

function changeRef(object, refed) {
  object[kRefed] = refed;
  setRef(object[kId], refed);
  return object;
}

function destroy(object) {
  object._destroyed = true;
  delete timersById[object[kId]];
  stop(object[kId]);
}

class Timeout {
  constructor(callback, delay, args, repeats) {
    validateFunction(callback, 'callback');
    this._idleTimeout = normalizeDelay(delay);
    this._idleStart = null;
    this._onTimeout = callback;
    this._timerArgs = args.length > 0 ? args : undefined;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    this[kRefed] = true;
    this[kId] = newId('Timeout', this);
    this[kTriggerId] = currentId();
    arm(this, false);
  }

  refresh() {
    if (this._idleTimeout >= 0) arm(this, false);
    return this;
  }

  ref() {
    return changeRef(this, true);
  }

  unref() {
    return changeRef(this, false);
  }

  hasRef() {
    return this[kRefed];
  }

  close() {
    clearTimeout(this);
    return this;
  }

  [Symbol.dispose]() {
    clearTimeout(this);
  }

  [kInspect](_depth, options) {
    return require('./printing').printTimeout(this, options, { kId, firing, timersById });
  }

  [Symbol.toPrimitive]() {
    if (!this._destroyed) timersById[this[kId]] = this;
    return this[kId];
  }
}

function arm(timer, isRepeat) {
  if (firing === timer) firing = null;
  timer._destroyed = false;
  timer._idleStart = startTimer(timer[kId], listOnTimeout, timer, timer._idleTimeout, isRepeat);
  if (!timer[kRefed]) setRef(timer[kId], false);
}

function listOnTimeout(timer) {
  firing = timer;
  try {
    if (timer._onTimeout) apply(timer._onTimeout, timer, timer._timerArgs ?? []);
  } finally {
    if (timer._repeat && timer._onTimeout && timer._idleTimeout !== -1) {
      timer._idleTimeout = timer._repeat;
      arm(timer, true);
    } else if (firing === timer) {
      destroy(timer);
    }
    firing = null;
  }
}

class Immediate {
  constructor(callback, args) {
    validateFunction(callback, 'callback');
    this._onImmediate = callback;
    this._argv = args.length > 0 ? args : undefined;
    this._destroyed = false;
    this[kRefed] = true;
    this[kId] = newId('Immediate', this);
    this[kTriggerId] = currentId();
    startImmediate(this[kId], processImmediate, this);
  }

  ref() {
    return changeRef(this, !this._destroyed);
  }

  unref() {
    return changeRef(this, false);
  }

  hasRef() {
    return this[kRefed] && !this._destroyed;
  }

  [Symbol.dispose]() {
    clearImmediate(this);
  }

  [kInspect](depth, options) {
    return require('./printing').printImmediate(this, { ...options, depth }, { kId, kRefed });
  }
}

function processImmediate(immediate) {
  destroy(immediate);
  try {
    apply(immediate._onImmediate, immediate, immediate._argv ?? []);
  } finally {
    immediate._onImmediate = null;
  }
}

function setTimeout(callback, delay, ...args) {
  return new Timeout(callback, delay, args, false);
}

function setInterval(callback, delay, ...args) {
  return new Timeout(callback, delay, args, true);
}

function setImmediate(callback, ...args) {
  return new Immediate(callback, args);
}

function clearTimeout(given) {
  const timer = typeof given === 'number' || typeof given === 'string' ? timersById[given] : given;
  if (!timer?._onTimeout) return;
  timer._onTimeout = null;
  timer._idleTimeout = -1;
  destroy(timer);
}

function clearInterval(timer) {
  clearTimeout(timer);
}

function clearImmediate(immediate) {
  if (!immediate?._onImmediate) return;
  immediate._onImmediate = null;
  destroy(immediate);
}

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
  get promises() {
    return require('./promises');
  },
};

for (const start of [setTimeout, setImmediate]) {
  Object.defineProperty(start, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => require('./promises')[start.name],
  });
}
