// The IPC channel, which looks the same on a ChildProcess and on a forked child's `process`.

const EventEmitter = require('events');
const { codedError, invalidArgType, missingArgs, systemError } = require('internal/errors');
const { validateObject } = require('internal/validators');
const binding = require('internal/child_process/binding');

const json = { serialize: JSON.stringify, deserialize: JSON.parse };
const messageTypes = ['string', 'object', 'number', 'boolean'];

/** Node keeps the messages whose `cmd` starts like this for itself. */
const isInternal = (message) => typeof message?.cmd === 'string' && /^NODE_./.test(message.cmd);

class Control extends EventEmitter {
  #handle;
  #chosen = false;

  constructor(handle) {
    super();
    this.#handle = handle;
  }

  ref() {
    this.#chosen = true;
    this.#handle.setRef(true);
  }

  unref() {
    this.#chosen = true;
    this.#handle.setRef(false);
  }

  /** Sets whether the channel keeps the process alive, unless the program has said. */
  static suggestRef(control, referenced) {
    if (!control.#chosen) control.#handle.setRef(referenced);
  }
}

/** Puts a message on the channel. A server goes as its address, which the other side listens on too. */
function post(channel, data, sent, keepOpen) {
  if (!sent) return channel.send(data);
  const { Server, Socket } = require('net');
  if (sent instanceof Server)
    return channel.send({ data, server: require('internal/net/server').describeServer(sent) });
  if (!(sent instanceof Socket))
    throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
  const delivered = channel.send(data, sent);
  if (!keepOpen) require('internal/net/socket').giveAway(sent);
  return delivered;
}

/** Emits each message, keeping those that come before the first listener for it. */
function messageEmitter(target) {
  const early = [];
  target.on('newListener', (event) => {
    if (event !== 'message' || early.length === 0) return;
    process.nextTick(() => {
      for (const args of early.splice(0)) target.emit('message', ...args);
    });
  });
  return (message, socket) => {
    if (isInternal(message)) target.emit('internalMessage', message, socket);
    else if (target.listenerCount('message') > 0) target.emit('message', message, socket);
    else early.push([message, socket]);
  };
}

function connect(target, handle, serialization, onClose) {
  const { serialize, deserialize } = serialization === 'advanced' ? require('v8') : json;
  const emitMessage = messageEmitter(target);

  function close() {
    target.connected = false;
    handle.close();
    process.nextTick(() => {
      target.channel = null;
      target.emit('disconnect');
      onClose?.();
    });
  }

  function report(error, callback) {
    if (callback) process.nextTick(callback, error);
    else if (error) process.nextTick(() => target.emit('error', error));
    return !error;
  }

  target.send = function send(message, ...rest) {
    const callbackAt = rest.findIndex((arg) => typeof arg === 'function');
    const [socket, options] = callbackAt < 0 ? rest : rest.slice(0, callbackAt);
    const callback = rest[callbackAt];
    if (options !== undefined) validateObject(options, 'options');
    if (!target.connected) return report(codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'), callback);
    if (message === undefined) throw missingArgs('message');
    if (!messageTypes.includes(typeof message)) throw invalidArgType('message', messageTypes, message);
    const delivered = post(handle, serialize(message), socket, options?.keepOpen);
    return report(delivered ? null : systemError('EPIPE', 'write'), callback);
  };

  target.disconnect = function disconnect() {
    if (target.connected) close();
    else target.emit('error', codedError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'));
  };

  target.connected = true;
  target.channel = new Control(handle);
  handle.listen((message, socket) => {
    const { data = message, server } = message;
    emitMessage(deserialize(data), server ? require('internal/net/server').joinServer(server) : socket);
  }, close);
}

/** Called by the bootstrap of a forked child. Its channel keeps it alive only while it listens. */
function setupChild() {
  const { NODE_CHANNEL_FD: fd, NODE_CHANNEL_SERIALIZATION_MODE: serialization } = process.env;
  delete process.env.NODE_CHANNEL_FD;
  delete process.env.NODE_CHANNEL_SERIALIZATION_MODE;
  connect(process, binding.parentChannel(Number(fd)), serialization);

  const { channel } = process;
  let listeners = 0;
  const count = (change) => (event) => {
    if (event !== 'message' && event !== 'disconnect') return;
    listeners += change;
    Control.suggestRef(channel, listeners > 0);
  };
  Control.suggestRef(channel, false);
  process.on('newListener', count(1)).on('removeListener', count(-1));
}

module.exports = { connect, setupChild };
