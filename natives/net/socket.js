const { Buffer } = require('buffer');
const { Duplex } = require('stream');
const { setTimeout } = require('timers');
const { handles } = require('internal/bootstrap/active');
const { codedError, invalidArgValue, systemError, unsupported } = require('internal/errors');
const { validateFunction, validateInt32 } = require('internal/validators');
const { checkBlockList, later, normalizeArgs, publish, toDuration } = require('./arguments');
const { applyRef, kState, refMethods } = require('./handle');
const { inherit } = require('internal/classes');

function Socket(given) {
  if (!(this instanceof Socket)) return new Socket(given);
  const options = typeof given === 'number' ? { fd: given } : { ...given };
  if (options.fd !== undefined) {
    validateInt32(options.fd, 'fd', 0);
    throw unsupported('net.Socket with an fd', 'sockets have no descriptors');
  }
  for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
    if (options[name]) throw invalidArgValue(`options.${name}`, options[name], 'is not supported');
  }
  this.connecting = false;
  this.server = null;
  this._handle = null;
  this[kState] = { ...freshState(), timer: null, typeOfService: 0, onread: options.onread };
  if (options.onread) takeBuffer(this[kState]);
  if (options.blockList) this.blockList = checkBlockList(options.blockList);
  Duplex.call(this, { ...options, allowHalfOpen: Boolean(options.allowHalfOpen), autoDestroy: true, emitClose: false });
  this.on('end', refuseLateWrites);
  if (options.handle) attach(this, options.handle);
}

const freshState = () => ({
  bytesRead: 0,
  bytesSent: 0,
  local: {},
  remote: {},
  reading: false,
  isIdle: false,
  unread: null,
});

function attach(socket, handle) {
  socket._handle = handle;
  Object.assign(socket[kState], { local: handle.local, remote: handle.remote });
  handles.add(socket);
  applyRef(socket);
}

/** Closes a socket that lives on in another process, and tells none of its listeners. */
function giveAway(socket) {
  socket.removeAllListeners('close').destroy();
}

function refuseLateWrites() {
  if (!this.allowHalfOpen) this.write = writeAfterEnd;
}

function writeAfterEnd(...args) {
  if (!this.writableEnded) return Object.getPrototypeOf(this).write.apply(this, args);
  const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
  if (typeof args.at(-1) === 'function') process.nextTick(args.at(-1), error);
  this.destroy(error);
  return false;
}

const noteActivity = (socket) => socket[kState].timer?.refresh();

function setIdle(socket, isIdle) {
  if (socket[kState].isIdle === isIdle) return;
  socket[kState].isIdle = isIdle;
  applyRef(socket);
}

function takeBuffer(state) {
  const { buffer } = state.onread;
  state.nextBuffer = typeof buffer === 'function' ? buffer() : buffer;
}

/** Serves the onread option: data goes through the program's buffer, and not through the stream. */
function fillBuffers(socket, chunk) {
  const state = socket[kState];
  const { callback } = state.onread;
  for (state.unread = chunk; state.unread.length > 0 && !socket.destroyed; ) {
    const buffer = state.nextBuffer;
    const size = state.unread.copy(buffer);
    state.unread = state.unread.subarray(size);
    if (callback.call(socket, size, buffer) === false) socket.pause();
    takeBuffer(state);
    if (socket.isPaused()) return false;
  }
  return true;
}

function readOnce(socket) {
  const state = socket[kState];
  if (state.reading || !socket._handle || (state.unread && !fillBuffers(socket, state.unread))) return;
  state.reading = true;
  setIdle(socket, false);
  socket._handle.read((failure, chunk) => {
    state.reading = false;
    noteActivity(socket);
    if (failure) return socket.destroy(systemError(failure, 'read'));
    state.bytesRead += chunk?.length ?? 0;
    let wantsMore = true;
    try {
      wantsMore = state.onread && chunk ? fillBuffers(socket, chunk) : socket.push(chunk);
    } finally {
      // An empty read lets a socket that nobody reads still end.
      if (chunk === null) socket.read(0);
      else if (wantsMore) readOnce(socket);
      if (!state.reading) setIdle(socket, true);
    }
  });
}

