// Every process evaluates this file, so whatever is rare lives in its neighbours.

const kCapture = Symbol('kCapture');
// Set when a subclass has laid out `_events` in advance: its keys are then kept, never deleted.
const kShapeMode = Symbol('shapeMode');
const errorMonitor = Symbol('events.errorMonitor');

let defaultMaxListeners = 10;

const validators = () => require('internal/validators');

function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

function checkListener(listener) {
  if (typeof listener !== 'function') validators().validateFunction(listener, 'listener');
}

function forgetEvents(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

function forgetEvent(emitter, type) {
  emitter._eventsCount--;
  if (emitter[kShapeMode]) emitter._events[type] = undefined;
  else if (emitter._eventsCount === 0) forgetEvents(emitter);
  else delete emitter._events[type];
}

/** Returns a copy of an event's listeners. `_events` holds a lone listener without an array. */
function listenersOf(emitter, type) {
  const held = emitter._events?.[type];
  if (held === undefined) return [];
  return typeof held === 'function' ? [held] : held.slice();
}

function limitOf(emitter) {
  return emitter._maxListeners === undefined ? defaultMaxListeners : emitter._maxListeners;
}

function attach(emitter, type, listener, inFront) {
  checkListener(listener);
  if (emitter._events === undefined) forgetEvents(emitter);
  else if (emitter._events.newListener !== undefined) emitter.emit('newListener', type, listener.listener ?? listener);

  const events = emitter._events;
  let held = events[type];
  if (held === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof held === 'function') held = events[type] = [held];
  if (inFront) held.unshift(listener);
  else held.push(listener);

  const limit = limitOf(emitter);
  if (limit > 0 && held.length > limit && !held.warned) {
    held.warned = true;
    require('./trouble').warnOfEmitterLeak(emitter, type, held.length, limit);
  }
  return emitter;
}

function onceWrapper(...args) {
  if (this.fired) return;
  this.target.removeListener(this.type, this.wrapper);
  this.fired = true;
  return this.listener.apply(this.target, args);
}

function wrapOnce(target, type, listener) {
  checkListener(listener);
  const state = { fired: false, wrapper: undefined, target, type, listener };
  state.wrapper = onceWrapper.bind(state);
  state.wrapper.listener = listener;
  return state.wrapper;
}

function noticeResult(emitter, result, type, args) {
  if (result !== null && emitter[kCapture])
    require('./trouble').captureRejection(emitter, kCapture, result, type, args);
}

function addListener(type, listener) {
  return attach(this, type, listener, false);
}

function indexOfListener(held, listener) {
  // Wrappers from once() remove themselves first to last, so a search from the end would be quadratic.
  const wrapperIndex = listener.listener === undefined ? -1 : held.indexOf(listener);
  return wrapperIndex >= 0
    ? wrapperIndex
    : held.findLastIndex((each) => each === listener || each.listener === listener);
}

function removeListener(type, listener) {
  checkListener(listener);
  const events = this._events;
  const held = events?.[type];
  if (held === undefined) return this;

  if (typeof held === 'function') {
    if (held !== listener && held.listener !== listener) return this;
    forgetEvent(this, type);
    listener = held.listener || listener;
  } else {
    const index = indexOfListener(held, listener);
    if (index < 0) return this;
    if (index === 0) held.shift();
    else held.splice(index, 1);
    if (held.length === 1) events[type] = held[0];
  }
  if (this._events.removeListener !== undefined) this.emit('removeListener', type, listener);
  return this;
}

Object.assign(EventEmitter.prototype, {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  setMaxListeners(limit) {
    validators().validateNumber(limit, 'setMaxListeners', 0);
    this._maxListeners = limit;
    return this;
  },

  getMaxListeners() {
    return limitOf(this);
  },

  emit(type, ...args) {
    const events = this._events;
    if (type === 'error' && events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
    if (type === 'error' && events?.error === undefined) {
      const er = require('./trouble').unhandledError(this, args[0], EventEmitter.prototype.emit);
      throw er; // Unhandled 'error' event
    }
    const held = events?.[type];
    if (held === undefined) return false;

    if (typeof held === 'function') {
      const result = held.apply(this, args);
      if (result !== undefined) noticeResult(this, result, type, args);
      return true;
    }
    const listeners = held.slice();
    for (let i = 0; i < listeners.length; i++) {
      const result = listeners[i].apply(this, args);
      if (result !== undefined) noticeResult(this, result, type, args);
    }
    return true;
  },

  addListener,
  on: addListener,

  prependListener(type, listener) {
    return attach(this, type, listener, true);
  },

  once(type, listener) {
    this.on(type, wrapOnce(this, type, listener));
    return this;
  },

  prependOnceListener(type, listener) {
    this.prependListener(type, wrapOnce(this, type, listener));
    return this;
  },

  removeListener,
  off: removeListener,

  removeAllListeners(type) {
    const events = this._events;
    if (events === undefined) return this;
    const announced = events.removeListener !== undefined;

    if (arguments.length === 0) {
      if (announced) {
        for (const name of Reflect.ownKeys(events)) {
          if (name !== 'removeListener') this.removeAllListeners(name);
        }
        this.removeAllListeners('removeListener');
      }
      forgetEvents(this);
      this[kShapeMode] = false;
    } else if (announced) {
      for (const listener of listenersOf(this, type).reverse()) this.removeListener(type, listener);
    } else {
      this[kShapeMode] = false;
      if (events[type] !== undefined) forgetEvent(this, type);
    }
    return this;
  },

  listeners(type) {
    return listenersOf(this, type).map((listener) => listener.listener || listener);
  },

  rawListeners(type) {
    return listenersOf(this, type);
  },

  listenerCount(type, listener) {
    if (listener !== undefined && listener !== null) {
      return listenersOf(this, type).filter((held) => held === listener || held.listener === listener).length;
    }
    const held = this._events?.[type];
    if (held === undefined) return 0;
    return typeof held === 'function' ? 1 : held.length;
  },

  eventNames() {
    const events = this._events;
    return this._eventsCount > 0 ? Reflect.ownKeys(events).filter((name) => events[name] !== undefined) : [];
  },
});

Object.defineProperty(EventEmitter.prototype, kCapture, { value: false, writable: true });

Object.assign(EventEmitter, {
  addAbortListener: (signal, listener) => require('./statics').addAbortListener(signal, listener),
  once: (emitter, name, options = {}) => require('./statics').once(emitter, name, options),
  on: (emitter, name, options = {}) => require('./iterate').on(emitter, name, options),
  getEventListeners: (emitter, type) => require('./statics').getEventListeners(emitter, type),
  getMaxListeners: (emitter) => require('./statics').getMaxListeners(emitter),
  setMaxListeners: (limit = defaultMaxListeners, ...emitters) => require('./statics').setMaxListeners(limit, emitters),
  listenerCount: (emitter, type) => require('./statics').listenerCount(emitter, type),
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  errorMonitor,

  init(options) {
    const shaped = this._events !== undefined && this._events !== Object.getPrototypeOf(this)._events;
    if (!shaped) forgetEvents(this);
    this[kShapeMode] = shaped;
    this._maxListeners ||= undefined;
    if (options?.captureRejections)
      validators().validateBoolean(options.captureRejections, 'options.captureRejections');
    this[kCapture] = options?.captureRejections || EventEmitter.prototype[kCapture];
  },
});

Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => EventEmitter.prototype[kCapture],
    set(capture) {
      validators().validateBoolean(capture, 'EventEmitter.captureRejections');
      EventEmitter.prototype[kCapture] = capture;
    },
  },
  EventEmitterAsyncResource: { enumerable: true, configurable: true, get: () => require('./async_resource') },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultMaxListeners,
    set(limit) {
      validators().validateNumber(limit, 'defaultMaxListeners', 0);
      defaultMaxListeners = limit;
    },
  },
  kMaxEventTargetListeners: { value: Symbol('events.maxEventTargetListeners') },
  kMaxEventTargetListenersWarned: { value: Symbol('events.maxEventTargetListenersWarned') },
});

module.exports = EventEmitter;
