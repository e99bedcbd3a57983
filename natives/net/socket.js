const { Buffer } = require('buffer');
const { Duplex } = require('stream');
const { setTimeout } = require('timers');
const { codedError, invalidArgValue, missingArgs, systemError, unsupported } = require('internal/errors');
const { validateFunction, validateNumber, validateString } = require('internal/validators');
const { later, normalizeArgs, publish, toPort, unreachable } = require('./arguments');
const binding = require('./binding');
const { kState, refMethods } = require('./handle');
const { inherit } = require('internal/classes');

function Socket(options = {}) {
  if (!(this instanceof Socket)) return new Socket(options);
  if (options.fd !== undefined) throw unsupported('net.Socket with an fd', 'sockets have no descriptors');
  if (options.objectMode) throw invalidArgValue('options.objectMode', options.objectMode, 'is not supported');
  Duplex.call(this, { ...options, allowHalfOpen: Boolean(options.allowHalfOpen), autoDestroy: true, emitClose: false });
  this.connecting = false;
  this.server = null;
  this._handle = null;
  this[kState] = { bytesRead: 0, bytesSent: 0, local: {}, remote: {}, refed: true, reading: false, timer: null };
  if (options.handle) attach(this, options.handle);
}

function attach(socket, handle) {
  socket._handle = handle;
  Object.assign(socket[kState], { local: handle.local, remote: handle.remote });
  handle.setRef(socket[kState].refed);
}

const noteActivity = (socket) => socket[kState].timer?.refresh();

function readOnce(socket) {
  const state = socket[kState];
  if (state.reading || !socket._handle) return;
  state.reading = true;
  socket._handle.read((failure, chunk) => {
    state.reading = false;
    noteActivity(socket);
    if (failure) return socket.destroy(systemError(failure, 'read'));
    state.bytesRead += chunk?.length ?? 0;
    const wantsMore = socket.push(chunk);
    if (chunk === null)
      socket.read(0); // so that a socket which nobody reads still ends
    else if (wantsMore) readOnce(socket);
  });
}

function connectError(code, { host, port, path, secure }) {
  if (path) return Object.assign(systemError(code, 'connect', path), { address: path });
  const addresses = binding.lookup(host);
  if (code === 'ENETUNREACH') {
    const origin = `${secure ? 'https' : 'http'}://${host}${port === (secure ? 443 : 80) ? '' : `:${port}`}`;
    return binding.isIP(host)
      ? unreachable(code, 'connect', host, origin)
      : unreachable('ENOTFOUND', 'getaddrinfo', host, origin);
  }
  const errors = addresses.map(({ address }) =>
    Object.assign(systemError(code, 'connect', `${address}:${port}`), { address, port }),
  );
  return errors.length === 1 ? errors[0] : Object.assign(new AggregateError(errors.reverse()), { code });
}

function finishConnecting(socket, target) {
  if (!socket.connecting) return;
  const result = binding.connect(target);
  if (typeof result === 'string') return socket.destroy(connectError(result, target));
  attach(socket, result);
  socket.connecting = false;
  socket.emit('connect');
  socket.emit('ready');
  readOnce(socket);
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
    if (options.port === undefined && options.path == null) throw missingArgs('options|port|path');
    if (options.path) validateString(options.path, 'options.path');
    const host = options.host || 'localhost';
    validateString(host, 'options.host');
    const target = options.path
      ? { path: options.path }
      : { host, port: toPort(options.port, 'Port'), secure: options.secure };
    publish('net.client.socket', { socket: this });
    if (callback) this.once('connect', callback);
    if (this.destroyed) this._undestroy();
    this.connecting = true;
    this[kState].reading = false;
    later(() => finishConnecting(this, target));
    return this;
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
    validateNumber(delay, 'msecs', 0);
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.timeout = delay;
    this[kState].timer?.close();
    this[kState].timer =
      delay > 0 ? setTimeout(() => this.emit('timeout'), Math.min(delay, 2 ** 31 - 1)).unref() : null;
    if (callback) this[delay > 0 ? 'once' : 'off']('timeout', callback);
    return this;
  },

  // Loopback neither delays small writes nor drops idle connections, so these two have nothing to change.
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
    return this._handle ? this.writableLength : undefined;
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

module.exports = { Socket };
