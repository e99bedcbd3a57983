const EventEmitter = require('events');
const { codedError, invalidArgValue, systemError } = require('internal/errors');
const { validateAbortSignal, validateObject } = require('internal/validators');
const { later, normalizeArgs, publish, toPort, unreachable } = require('./arguments');
const binding = require('./binding');
const { kState, refMethods } = require('./handle');
const { inherit } = require('internal/classes');
const sharing = require('./sharing');

const LISTEN_FAILURES = { EADDRINUSE: 'address already in use', EADDRNOTAVAIL: 'address not available' };

function Server(options, listener) {
  if (!(this instanceof Server)) return new Server(options, listener);
  EventEmitter.call(this);
  if (typeof options === 'function') [options, listener] = [{}, options];
  options ??= {};
  validateObject(options, 'options');
  this._connections = 0;
  this._handle = null;
  this.allowHalfOpen = Boolean(options.allowHalfOpen);
  this.pauseOnConnect = Boolean(options.pauseOnConnect);
  this.highWaterMark = options.highWaterMark;
  this[kState] = { refed: true, path: undefined, attempt: null };
  if (typeof listener === 'function') this.on('connection', listener);
}

function accept(server, handle) {
  if (server._connections >= server.maxConnections || server.blockList?.check(handle.remote.address)) {
    const { local, remote } = handle;
    server.emit('drop', {
      localAddress: local.address,
      localPort: local.port,
      localFamily: local.family,
      remoteAddress: remote.address,
      remotePort: remote.port,
      remoteFamily: remote.family,
    });
    return handle.close();
  }
  const { Socket } = require('./socket');
  const socket = new Socket({ handle, allowHalfOpen: server.allowHalfOpen, highWaterMark: server.highWaterMark });
  socket.server = server;
  server._connections++;
  socket[kState].onDestroy = () => {
    server._connections--;
    emitCloseIfDrained(server);
  };
  if (server.pauseOnConnect) socket.pause();
  else socket.read(0);
  server.emit('connection', socket);
  publish('net.server.socket', { socket });
}

function emitCloseIfDrained(server) {
  if (!server._handle && server._connections === 0) process.nextTick(() => server.emit('close'));
}

function listenError(code, { host, port, path }) {
  const error = Object.assign(systemError(code, 'listen'), { address: path ?? host, port: port ?? -1 });
  error.message += `: ${LISTEN_FAILURES[code]} ${error.address}${port > 0 ? `:${port}` : ''}`;
  error.stack = error.stack.replace(/.*/, `Error: ${error.message}`);
  return error;
}

function bind(server, address, exclusive) {
  const result = binding.listen(address, (!exclusive && sharing.groupFor?.(address)) || '', (handle) =>
    accept(server, handle),
  );
  if (typeof result === 'string') {
    const error = listenError(result, address);
    publish('tracing:net.server.listen:error', { server, error });
    return process.nextTick(() => server.emit('error', error));
  }
  publish('tracing:net.server.listen:asyncEnd', { server });
  server._handle = result;
  server[kState].path = address.path;
  result.setRef(server[kState].refed);
  process.nextTick(() => {
    if (!server._handle) return;
    sharing.onListen?.(server);
    server.emit('listening');
  });
}

/** As in Node, a host is looked up first, so that the server has no address until later. */
function lookUpAndBind(server, host, port, exclusive) {
  const attempt = {};
  server[kState].attempt = attempt;
  const isAddress = binding.isIP(host) !== 0;
  (isAddress ? process.nextTick : later)(() => {
    if (server[kState].attempt !== attempt) return;
    const address = isAddress ? host : binding.lookup(host)[0]?.address;
    if (address) bind(server, { host: address, port }, exclusive);
    else server.emit('error', unreachable('ENOTFOUND', 'getaddrinfo', host));
  });
}

inherit(Server, EventEmitter, {
  listen(...args) {
    if (this._handle) {
      throw codedError(
        Error,
        'ERR_SERVER_ALREADY_LISTEN',
        'Listen method has been called more than once without closing.',
      );
    }
    const [options, callback] = normalizeArgs(args);
    const { host, path, signal, exclusive } = options;
    const hasPort = 'port' in options || typeof args[0] !== 'object';
    if (!path && !hasPort) throw invalidArgValue('options', options, 'must have the property "port" or "path"');
    const port = path ? undefined : toPort(options.port ?? 0, 'options.port');
    validateAbortSignal(signal, 'options.signal');
    if (signal?.aborted) process.nextTick(() => this.close());
    else signal?.addEventListener('abort', () => this.close(), { once: true });
    if (callback) this.once('listening', callback);
    publish('tracing:net.server.listen:asyncStart', { server: this, options });

    if (path) bind(this, { path }, exclusive);
    else if (host) lookUpAndBind(this, host, port, exclusive);
    else bind(this, { host: '::', port }, exclusive);
    return this;
  },

  close(callback) {
    if (typeof callback === 'function') {
      const notRunning = () => callback(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : notRunning);
    }
    this[kState].attempt = null;
    this._handle?.close();
    this._handle = null;
    emitCloseIfDrained(this);
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  },

  address() {
    return this._handle && (this[kState].path ?? { ...this._handle.local });
  },

  getConnections(callback) {
    process.nextTick(callback, null, this._connections);
    return this;
  },

  ...refMethods,

  get listening() {
    return Boolean(this._handle);
  },
});

module.exports = { Server };
