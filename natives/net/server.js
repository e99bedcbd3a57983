const EventEmitter = require('events');
const { codedError, invalidArgValue, systemError } = require('internal/errors');
const { validateAbortSignal, validateNumber, validateObject } = require('internal/validators');
const { handles } = require('internal/bootstrap/active');
const { checkBlockList, isTooLong, later, normalizeArgs, publish, toPort, unreachable } = require('./arguments');
const binding = require('./binding');
const { applyRef, kState, refMethods } = require('./handle');
const { inherit } = require('internal/classes');
const sharing = require('./sharing');

let lastGroup = 0;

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
  this.noDelay = Boolean(options.noDelay);
  this.keepAlive = Boolean(options.keepAlive);
  const { keepAliveInitialDelay = 0, highWaterMark = -1 } = options;
  validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  validateNumber(highWaterMark, 'options.highWaterMark');
  this.keepAliveInitialDelay = Math.max(0, ~~(keepAliveInitialDelay / 1000));
  this.highWaterMark = highWaterMark < 0 ? require('stream').getDefaultHighWaterMark() : highWaterMark;
  if (options.blockList) this.blockList = checkBlockList(options.blockList);
  this[kState] = { address: undefined, group: undefined, attempt: null };
  if (typeof listener === 'function') this.on('connection', listener);
}

function accept(server, handle) {
  const { local, remote } = handle;
  if (remote.address && server.blockList?.check(remote.address, remote.family)) return handle.close();
  if (server.maxConnections != null && server._connections >= server.maxConnections) {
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
  const error = systemError(code, 'listen');
  const { errno } = error;
  for (const key of ['errno', 'syscall']) delete error[key]; // they print after the code
  Object.assign(error, { errno, syscall: 'listen', address: path ?? host, port: port ?? -1 });
  error.message += `: ${require('util').getSystemErrorMessage(errno)} ${error.address}${port > 0 ? `:${port}` : ''}`;
  error.stack = error.stack.replace(/.*/, `Error: ${error.message}`);
  return error;
}

function listenOnPath(server, { path, readableAll, writableAll }, bindTo) {
  const opened = (readableAll === true ? 0o444 : 0) | (writableAll === true ? 0o222 : 0);
  if (opened && path[0] === '\0') {
    throw invalidArgValue(
      'options',
      { path, readableAll, writableAll },
      'can not set readableAll or writableAllt to true when path is abstract unix socket',
    );
  }
  bindTo({ path });
  if (opened && server._handle) require('fs').chmodSync(path, opened);
}

/** Servers of one group share their address, and take its connections in turn. */
function chooseGroup(address, { exclusive, reusePort }) {
  if (reusePort) return 'reusePort';
  return (
    (!exclusive && sharing.groupFor?.(address)) || `${process.pid}:${++lastGroup}:${require('worker_threads').threadId}`
  );
}

function failToListen(server, code, address) {
  const error = listenError(code, address);
  publish('tracing:net.server.listen:error', { server, error });
  process.nextTick(() => server.emit('error', error));
}

function bind(server, address, group) {
  if (address.path && isTooLong(address.path)) return failToListen(server, 'EINVAL', address);
  const result = binding.listen(address, group, (handle) => accept(server, handle));
  if (typeof result === 'string') return failToListen(server, result, address);
  publish('tracing:net.server.listen:asyncEnd', { server });
  server._handle = result;
  Object.assign(server[kState], { address: { ...address, port: result.local.port }, group });
  handles.add(server);
  applyRef(server);
  process.nextTick(() => {
    if (!server._handle) return;
    sharing.onListen?.(server);
    server.emit('listening');
  });
}

/** What another process needs to joinServer. */
function describeServer({ _handle: handle, [kState]: { address, group } }) {
  return handle ? { address, group } : undefined;
}

function joinServer({ address, group }) {
  const server = new Server();
  bind(server, address, group);
  return server;
}

/** As in Node, a host is looked up first, so that the server has no address until later. */
function lookUpAndBind(server, host, bindTo) {
  const attempt = {};
  server[kState].attempt = attempt;
  const isAddress = binding.isIP(host) !== 0;
  (isAddress ? process.nextTick : later)(() => {
    if (server[kState].attempt !== attempt) return;
    const address = isAddress ? host : binding.lookup(host)[0]?.address;
    if (address) bindTo(address);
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
    const { host, path, signal, ipv6Only, fd } = options;
    const hasPort = 'port' in options || typeof args[0] !== 'object';
    if (fd >= 0) {
      failToListen(this, 'EINVAL', { host: '' }); // no descriptor is a socket
      return this;
    }
    if (!path && !hasPort) throw invalidArgValue('options', options, 'must have the property "port" or "path"');
    const port = path ? undefined : toPort(options.port ?? 0, 'options.port');
    validateAbortSignal(signal, 'options.signal');
    if (signal?.aborted) process.nextTick(() => this.close());
    else signal?.addEventListener('abort', () => this.close(), { once: true });
    if (callback) this.once('listening', callback);
    publish('tracing:net.server.listen:asyncStart', { server: this, options });

    const bindTo = (address) => bind(this, address, chooseGroup(address, options));
    if (path) listenOnPath(this, options, bindTo);
    else if (host) lookUpAndBind(this, host, (address) => bindTo({ host: address, port, ipv6Only }));
    else bindTo({ host: '::', port, ipv6Only });
    return this;
  },

  close(callback) {
    if (typeof callback === 'function') {
      const notRunning = () => callback(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : notRunning);
    }
    this[kState].attempt = null;
    this._handle?.close(() => {}); // the loop turns once more, as it does for any handle that closes
    this._handle = null;
    handles.delete(this);
    emitCloseIfDrained(this);
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  },

  address() {
    return this._handle && (this[kState].address.path ?? { ...this._handle.local });
  },

  getConnections(callback) {
    process.nextTick(callback, null, this._connections);
    return this;
  },

  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },

  ...refMethods,

  get listening() {
    return Boolean(this._handle);
  },
});

module.exports = { Server, describeServer, joinServer };
