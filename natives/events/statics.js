// The functions of `events` that take either an EventEmitter or an EventTarget.

const EventEmitter = require('events');
const { AbortError, invalidArgType } = require('internal/errors');
const { validateAbortSignal, validateFunction, validateNumber, validateObject } = require('internal/validators');

const kIsEventTarget = Symbol.for('nodejs.event_target');
// An option of addEventListener: the listener runs even after stopImmediatePropagation().
const kUnstoppable = Symbol('kUnstoppable');

const isEventTarget = (value) => Boolean(value?.constructor?.[kIsEventTarget]);
const notAnEmitter = (name, value) => invalidArgType(name, ['EventEmitter', 'EventTarget'], value);
const abortErrorOf = (signal) => new AbortError(undefined, { cause: signal.reason });

/** Adds a listener, and returns the function that removes it. */
function listen(source, type, listener, once = false) {
  if (typeof source?.on === 'function') {
    source[once ? 'once' : 'on'](type, listener);
    return () => source.removeListener(type, listener);
  }
  if (typeof source?.addEventListener !== 'function') throw invalidArgType('emitter', 'EventEmitter', source);
  source.addEventListener(type, listener, { once, [kUnstoppable]: true });
  return () => source.removeEventListener(type, listener);
}

/** Calls listener when signal aborts, or in a microtask if it has. Returns the function that cancels this. */
function onAbort(signal, listener) {
  if (!signal.aborted) return listen(signal, 'abort', listener, true);
  queueMicrotask(() => listener());
  return () => {};
}

function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');
  return { __proto__: null, [Symbol.dispose]: onAbort(signal, listener) };
}

async function once(emitter, name, options) {
  validateObject(options, 'options');
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortErrorOf(signal);

  return new Promise((resolve, reject) => {
    const removers = [];
    const settle = (how, value) => {
      for (const remove of removers) remove();
      how(value);
    };
    removers.push(listen(emitter, name, (...args) => settle(resolve, args), true));
    if (name !== 'error' && typeof emitter.once === 'function') {
      removers.push(listen(emitter, 'error', (error) => settle(reject, error), true));
    }
    if (signal) removers.push(onAbort(signal, () => settle(reject, abortErrorOf(signal))));
  });
}

function getEventListeners(source, type) {
  if (typeof source?.listeners === 'function') return source.listeners(type);
  if (!isEventTarget(source)) throw notAnEmitter('emitter', source);
  return require('./target').callbacksOf(source, type);
}

function listenerCount(source, type) {
  if (typeof source?.listenerCount === 'function') return source.listenerCount(type);
  if (isEventTarget(source)) return getEventListeners(source, type).length;
  return EventEmitter.prototype.listenerCount.call(source, type);
}

function getMaxListeners(source) {
  const targetLimit = source?.[EventEmitter.kMaxEventTargetListeners];
  if (typeof targetLimit === 'number') return targetLimit;
  if (typeof source?.getMaxListeners !== 'function') throw notAnEmitter('emitter', source);
  return EventEmitter.prototype.getMaxListeners.call(source);
}

function setMaxListeners(limit, sources) {
  validateNumber(limit, 'setMaxListeners', 0);
  if (sources.length === 0) EventEmitter.defaultMaxListeners = limit;
  for (const source of sources) {
    if (isEventTarget(source)) {
      source[EventEmitter.kMaxEventTargetListeners] = limit;
      source[EventEmitter.kMaxEventTargetListenersWarned] = false;
    } else if (typeof source?.setMaxListeners === 'function') {
      source.setMaxListeners(limit);
    } else {
      throw notAnEmitter('eventTargets', source);
    }
  }
}

module.exports = {
  abortErrorOf,
  addAbortListener,
  getEventListeners,
  getMaxListeners,
  kIsEventTarget,
  kUnstoppable,
  listen,
  listenerCount,
  onAbort,
  once,
  setMaxListeners,
};
