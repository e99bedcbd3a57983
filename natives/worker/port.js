const { kTransfer } = require('internal/clone');
const { codedError, invalidThis } = require('internal/errors');
const { inspectAs, isObject, kInspect } = require('internal/events/interface');
const { kCreateEvent, NodeEventTarget } = require('internal/events/node_target');
const { defineEventHandler, kListenersChanged } = require('internal/events/target');
const ports = require('./ports');

// The method by which receiveMessageOnPort takes a message from a MessagePort or a BroadcastChannel.
const kTake = Symbol('kTake');
const ownUse = Symbol('ownUse');

const argumentError = (message) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
const cloneError = (message) => new DOMException(message, 'DataCloneError');

/** Returns the items of an iterable object, and undefined for anything else. */
function itemsOf(value) {
  const iterator = isObject(value) && typeof value[Symbol.iterator] === 'function' && value[Symbol.iterator]();
  return typeof iterator?.next === 'function' ? [...{ [Symbol.iterator]: () => iterator }] : undefined;
}

function toTransferList(given) {
  if (given == null) return [];
  if (!isObject(given)) throw argumentError('Optional transferList argument must be an iterable');
  const items = itemsOf(given) ?? itemsOf(given.transfer === undefined ? [] : given.transfer);
  if (!items) throw argumentError('Optional options.transfer argument must be an iterable');
  return items;
}

class MessagePort extends NodeEventTarget {
  /** Null once the port is closed or transferred. */
  #handle;
  /** The ports that came with the message being delivered, if one is. */
  #arrivingPorts;

  constructor(permit, line) {
    if (permit !== ownUse) throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
    super();
    const receive = (value, transferred) => {
      this.#arrivingPorts = transferred.filter((item) => item instanceof MessagePort);
      this.emit('message', value);
      this.#arrivingPorts = undefined;
    };
    this.#handle = ports.open(
      line,
      receive,
      (error) => this.emit('messageerror', error),
      () => this.#close(false),
    );
  }

  postMessage(...args) {
    if (!isObject(this) || !(#handle in this)) throw invalidThis('MessagePort');
    if (args.length === 0)
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    const transferList = toTransferList(args[1]);
    if (transferList.includes(this)) throw cloneError('Transfer list contains source port');
    const sendsTarget = transferList.some((item) => this.#leadsTo(item));
    ports.post(this.#handle, args[0], transferList);
    if (!sendsTarget) return;
    process.emitWarning('The target port was posted to itself, and the communication channel was lost');
    this.#close(false);
  }

  #leadsTo(other) {
    return (
      this.#handle &&
      isObject(other) &&
      #handle in other &&
      other.#handle &&
      ports.areEntangled(this.#handle, other.#handle)
    );
  }

  start() {
    if (this.#handle) ports.setStarted(this.#handle, true);
  }

  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    if (this.#handle && this.#arrivingPorts) ports.hangUp(this.#handle);
    else this.#close(false);
  }

  ref() {
    if (this.#handle) ports.setRef(this.#handle, true);
  }

  unref() {
    if (this.#handle) ports.setRef(this.#handle, false);
  }

  hasRef() {
    return this.#handle !== null && ports.hasRef(this.#handle);
  }

  #close(keepLine) {
    const handle = this.#handle;
    this.#handle = null;
    return handle && ports.close(handle, () => this.emit('close'), keepLine);
  }

  [kTransfer]() {
    if (!this.#handle) throw cloneError('MessagePort in transfer list is already detached');
    return ['internal/worker/port', this.#close(true)];
  }

  [kTake]() {
    return this.#handle ? ports.take(this.#handle) : undefined;
  }

  /** A port receives, and keeps the thread alive, while it has a listener for messages. */
  [kListenersChanged](type, count) {
    if (type !== 'message' || count > 1 || !this.#handle) return;
    ports.setStarted(this.#handle, count > 0);
    ports.setRef(this.#handle, count > 0);
  }

  [kCreateEvent](data, type) {
    if (type === 'close') return new Event(type);
    if (type !== 'message' && type !== 'messageerror') return super[kCreateEvent](data, type);
    const { MessageEvent } = require('internal/events/message_event');
    return new MessageEvent(type, { data, ports: this.#arrivingPorts });
  }

  [kInspect](depth, options) {
    if (!(#handle in this)) return this;
    const fields = this.#handle ? { active: true, refed: this.hasRef() } : { active: false };
    return inspectAs('MessagePort [EventTarget]', fields, depth, options);
  }
}

defineEventHandler(MessagePort.prototype, 'message');
defineEventHandler(MessagePort.prototype, 'messageerror');

const revive = (line) => new MessagePort(ownUse, line);

function MessageChannel() {
  if (!new.target) throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`');
  [this.port1, this.port2] = ports.pair().map(revive);
}

function receiveMessageOnPort(port) {
  if (!port?.[kTake]) throw argumentError('The "port" argument must be a MessagePort instance');
  return port[kTake]();
}

module.exports = { MessageChannel, MessagePort, kTake, receiveMessageOnPort, revive };
