const { AsyncLocalStorage, executionAsyncId } = require('async_hooks');
const EventEmitter = require('events');
const { codedError } = require('internal/errors');

if (process.hasUncaughtExceptionCaptureCallback()) {
  const registered = 'A callback was registered through process.setUncaughtExceptionCaptureCallback()';
  throw codedError(
    Error,
    'ERR_DOMAIN_CALLBACK_NOT_AVAILABLE',
    `${registered}, which is mutually exclusive with using the \`domain\` module`,
  );
}

process.setUncaughtExceptionCaptureCallback = () => {
  const message =
    'The `domain` module is in use, which is mutually exclusive with calling process.setUncaughtExceptionCaptureCallback()';
  throw codedError(Error, 'ERR_DOMAIN_CANNOT_SET_UNCAUGHT_EXCEPTION_CAPTURE', message);
};

// Holds { stack, enteredIn, exited }: the domains that have been entered, innermost last, and the callback that did so.
const entered = new AsyncLocalStorage();

/** A later callback starts out in the innermost domain only. */
function currentStack() {
  const { stack = [], enteredIn } = entered.getStore() ?? {};
  return enteredIn === executionAsyncId() ? stack : stack.slice(-1);
}

/** Outside every domain `active` is null, but undefined right after exit(). */
const setStack = (stack, exited = false) => entered.enterWith({ stack, enteredIn: executionAsyncId(), exited });
const activeDomain = () => currentStack().at(-1);
const isObject = (value) => Object(value) === value;

function setDomain(object, domain) {
  Object.defineProperty(object, 'domain', { value: domain, configurable: true, writable: true, enumerable: false });
}

/** Tells on an error which domain got it, and how. */
function annotate(error, domain, details) {
  if (!isObject(error)) return;
  setDomain(error, domain);
  Object.assign(error, details);
}

/** A domain's 'error' listeners run outside it, so that what they throw goes to the domain around it. */
function emitOutside(domain, error, wasThrown) {
  setStack(currentStack().slice(0, currentStack().findLastIndex((other) => other !== domain) + 1), wasThrown);
  return domain.emit('error', error);
}

class Domain extends EventEmitter {
  members = [];

  enter() {
    setStack([...currentStack(), this]);
  }

  /** Leaves the domain, and those entered after it. */
  exit() {
    const index = currentStack().lastIndexOf(this);
    if (index >= 0) setStack(currentStack().slice(0, index), true);
  }

  add(emitter) {
    if (emitter.domain === this) return;
    emitter.domain?.remove(emitter);
    for (let outer = this.domain; outer; outer = outer.domain) if (outer === emitter) return;
    setDomain(emitter, this);
    this.members.push(emitter);
    // A timer is no emitter: it is its callback that has to run in the domain.
    const callback = emitter._onTimeout;
    if (typeof callback !== 'function') return;
    emitter._onTimeout = (...args) => (emitter.domain === this ? this.bind(callback) : callback).apply(emitter, args);
  }

  remove(emitter) {
    emitter.domain = null;
    this.members = this.members.filter((member) => member !== emitter);
  }

  run(fn, ...args) {
    return this.bind(fn).apply(this, args);
  }

  bind(callback) {
    const domain = this;
    function runBound(...args) {
      domain.enter();
      // An exception leaves the domain entered, which is how it finds its handler.
      const result = Reflect.apply(callback, this, args);
      domain.exit();
      return result;
    }
    setDomain(runBound, this);
    return runBound;
  }

  intercept(callback) {
    const domain = this;
    const bound = this.bind(callback);
    return function runIntercepted(error, ...args) {
      if (!(error instanceof Error)) return bound.apply(this, args);
      annotate(error, domain, { domainBound: callback, domainThrown: false });
      domain.emit('error', error);
    };
  }
}

/** Offers an uncaught error to the active domain, and tells whether it was handled. */
function handleUncaught(error) {
  const domain = activeDomain();
  annotate(error, domain, { domainThrown: true });
  if (currentStack().every((each) => each.listenerCount('error') === 0)) return false;
  try {
    return emitOutside(domain, error, true);
  } catch (another) {
    if (!activeDomain()) throw another;
    return handleUncaught(another);
  }
}

const fatalException = process._fatalException;
process._fatalException = (error, fromPromise) => {
  const handled = activeDomain() !== undefined && handleUncaught(error);
  setStack([]);
  return handled || fatalException.call(process, error, fromPromise);
};

// Emitters belong to the domain in which they were made, and emit inside it.
const { init } = EventEmitter;
const { emit } = EventEmitter.prototype;

EventEmitter.usingDomains = true;

EventEmitter.init = function (options) {
  setDomain(this, (this instanceof Domain ? null : activeDomain()) ?? null);
  return init.call(this, options);
};

function emitUnheardError(emitter, given) {
  const { domain } = emitter;
  const error = given || codedError(Error, 'ERR_UNHANDLED_ERROR', 'Unhandled error.');
  annotate(error, domain, { domainEmitter: emitter, domainThrown: false });
  const stack = currentStack();
  emitOutside(domain, error);
  setStack(stack);
  return false;
}

EventEmitter.prototype.emit = function (...args) {
  const { domain } = this;
  if (!(domain instanceof Domain) || this === process) return emit.apply(this, args);
  if (args[0] !== 'error') return domain.bind(emit).apply(this, args);
  return this.listenerCount('error') > 0 ? emit.apply(this, args) : emitUnheardError(this, args[1]);
};

const createDomain = () => new Domain();

module.exports = {
  get _stack() {
    return currentStack();
  },
  Domain,
  createDomain,
  create: createDomain,
  get active() {
    return activeDomain() ?? (entered.getStore()?.exited ? undefined : null);
  },
};

Object.defineProperty(process, 'domain', {
  configurable: true,
  enumerable: true,
  get: () => module.exports.active,
  set: (domain) => setStack(domain ? [domain] : []),
});
