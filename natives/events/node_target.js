const EventEmitter = require('events');
const { validateString } = require('internal/validators');
const { CustomEvent } = require('./event');
const { EventTarget, callbacksOf, dispatch, kNodeStyle, removeAll, typesOf } = require('./target');

// The method with which emit() makes an event of (value, type). Subclasses may replace it.
const kCreateEvent = Symbol('kCreateEvent');

/** An EventTarget that also has the methods of an emitter, whose listeners take plain values. */
class NodeEventTarget extends EventTarget {
  setMaxListeners(limit) {
    EventEmitter.setMaxListeners(limit, this);
  }

  getMaxListeners() {
    return this[EventEmitter.kMaxEventTargetListeners];
  }

  eventNames() {
    return typesOf(this);
  }

  listenerCount(type) {
    return callbacksOf(this, String(type)).length;
  }

  off(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  removeListener(type, listener, options) {
    return this.off(type, listener, options);
  }

  on(type, listener) {
    this.addEventListener(type, listener, { [kNodeStyle]: true });
    return this;
  }

  addListener(type, listener) {
    return this.on(type, listener);
  }

  once(type, listener) {
    this.addEventListener(type, listener, { once: true, [kNodeStyle]: true });
    return this;
  }

  emit(type, value) {
    validateString(type, 'type');
    const heard = this.listenerCount(type) > 0;
    dispatch(this, type, value, () => this[kCreateEvent](value, type));
    return heard;
  }

  removeAllListeners(type) {
    for (const name of type === undefined ? typesOf(this) : [String(type)]) removeAll(this, name);
    return this;
  }

  [kCreateEvent](detail, type) {
    return new CustomEvent(type, { detail });
  }
}

module.exports = { NodeEventTarget, kCreateEvent };