function finishConnecting(socket, result) {
  if (result instanceof Error) return socket.destroy(result);
  attach(socket, result);
  socket.connecting = false;
  noteActivity(socket);
  socket.emit('connect');
  socket.emit('ready');
  if (!socket.isPaused() || socket._readableState.reading) readOnce(socket);
  else setIdle(socket, true);
}

/** Runs action once the socket is connected, or gives callback an error if it never is. */
function whenConnected(socket, callback, action) {
  if (socket._handle) return action();
  if (!socket.connecting) return callback(codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
  const onClose = () =>
    callback(
      codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'),
    );
  socket.once('close', onClose).once('connect', () => {
    socket.off('close', onClose);
    whenConnected(socket, callback, action);
  });
}

inherit(Socket, Duplex, {
  connect(...args) {
    const [options, callback] = normalizeArgs(args);
    const { connectTo, toTarget } = require('./connect');
    const target = toTarget(options);
    publish('net.client.socket', { socket: this });
    if (options.signal?.aborted && this.destroyed) return this;
    if (callback) this.once('connect', callback);
    if (this.write === writeAfterEnd) delete this.write;
    if (this.destroyed) this._undestroy();
    this.connecting = true;
    const state = Object.assign(this[kState], freshState(), { target });
    connectTo(
      this,
      target,
      () => this.connecting && state.target === target,
      (result) => finishConnecting(this, result),
    );
    return this;
  },

  resume() {
    if (this[kState].onread) process.nextTick(readOnce, this);
    return Duplex.prototype.resume.call(this);
  },

  _read() {
    readOnce(this);
  },

  _write(chunk, _encoding, callback) {
    whenConnected(this, callback, () => {
      noteActivity(this);
      this._handle.write(chunk, (failure) => {
        this[kState].bytesSent += chunk.length;
        callback(failure && systemError(failure, 'write'));
      });
    });
  },

  _writev(entries, callback) {
    this._write(Buffer.concat(entries.map(({ chunk }) => chunk)), 'buffer', callback);
  },

  _final(callback) {
    if (!this._handle && !this.connecting) return callback();
    whenConnected(this, callback, () => {
      this._handle.shutdown();
      later(callback);
    });
  },

  _destroy(error, callback) {
    const { _handle: handle, [kState]: state } = this;
    this.connecting = false;
    this._handle = null;
    handles.delete(this);
    state.timer?.close();
    const emitClose = () => this.emit('close', Boolean(error));
    callback(error);
    if (handle) handle.close(emitClose);
    else process.nextTick(emitClose);
    state.onDestroy?.();
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  resetAndDestroy() {
    whenConnected(
      this,
      (error) => this.destroy(error),
      () => {
        this._handle.reset();
        this.destroy();
      },
    );
    return this;
  },

  setTimeout(delay, callback) {
    if (this.destroyed) return this;
    const duration = toDuration(delay, 'msecs');
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.timeout = delay;
    this[kState].timer?.close();
    this[kState].timer = delay > 0 ? setTimeout(() => this._onTimeout(), duration).unref() : null;
    if (callback) this[delay > 0 ? 'once' : 'off']('timeout', callback);
    return this;
  },

  _onTimeout() {
    this.emit('timeout');
  },

  // Loopback neither delays, drops nor ranks packets, so these have nothing to change.
  setTypeOfService(value) {
    validateInt32(value, 'tos', 0, 255);
    this[kState].typeOfService = value;
    return this;
  },

  getTypeOfService() {
    return this[kState].typeOfService;
  },

  setNoDelay() {
    return this;
  },

  setKeepAlive() {
    return this;
  },

  ...refMethods,

  address() {
    return { ...this[kState].local };
  },

  get pending() {
    return !this._handle;
  },

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  },

  get bufferSize() {
    return this._handle || this.connecting ? this.writableLength : undefined;
  },

  get bytesRead() {
    return this[kState]?.bytesRead;
  },

  get bytesWritten() {
    return this[kState] && this[kState].bytesSent + this.writableLength;
  },
});

for (const end of ['local', 'remote']) {
  for (const field of ['Address', 'Family', 'Port']) {
    Object.defineProperty(Socket.prototype, end + field, {
      enumerable: true,
      get() {
        return this[kState]?.[end][field.toLowerCase()];
      },
    });
  }
}

module.exports = { Socket, giveAway };
