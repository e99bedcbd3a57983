const { invalidArgType, invalidArgValue } = require('internal/errors');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('internal/validators');
const { MockFunctionContext, MockPropertyContext, recordCall } = require('./mock/contexts');

const isOptions = (value) => typeof value === 'object' && value !== null;

function timesOf(options) {
  validateObject(options, 'options');
  const { times = Number.POSITIVE_INFINITY } = options;
  if (times !== Number.POSITIVE_INFINITY) validateInteger(times, 'options.times', 1);
  return times;
}

function checkName(name, label) {
  if (typeof name !== 'string' && typeof name !== 'symbol') throw invalidArgType(label, ['string', 'symbol'], name);
}

function findDescriptor(object, name) {
  return object === null
    ? undefined
    : (Object.getOwnPropertyDescriptor(object, name) ?? findDescriptor(Object.getPrototypeOf(object), name));
}

/** Which part of a property's descriptor the options ask to mock. */
function slotOf({ getter = false, setter = false }) {
  validateBoolean(getter, 'options.getter');
  validateBoolean(setter, 'options.setter');
  if (getter && setter) throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");
  return (getter && 'get') || (setter && 'set') || 'value';
}

const exposing = (context) => (target, key, receiver) =>
  key === 'mock' ? context : Reflect.get(target, key, receiver);

class MockTracker {
  #contexts = [];
  #timers;

  get timers() {
    this.#timers ??= new (require('./mock/timers'))();
    return this.#timers;
  }

  #spy(original, context) {
    this.#contexts.push(context);
    return new Proxy(original, {
      get: exposing(context),
      apply: (_, self, args) =>
        recordCall(context, (fn) => Reflect.apply(fn, self, args), { arguments: args, target: undefined, this: self }),
      construct: (target, args, newTarget) =>
        recordCall(context, (fn) => Reflect.construct(fn, args, newTarget), {
          arguments: args,
          target,
          this: undefined,
        }),
    });
  }

  fn(original = function () {}, implementation = original, options = {}) {
    if (isOptions(original)) return this.fn(undefined, undefined, original);
    if (isOptions(implementation)) return this.fn(original, original, implementation);
    validateFunction(original, 'original');
    validateFunction(implementation, 'implementation');
    return this.#spy(original, new MockFunctionContext(implementation, original, timesOf(options)));
  }

  method(object, name, implementation = undefined, options = {}) {
    checkName(name, 'methodName');
    if (typeof object !== 'function') validateObject(Array.isArray(object) ? {} : object, 'object');
    if (isOptions(implementation)) return this.method(object, name, undefined, implementation);
    if (implementation !== undefined) validateFunction(implementation, 'implementation');
    const times = timesOf(options);
    const slot = slotOf(options);

    const descriptor = findDescriptor(object, name);
    const original = descriptor?.[slot];
    if (typeof original !== 'function') throw invalidArgValue('methodName', original, 'must be a method');
    const putBack = () => Object.defineProperty(object, name, descriptor);
    const spy = this.#spy(original, new MockFunctionContext(implementation ?? original, original, times, putBack));
    Object.defineProperty(object, name, { ...descriptor, [slot]: spy });
    return spy;
  }

  #accessor(kind, object, name, implementation, options) {
    if (isOptions(implementation)) [implementation, options] = [undefined, implementation];
    validateObject(options, 'options');
    if (options[kind] === false) throw invalidArgValue(`options.${kind}`, false, 'cannot be false');
    return this.method(object, name, implementation, { [kind]: true, ...options });
  }

  getter(object, name, implementation = undefined, options = {}) {
    return this.#accessor('getter', object, name, implementation, options);
  }

  setter(object, name, implementation = undefined, options = {}) {
    return this.#accessor('setter', object, name, implementation, options);
  }

  property(object, name, ...replacement) {
    validateObject(object, 'object');
    checkName(name, 'propertyName');
    const context = new MockPropertyContext(object, name, ...replacement);
    this.#contexts.push(context);
    return new Proxy(object, { get: exposing(context) });
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#contexts = [];
  }

  restoreAll() {
    for (const context of this.#contexts.toReversed()) context.restore();
  }
}

module.exports = MockTracker;
