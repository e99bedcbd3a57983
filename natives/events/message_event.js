const { Event } = require('./event');
const { defineInterface, isObject } = require('./interface');

const inspect = (value) => require('internal/util/inspect').inspect(value);
const refusal = (message) => new TypeError(`MessageEvent constructor: ${message}`);

function toPort(value, name) {
  if (isObject(value) && value instanceof require('worker_threads').MessagePort) return value;
  const shown = typeof value === 'string' ? `"${value}"` : inspect(value);
  throw refusal(`Expected ${name} ("${shown}") to be an instance of MessagePort.`);
}

function toPorts(ports) {
  if (!isObject(ports) || typeof ports[Symbol.iterator] !== 'function') {
    throw refusal(`eventInitDict.ports (${inspect(ports)}) is not iterable.`);
  }
  return Object.freeze([...ports].map((port, index) => toPort(port, `eventInitDict.ports[${index}]`)));
}

function toFields({ data = null, origin = '', lastEventId = '', source = null, ports = [] }) {
  return {
    data,
    origin: `${origin}`.toWellFormed(),
    lastEventId: `${lastEventId}`,
    source: source === null ? null : toPort(source, 'eventInitDict.source'),
    ports: toPorts(ports),
  };
}

class MessageEvent extends Event {
  #fields;

  constructor(type, init = {}) {
    if (arguments.length === 0) throw refusal('1 argument required, but 0 found.');
    super(type, init);
    this.#fields = toFields(init ?? {});
  }

  get data() {
    return this.#fields.data;
  }

  get origin() {
    return this.#fields.origin;
  }

  get lastEventId() {
    return this.#fields.lastEventId;
  }

  get source() {
    return this.#fields.source;
  }

  get ports() {
    return this.#fields.ports;
  }

  initMessageEvent(type, ...rest) {
    const [bubbles, cancelable, data, origin, lastEventId, source, ports] = rest;
    return new MessageEvent(type, { bubbles, cancelable, data, origin, lastEventId, source, ports });
  }
}

defineInterface(MessageEvent);

module.exports = { MessageEvent };
