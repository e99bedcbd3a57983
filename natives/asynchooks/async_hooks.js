// A context is a Map from each AsyncLocalStorage to its store. Callbacks share it, so it is copied to change.

const { codedError } = require('internal/errors');
const { validateFunction, validateObject, validateString } = require('internal/validators');
const { executionAsyncId, getContext, newAsyncId, runAs, setContext, triggerAsyncId } = require('./binding');

/** The module behind createHook, once the program has used it. */
let hooks;

function loadHooks() {
  hooks ??= require('./hooks');
  return hooks;
}

class AsyncResource {
  #context = getContext();
  #id = newAsyncId();
  #triggerId;

  constructor(type, options = {}) {
    validateString(type, 'type');
    const triggerId = typeof options === 'number' ? options : (options.triggerAsyncId ?? executionAsyncId());
    if (!Number.isSafeInteger(triggerId) || triggerId < -1) {
      throw codedError(RangeError, 'ERR_INVALID_ASYNC_ID', `Invalid triggerAsyncId value: ${triggerId}`);
    }
    this.#triggerId = triggerId;
    hooks?.announceResource(this.#id, type, triggerId, this, !options.requireManualDestroy);
  }

  runInAsyncScope(fn, thisArg, ...args) {
    if (!hooks) return runAs(this.#context, this.#id, this.#triggerId, fn, thisArg, args);
    return runAs(this.#context, this.#id, this.#triggerId, hooks.runAsResource, null, [
      this,
      () => Reflect.apply(fn, thisArg, args),
    ]);
  }

  emitDestroy() {
    hooks?.endResource(this.#id, this);
    return this;
  }

  asyncId() {
    return this.#id;
  }

  triggerAsyncId() {
    return this.#triggerId;
  }

  bind(fn, thisArg) {
    validateFunction(fn, 'fn');
    const resource = this;
    function bound(...args) {
      return resource.runInAsyncScope(fn, thisArg === undefined ? this : thisArg, ...args);
    }
    return Object.defineProperties(bound, {
      length: { value: fn.length, configurable: true },
      asyncResource: { value: this, configurable: true, enumerable: true, writable: true },
    });
  }

  static bind(fn, type, thisArg) {
    return new AsyncResource(type || fn?.name || 'bound-anonymous-fn').bind(fn, thisArg);
  }
}

class AsyncLocalStorage {
  #defaultValue;
  #name;

  constructor(options = {}) {
    validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }

  get name() {
    return this.#name;
  }

  static bind(fn) {
    return AsyncResource.bind(fn);
  }

  static snapshot() {
    return AsyncResource.bind((fn, ...args) => fn(...args));
  }

  getStore() {
    const context = getContext();
    return context?.has(this) ? context.get(this) : this.#defaultValue;
  }

  enterWith(store) {
    setContext(new Map(getContext()).set(this, store));
  }

  run(store, fn, ...args) {
    const outer = this.getStore();
    this.enterWith(store);
    try {
      return Reflect.apply(fn, null, args);
    } finally {
      this.enterWith(outer);
    }
  }

  exit(fn, ...args) {
    return this.run(undefined, fn, ...args);
  }

  disable() {
    getContext()?.delete(this);
  }
}

module.exports = {
  AsyncLocalStorage,
  createHook: (callbacks) => new (loadHooks().AsyncHook)(callbacks),
  executionAsyncId,
  triggerAsyncId,
  executionAsyncResource: () => loadHooks().executionAsyncResource(),
  AsyncResource,
};
