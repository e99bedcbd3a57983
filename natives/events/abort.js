const { kMaxEventTargetListeners } = require('events');
const { codedError, illegalConstructor, invalidArgType, invalidThis } = require('internal/errors');
const { validateUint32 } = require('internal/validators');
const { Event, trusted } = require('./event');
const { defineInterface, inspectAs, isObject, kInspect } = require('./interface');
const { EventTarget, defineEventHandler, kListenersChanged } = require('./target');

const permit = Symbol('permit');

/** Returns the state of a signal, or undefined for any other value. */
let signalStateOf;

function stateOf(signal) {
  const state = signalStateOf(signal);
  if (state === undefined) throw invalidThis('AbortSignal');
  return state;
}

const defaultReason = () => new DOMException('This operation was aborted', 'AbortError');

function markAborted(signal, reason) {
  const state = Object.assign(stateOf(signal), { aborted: true, reason });
  if (state.sources) detach(state);
}

function detach({ sources, reference }) {
  for (const source of sources) stateOf(source).dependants.delete(reference);
}

// A long-lived signal must not keep alive all those that any() has ever made of it.
const collected = new FinalizationRegistry(detach);

/** Marks a signal and all that depend on it before any listener runs. */
function abort(signal, reason) {
  const state = stateOf(signal);
  if (state.aborted) return;
  const affected = [signal, ...state.dependants.keys().map((reference) => reference.deref())].filter(Boolean);
  for (const each of affected) markAborted(each, reason);
  for (const each of affected) each.dispatchEvent(trusted(new Event('abort')));
}

function toSignals(iterable) {
  if (!isObject(iterable) || typeof iterable[Symbol.iterator] !== 'function') {
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'signals can not be converted to sequence.');
  }
  return [...iterable].map((signal, index) => {
    if (signalStateOf(signal)) return signal;
    throw invalidArgType(`signals[${index}]`, 'AbortSignal', signal);
  });
}

class AbortSignal extends EventTarget {
  // `sources` is set on the signals that any() makes, and never holds one of those.
  // `dependants` maps a WeakRef of each such signal to the signal itself while it has listeners.
  #state = { aborted: false, reason: undefined, sources: null, dependants: new Map() };

  static {
    signalStateOf = (value) => (isObject(value) && #state in value ? value.#state : undefined);
  }

  constructor(key = undefined) {
    if (key !== permit) throw illegalConstructor();
    super();
    this[kMaxEventTargetListeners] = 0;
  }

  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(permit);
    markAborted(signal, reason);
    return signal;
  }

  static timeout(delay) {
    validateUint32(delay, 'delay');
    const signal = new AbortSignal(permit);
    const expire = () => abort(signal, new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
    require('timers').setTimeout(expire, delay).unref();
    return signal;
  }

  static any(iterable) {
    const signals = toSignals(iterable);
    const aborted = signals.find((signal) => signal.aborted);
    if (aborted) return AbortSignal.abort(aborted.reason);

    const combined = new AbortSignal(permit);
    const link = {
      sources: signals.flatMap((signal) => signal.#state.sources ?? [signal]),
      reference: new WeakRef(combined),
    };
    Object.assign(combined.#state, link);
    combined[kListenersChanged]('abort', 0);
    collected.register(combined, link);
    return combined;
  }

  get aborted() {
    return stateOf(this).aborted;
  }

  get reason() {
    return stateOf(this).reason;
  }

  throwIfAborted() {
    const { aborted, reason } = stateOf(this);
    if (aborted) throw reason;
  }

  [kListenersChanged](type, count) {
    const { aborted, sources, reference } = this.#state;
    if (type !== 'abort' || aborted || !sources) return;
    for (const source of sources) source.#state.dependants.set(reference, count > 0 ? this : null);
  }

  [kInspect](depth, options) {
    return depth < 0 ? this : inspectAs(this.constructor.name, { aborted: this.aborted }, depth, options);
  }
}

defineInterface(AbortSignal, ['reason', 'throwIfAborted']);
defineEventHandler(AbortSignal.prototype, 'abort');

class AbortController {
  #signal = new AbortSignal(permit);

  get signal() {
    return this.#signal;
  }

  abort(reason = defaultReason()) {
    abort(this.#signal, reason);
  }

  [kInspect](depth, options) {
    return depth < 0 ? this : inspectAs(this.constructor.name, { signal: this.signal }, depth, options);
  }
}

defineInterface(AbortController);

module.exports = { AbortController, AbortSignal, signalStateOf };
