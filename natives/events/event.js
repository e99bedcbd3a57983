const { invalidThis, missingArgs } = require('internal/errors');
const { validateObject } = require('internal/validators');
const { defineInterface, inspectAs, isObject, kInspect } = require('./interface');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** Returns the state of an event, which dispatching changes, or undefined for any other value. */
let eventStateOf;

function stateOf(event) {
  const state = eventStateOf(event);
  if (state === undefined) throw invalidThis('Event');
  return state;
}

function cancel(state) {
  if (state.cancelable && !state.passive) state.canceled = true;
}

class Event {
  #state;

  static {
    eventStateOf = (value) => (isObject(value) && #state in value ? value.#state : undefined);
  }

  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArgs('type');
    if (options !== undefined && options !== null) validateObject(options, 'options');
    this.#state = {
      bubbles: Boolean(options?.bubbles),
      cancelable: Boolean(options?.cancelable),
      composed: Boolean(options?.composed),
      type: `${type}`,
      timeStamp: process.uptime() * 1000,
      target: null,
      trusted: false,
      dispatching: false,
      passive: false,
      canceled: false,
      stopped: false,
      stoppedAtOnce: false,
    };
  }

  initEvent(type, bubbles = false, cancelable = false) {
    const state = stateOf(this);
    if (arguments.length === 0) throw missingArgs('type');
    if (state.dispatching) return;
    Object.assign(state, { type: `${type}`, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
  }

  stopImmediatePropagation() {
    Object.assign(stateOf(this), { stopped: true, stoppedAtOnce: true });
  }

  preventDefault() {
    cancel(stateOf(this));
  }

  get target() {
    return stateOf(this).target;
  }

  get currentTarget() {
    const { dispatching, target } = stateOf(this);
    return dispatching ? target : null;
  }

  get srcElement() {
    return stateOf(this).target;
  }

  get type() {
    return stateOf(this).type;
  }

  get cancelable() {
    return stateOf(this).cancelable;
  }

  get defaultPrevented() {
    return stateOf(this).canceled;
  }

  get timeStamp() {
    return stateOf(this).timeStamp;
  }

  composedPath() {
    const { dispatching, target } = stateOf(this);
    return dispatching ? [target] : [];
  }

  get returnValue() {
    return !stateOf(this).canceled;
  }

  set returnValue(value) {
    const state = stateOf(this);
    if (!value) cancel(state);
  }

  get bubbles() {
    return stateOf(this).bubbles;
  }

  get composed() {
    return stateOf(this).composed;
  }

  get eventPhase() {
    return stateOf(this).dispatching ? PHASES.AT_TARGET : PHASES.NONE;
  }

  get cancelBubble() {
    return stateOf(this).stopped;
  }

  set cancelBubble(value) {
    stateOf(this).stopped ||= Boolean(value);
  }

  stopPropagation() {
    stateOf(this).stopped = true;
  }

  get isTrusted() {
    return eventStateOf(this)?.trusted ?? false;
  }

  [kInspect](depth, options) {
    const { type, canceled: defaultPrevented, cancelable, timeStamp } = stateOf(this);
    const { name } = this.constructor;
    if (depth < 0) return name;
    return inspectAs(name, { type, defaultPrevented, cancelable, timeStamp }, depth, options);
  }
}

defineInterface(Event);
Object.defineProperty(Event.prototype, 'isTrusted', { configurable: false });
for (const [name, value] of Object.entries(PHASES)) Object.defineProperty(Event, name, { value, enumerable: true });

class CustomEvent extends Event {
  #detail;

  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArgs('type');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    if (!isObject(this) || !(#detail in this)) throw invalidThis('CustomEvent');
    return this.#detail;
  }
}

defineInterface(CustomEvent);

/** Marks an event as one that the runtime itself sends, and returns it. */
function trusted(event) {
  stateOf(event).trusted = true;
  return event;
}

module.exports = { CustomEvent, Event, eventStateOf, trusted };
