const { codedError } = require('internal/errors');
const { publish } = require('internal/net/arguments');
const { now } = require('internal/perf/binding');
const { maxHeaderSize, newParser } = require('./binding');
const { continueExpression } = require('./common');
const { kUniqueHeaders } = require('./headers');
const { IncomingMessage, applyHead, applyPart, parseError, readParts, resetError } = require('./incoming');
const { emitClose, emitDrain } = require('./outgoing');
const { ServerResponse } = require('./response');
const STATUS_CODES = require('./status_codes');

const kOptions = Symbol('options');
const kConnections = Symbol('connections');
const STATUS_OF_ERROR = { ERR_HTTP_REQUEST_TIMEOUT: 408, HPE_CHUNK_EXTENSIONS_OVERFLOW: 413, HPE_HEADER_OVERFLOW: 431 };

function refuseEncoding() {
  throw codedError(
    Error,
    'ERR_HTTP_SOCKET_ENCODING',
    'Changing the socket encoding is not allowed per RFC7230 Section 3.',
  );
}

/** One client's socket: it reads the requests, and sends their responses in order. */
class Connection {
  /** The requests whose responses have not finished, oldest first. */
  exchanges = [];
  /** The request that is being read. */
  request = null;
  /** When that request began to come, or for the first when the socket did. It is null between requests. */
  beganAt = now();
  requestCount = 0;
  isKeptAlive = false;
  /** What the parser could not read. Nothing after it is parsed. */
  fault = null;
  hasFailed = false;

  constructor(server, socket) {
    this.server = server;
    this.socket = socket;
    this.parser = newParser(false, server.maxHeaderSize || maxHeaderSize, server.insecureHTTPParser);
    this.listeners = Object.entries({
      data: (chunk) => this.read(chunk),
      end: () => this.onEnd(),
      error: (error) => this.hasFailed || this.onError(error),
      close: () => this.onClose(),
      drain: () => socket._httpMessage && emitDrain(socket._httpMessage),
      timeout: () => this.onTimeout(),
    });
    for (const [event, listener] of this.listeners) socket.on(event, listener);
    socket.server = server;
    socket.setEncoding = refuseEncoding;
    server[kConnections]?.add(this);
    if (server.timeout) socket.setTimeout?.(server.timeout);
  }

  get isIdle() {
    return this.beganAt === null && this.exchanges.every(({ response }) => response.finished);
  }

  /** Fails a request whose head, or whole, has taken too long to come. */
  checkTime() {
    const { headersTimeout, requestTimeout } = this.server;
    const limit = Math.min((!this.request && headersTimeout) || Infinity, requestTimeout || Infinity);
    if (this.beganAt === null || now() - this.beganAt <= limit) return;
    this.beganAt = null;
    this.onError(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
  }

  read(chunk) {
    if (this.fault) return this.onError(parseError(this.fault, chunk));
    this.parser?.feed(chunk);
    readParts(this, (part) => {
      if (part.error) {
        Object.assign(this, { fault: part, parser: null });
        this.onError(parseError(part, chunk));
      } else if (part.head) {
        this.begin(part.head);
      } else {
        applyPart(this.request, part);
        if (part.trailers) this.request = this.beganAt = null;
      }
    });
    if (this.parser?.inMessage()) this.beganAt ??= now();
  }

  begin(head) {
    const { server, socket } = this;
    if (this.isKeptAlive) socket.setTimeout?.(server.timeout);
    this.isKeptAlive = false;
    const options = server[kOptions] ?? {};
    const request = new (options.IncomingMessage ?? IncomingMessage)(socket);
    applyHead(request, head, server);
    request.method = head.method;
    request.url = head.url;
    const { upgrade, connection, expect, host } = request.headers;
    const wantsUpgrade =
      Boolean(upgrade) && /\bupgrade\b/i.test(connection) && Boolean(server.shouldUpgradeCallback(request));
    request.upgrade = head.method === 'CONNECT' || wantsUpgrade;
    if (request.upgrade) return this.handOver(request, head.method === 'CONNECT' ? 'connect' : 'upgrade');

    const response = new (options.ServerResponse ?? ServerResponse)(request, options);
    const most = server.maxRequestsPerSocket > 0 ? server.maxRequestsPerSocket : Infinity;
    response.shouldKeepAlive = head.keepAlive;
    response.maxRequestsOnConnectionReached = ++this.requestCount >= most;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response[kUniqueHeaders] = server[kUniqueHeaders];
    response._keepAliveTimeout = server.keepAliveTimeout;
    response.on('finish', () => this.onResponseFinished());
    publish('http.server.request.start', { request, response, socket, server });
    this.request = request;
    const { headers } = request;
    if (options.optimizeEmptyRequests && !('content-length' in headers || 'transfer-encoding' in headers)) {
      request._dumped = true;
      Object.assign(request._readableState, {
        ended: true,
        endEmitted: true,
        destroyed: true,
        closed: true,
        closeEmitted: true,
      });
    }
    if (this.exchanges.push({ request, response }) === 1) response.assignSocket(socket);

    if (head.minor !== 1) {
      server.emit('request', request, response);
    } else if (host === undefined && server.requireHostHeader) {
      response.writeHead(400, { Connection: 'close' }).end();
    } else if (this.requestCount > most) {
      server.emit('dropRequest', request, socket);
      response.writeHead(503).end();
    } else if (expect === undefined) {
      server.emit('request', request, response);
    } else if (!continueExpression.test(expect)) {
      if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    } else if (!server.emit('checkContinue', request, response)) {
      response.writeContinue();
      server.emit('request', request, response);
    }
  }

  /** Leaves the socket to a listener of 'upgrade' or 'connect'. */
  handOver(request, event) {
    const { server, socket, parser } = this;
    this.parser = socket.parser = null;
    delete socket.setEncoding;
    server[kConnections]?.delete(this);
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
    if (!request._consuming && !request.readableDidRead) {
      request._dump();
      socket.resume?.();
    }
    response.detachSocket(socket);
    process.nextTick(emitClose, response);
    if (response._last) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
    } else if (this.exchanges.length > 0) {
      this.exchanges[0].response.assignSocket(socket);
    } else if (server.keepAliveTimeout) {
      this.isKeptAlive = true;
      // A little longer than the server says, so that the client closes first.
      socket.setTimeout?.(server.keepAliveTimeout + server.keepAliveTimeoutBuffer);
    }
  }

  onEnd() {
    if (!this.fault) this.read(null);
    if (this.socket.destroyed) return;
    if (this.server.httpAllowHalfOpen && this.exchanges.length > 0) this.exchanges.at(-1).response._last = true;
    else this.socket.end();
  }

  onError(error) {
    const { server, socket } = this;
    this.hasFailed = true;
    if (server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = STATUS_OF_ERROR[error.code] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  onTimeout() {
    const { server, socket } = this;
    const heard = [this.request, socket._httpMessage, server].map((emitter) => emitter?.emit('timeout', socket));
    if (!heard.includes(true)) socket.destroy();
  }

  onClose() {
    this.parser = null;
    this.server[kConnections]?.delete(this);
    for (const { request } of this.exchanges.splice(0)) request.destroy(resetError('aborted'));
  }
}

module.exports = { Connection, kConnections, kOptions };
