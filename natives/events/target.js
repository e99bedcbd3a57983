const EventEmitter = require('events');
const { codedError, invalidArgType, invalidThis, missingArgs } = require('internal/errors');
const { validateAbortSignal } = require('internal/validators');
const { eventStateOf } = require('./event');
const { defineInterface, inspectAs, isObject, kInspect } = require('./interface');
const { kIsEventTarget, kUnstoppable, onAbort } = require('./statics');

const { kMaxEventTargetListeners: kLimit, kMaxEventTargetListenersWarned: kWarned } = EventEmitter;

// A method that subclasses may have: it is called with (type, count) whenever listeners come or go.
const kListenersChanged = Symbol('kListenersChanged');
// An option of addEventListener: the listener takes an event's value instead of the event.
const kNodeStyle = Symbol('kNodeStyle');

/** Returns a target's Map from each type to its listeners, in the order they were added. */
let listenersOf;

const throwLater = (error) =>
  process.nextTick(() => {
    throw error;
  });

/** Tells whether callback can listen. Null and undefined cannot, yet are no error. */
function isListener(callback) {
  if (callback === undefined || callback === null) return false;
  if (!isObject(callback)) throw invalidArgType('listener', 'EventListener', callback);
  return true;
}

function readOptions(options) {
  if (typeof options === 'boolean') return { capture: options };
  if (options === null || options === undefined) return { capture: false };
  if (!isObject(options)) throw invalidArgType('options', 'object', options);
  const { once, capture, passive, signal } = options;
  validateAbortSignal(signal, 'options.signal');
  return {
    once: Boolean(once),
    capture: Boolean(capture),
    passive: Boolean(passive),
    signal,
    unstoppable: options[kUnstoppable],
    nodeStyle: options[kNodeStyle],
  };
}

function warnOfNoListener(target, type, callback) {
  const warning = new Error(`addEventListener called with ${callback} which has no effect.`);
  process.emitWarning(Object.assign(warning, { name: 'AddEventListenerArgumentTypeWarning', target, type }));
}

/** The listeners of one type. A callback can listen twice: once capturing, once not. */
class Listeners {
  inOrder = new Set();
  #byCallback = [new Map(), new Map()];

  find(callback, capture) {
    return this.#byCallback[Number(capture)].get(callback);
  }

  add(listener) {
    this.inOrder.add(listener);
    this.#byCallback[Number(listener.capture)].set(listener.callback, listener);
  }

  delete(listener) {
    this.inOrder.delete(listener);
    this.#byCallback[Number(listener.capture)].delete(listener.callback);
  }
}

function add(target, type, listener) {
  const byType = listenersOf(target);
  if (!byType.has(type)) byType.set(type, new Listeners());
  const listeners = byType.get(type);
  if (listeners.find(listener.callback, listener.capture)) return;
  listeners.add(listener);
  if (listener.signal) listener.unwatch = onAbort(listener.signal, () => remove(target, type, listener));

  const count = listeners.inOrder.size;
  if (target[kLimit] > 0 && count > target[kLimit] && !target[kWarned]) {
    target[kWarned] = true;
    require('./trouble').warnOfTargetLeak(target, type, count, target[kLimit]);
  }
  target[kListenersChanged]?.(type, count);
}

function remove(target, type, listener) {
  const listeners = listenersOf(target).get(type);
  listener.removed = true;
  listener.unwatch?.();
  listeners.delete(listener);
  if (listeners.inOrder.size === 0) listenersOf(target).delete(type);
  target[kListenersChanged]?.(type, listeners.inOrder.size);
}

function call(target, { callback }, argument) {
  try {
    const result = typeof callback === 'function' ? callback.call(target, argument) : callback.handleEvent?.(argument);
    if (typeof result?.then === 'function') result.then(undefined, throwLater);
  } catch (error) {
    throwLater(error);
  }
}

const snapshot = (target, type) => [...(listenersOf(target).get(type)?.inOrder ?? [])];

/** Runs the listeners of a type. Node-style ones get `value`; the event is made only if another needs it. */
function dispatch(target, type, value, createEvent) {
  let event;
  let state;
  for (const listener of snapshot(target, type)) {
    if (listener.removed || (state?.stoppedAtOnce && !listener.unstoppable)) continue;
    if (listener.once) remove(target, type, listener);
    if (listener.nodeStyle) {
      call(target, listener, value);
      continue;
    }
    event ??= createEvent();
    state = Object.assign(eventStateOf(event), { target, dispatching: true, passive: listener.passive });
    call(target, listener, event);
  }
  if (state) Object.assign(state, { dispatching: false, passive: false });
}

class EventTarget {
  #listeners = new Map();

  static [kIsEventTarget] = true;

  static {
    listenersOf = (target) => {
      if (!isObject(target) || !(#listeners in target)) throw invalidThis('EventTarget');
      return target.#listeners;
    };
  }

  constructor() {
    this[kLimit] = EventEmitter.defaultMaxListeners;
    this[kWarned] = false;
  }

  addEventListener(type, callback, options = {}) {
    listenersOf(this);
    if (arguments.length < 2) throw missingArgs('type', 'listener');
    const listener = readOptions(options);
    if (!isListener(callback)) {
      warnOfNoListener(this, type, callback);
      return;
    }
    listener.callback = callback;
    const name = `${type}`;
    if (!listener.signal?.aborted) add(this, name, listener);
  }

  removeEventListener(type, callback, options = {}) {
    const byType = listenersOf(this);
    if (arguments.length < 2) throw missingArgs('type', 'listener');
    if (!isListener(callback)) return;
    const name = `${type}`;
    const listener = byType.get(name)?.find(callback, options?.capture === true);
    if (listener) remove(this, name, listener);
  }

  dispatchEvent(event) {
    listenersOf(this);
    if (arguments.length === 0) throw missingArgs('event');
    const state = eventStateOf(event);
    if (state === undefined) throw invalidArgType('event', 'Event', event);
    if (state.dispatching) {
      throw codedError(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
    }
    state.target = this;
    dispatch(this, state.type, event, () => event);
    return !state.canceled;
  }

  [kInspect](depth, options) {
    if (!(#listeners in this)) return this;
    return depth < 0 ? this.constructor.name : inspectAs(this.constructor.name, {}, depth, options);
  }
}

defineInterface(EventTarget);

/** Defines the property `on<type>`. Its function listens from the place where one was first set. */
function defineEventHandler(prototype, type) {
  const slots = new WeakMap();
  const accessors = {
    get [`on${type}`]() {
      listenersOf(this);
      return slots.get(this)?.handler ?? null;
    },
    set [`on${type}`](handler) {
      if (!slots.has(this)) {
        const created = { listener: (event) => created.handler.call(this, event) };
        slots.set(this, created);
      }
      const slot = slots.get(this);
      slot.handler = handler;
      if (typeof handler === 'function') this.addEventListener(type, slot.listener);
      else this.removeEventListener(type, slot.listener);
    },
  };
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(accessors));
}

module.exports = {
  EventTarget,
  callbacksOf: (target, type) => snapshot(target, type).map((listener) => listener.callback),
  defineEventHandler,
  dispatch,
  kListenersChanged,
  kNodeStyle,
  removeAll(target, type) {
    for (const listener of snapshot(target, type)) remove(target, type, listener);
  },
  typesOf: (target) => [...listenersOf(target).keys()],
};
