const { Server: NetServer } = require('net');
const { validateInteger, validateObject } = require('internal/validators');
const { inherit } = require('internal/classes');
const { publish } = require('internal/net/arguments');
const { maxHeaderSize, newParser } = require('./binding');
const { IncomingMessage, applyHead, applyPart, resetError } = require('./incoming');
const { emitClose, emitDrain } = require('./outgoing');
const { ServerResponse } = require('./response');
const STATUS_CODES = require('./status_codes');

const kOptions = Symbol('options');
const kConnections = Symbol('connections');

/** A server keeps an idle connection a little longer than it says, so that the client closes it first. */
const KEEP_ALIVE_MARGIN = 1000;

/** One client's socket: it reads the requests, and sends their responses in order. */
class Connection {
  /** The requests whose responses have not finished, oldest first. */
  exchanges = [];
  /** The request that is being read. */
  request = null;
  isKeptAlive = false;

  constructor(server, socket) {
    this.server = server;
    this.socket = socket;
    this.parser = newParser(false, server.maxHeaderSize ?? maxHeaderSize);
    this.listeners = Object.entries({
      data: (chunk) => this.read(chunk),
      end: () => this.onEnd(),
      error: (error) => this.onError(error),
      close: () => this.onClose(),
      drain: () => socket._httpMessage && emitDrain(socket._httpMessage),
      timeout: () => this.onTimeout(),
    });
    for (const [event, listener] of this.listeners) socket.on(event, listener);
    socket.server = server;
    server[kConnections].add(this);
    if (server.timeout) socket.setTimeout?.(server.timeout);
  }

  get isIdle() {
    return !this.request && this.exchanges.every(({ response }) => response.finished);
  }

  read(chunk) {
    if (this.isKeptAlive) this.socket.setTimeout?.(this.server.timeout);
    this.isKeptAlive = false;
    this.parser?.feed(chunk);
    for (let part = this.parser?.next(); part; part = this.parser?.next()) {
      if (part.error) {
        this.parser = null;
        this.onError(Object.assign(part.error, { rawPacket: chunk }));
      } else if (part.head) {
        this.begin(part.head);
      } else {
        applyPart(this.request, part);
        if (part.trailers) this.request = null;
      }
    }
  }

  begin(head) {
    const { server, socket } = this;
    const options = server[kOptions];
    const request = new (options.IncomingMessage ?? IncomingMessage)(socket);
    applyHead(request, head, options.joinDuplicateHeaders);
    request.method = head.method;
    request.url = head.url;
    const { upgrade, connection, expect, host } = request.headers;
    const wantsUpgrade = Boolean(upgrade) && /\bupgrade\b/i.test(connection) && server.listenerCount('upgrade') > 0;
    request.upgrade = head.method === 'CONNECT' || wantsUpgrade;
    if (request.upgrade) return this.handOver(request, head.method === 'CONNECT' ? 'connect' : 'upgrade');

    const response = new (options.ServerResponse ?? ServerResponse)(request);
    response.shouldKeepAlive = head.keepAlive;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response.on('finish', () => this.onResponseFinished());
    publish('http.server.request.start', { request, response, socket, server });
    this.request = request;
    if (this.exchanges.push({ request, response }) === 1) response.assignSocket(socket);

    if (head.minor === 1 && host === undefined && server.requireHostHeader) {
      response.writeHead(400, { Connection: 'close' }).end();
    } else if (expect === undefined) {
      server.emit('request', request, response);
    } else if (!/\b100-continue\b/i.test(expect)) {
      if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    } else if (!server.emit('checkContinue', request, response)) {
      response.writeContinue();
      server.emit('request', request, response);
    }
  }

  /** Leaves the socket to a listener of 'upgrade' or 'connect'. */
  handOver(request, event) {
    const { server, socket, parser } = this;
    this.parser = null;
    server[kConnections].delete(this);
    for (const [name, listener] of this.listeners) socket.off(name, listener);
    applyPart(request, { trailers: [] });
    socket.readableFlowing = null;
    if (!server.emit(event, request, socket, parser.rest())) socket.destroy();
  }

  onResponseFinished() {
    const { server, socket } = this;
    const exchange = this.exchanges.shift();
    if (!exchange) return;
    const { request, response } = exchange;
    publish('http.server.response.finish', { request, response, socket, server });
    if (!request._consuming) request._dump();
    response.detachSocket(socket);
    process.nextTick(emitClose, response);
    if (response._last) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
    } else if (this.exchanges.length > 0) {
      this.exchanges[0].response.assignSocket(socket);
    } else if (server.keepAliveTimeout) {
      this.isKeptAlive = true;
      socket.setTimeout?.(server.keepAliveTimeout + KEEP_ALIVE_MARGIN);
    }
  }

  onEnd() {
    if (this.server.httpAllowHalfOpen && this.exchanges.length > 0) this.exchanges.at(-1).response._last = true;
    else this.socket.end();
  }

  onError(error) {
    const { server, socket } = this;
    if (server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = error.code === 'HPE_HEADER_OVERFLOW' ? 431 : 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy();
  }

  onTimeout() {
    const { server, socket } = this;
    const heard = [this.request, socket._httpMessage, server].map((emitter) => emitter?.emit('timeout', socket));
    if (!heard.includes(true)) socket.destroy();
  }

  onClose() {
    this.parser = null;
    this.server[kConnections].delete(this);
    for (const { request } of this.exchanges.splice(0)) request.destroy(resetError('aborted'));
  }
}

const DEFAULTS = { requestTimeout: 300_000, headersTimeout: 60_000, keepAliveTimeout: 5000, maxHeaderSize: undefined };

function Server(options, listener) {
  if (!(this instanceof Server)) return new Server(options, listener);
  if (typeof options === 'function') [options, listener] = [{}, options];
  options ??= {};
  validateObject(options, 'options');
  NetServer.call(this, { allowHalfOpen: true, highWaterMark: options.highWaterMark });
  for (const [name, fallback] of Object.entries(DEFAULTS)) {
    if (options[name] !== undefined) validateInteger(options[name], name, 0);
    this[name] = options[name] ?? fallback;
  }
  this.requireHostHeader = options.requireHostHeader ?? true;
  this.httpAllowHalfOpen = false;
  this.timeout = 0;
  this[kOptions] = options;
  this[kConnections] = new Set();
  if (listener) this.on('request', listener);
  this.on('connection', _connectionListener);
}

function _connectionListener(socket) {
  new Connection(this, socket);
}

inherit(Server, NetServer, {
  close(callback) {
    this.closeIdleConnections();
    return NetServer.prototype.close.call(this, callback);
  },

  closeAllConnections() {
    for (const { socket } of this[kConnections]) socket.destroy();
  },

  closeIdleConnections() {
    for (const { socket, isIdle } of this[kConnections]) {
      if (isIdle && socket.writableLength > 0) socket.destroySoon();
      else if (isIdle) socket.destroy();
    }
  },

  setTimeout(delay, callback) {
    this.timeout = delay;
    return callback ? this.on('timeout', callback) : this;
  },
});

module.exports = { STATUS_CODES, Server, ServerResponse, _connectionListener };
