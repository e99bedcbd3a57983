const { invalidThis, missingArgs } = require('internal/errors');
const { defineInterface, inspectAs, isObject, kInspect } = require('internal/events/interface');
const { MessageEvent } = require('internal/events/message_event');
const { defineEventHandler, EventTarget } = require('internal/events/target');
const { kTake } = require('./port');
const ports = require('./ports');

class BroadcastChannel extends EventTarget {
  #name;
  /** Null once the channel is closed. */
  #handle;

  constructor(...args) {
    if (args.length === 0) throw missingArgs('name');
    super();
    const dispatcher = (type) => (data) => this.dispatchEvent(new MessageEvent(type, { data }));
    this.#name = `${args[0]}`;
    this.#handle = ports.open(ports.join(this.#name), dispatcher('message'), dispatcher('messageerror'), () => {});
    ports.setStarted(this.#handle, true);
    ports.setRef(this.#handle, true);
  }

  static #handleOf(channel) {
    if (!isObject(channel) || !(#handle in channel)) throw invalidThis('BroadcastChannel');
    return channel.#handle;
  }

  get name() {
    BroadcastChannel.#handleOf(this);
    return this.#name;
  }

  postMessage(...args) {
    const handle = BroadcastChannel.#handleOf(this);
    if (args.length === 0) throw missingArgs('message');
    if (!handle) throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    ports.post(handle, args[0], []);
  }

  close() {
    if (BroadcastChannel.#handleOf(this)) ports.close(this.#handle, () => {}, false);
    this.#handle = null;
  }

  ref() {
    if (BroadcastChannel.#handleOf(this)) ports.setRef(this.#handle, true);
    return this;
  }

  unref() {
    if (BroadcastChannel.#handleOf(this)) ports.setRef(this.#handle, false);
    return this;
  }

  [kTake]() {
    return this.#handle ? ports.take(this.#handle) : undefined;
  }

  [kInspect](depth, options) {
    const active = BroadcastChannel.#handleOf(this) !== null;
    return depth < 0 ? 'BroadcastChannel' : inspectAs('BroadcastChannel', { name: this.#name, active }, depth, options);
  }
}

defineInterface(BroadcastChannel);
defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');

module.exports = { BroadcastChannel };
