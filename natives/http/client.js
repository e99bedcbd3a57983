const { Buffer } = require('buffer');
const { addAbortSignal } = require('stream');
const { codedError, invalidArgType } = require('internal/errors');
const { validateNumber, validateString } = require('internal/validators');
const { inherit } = require('internal/classes');
const { publish } = require('internal/net/arguments');
const agents = require('./agent');
const { maxHeaderSize, newParser } = require('./binding');
const { fieldsOf, refuseIfSent, storeHead, toPairs, validateHeaderName } = require('./headers');
const { IncomingMessage, applyHead, applyPart, resetError } = require('./incoming');
const { OutgoingMessage, emitClose, emitDrain, flushOutput } = require('./outgoing');

const BODILESS_METHODS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

/** Reads (url?, options?, callback?). */
function readArguments(...args) {
  const isUrl = typeof args[0] === 'string' || Boolean(args[0]?.href && args[0].searchParams);
  const fromUrl = isUrl ? require('url').urlToHttpOptions(new URL(args.shift())) : {};
  const callback = args.find((arg) => typeof arg === 'function');
  return [{ ...fromUrl, ...(typeof args[0] === 'object' && args[0]) }, callback];
}

function chooseAgent({ agent, createConnection, _defaultAgent: fallback = agents.globalAgent }) {
  if (agent === false) return new fallback.constructor();
  if (agent == null) return createConnection ? undefined : fallback;
  if (typeof agent.addRequest !== 'function')
    throw invalidArgType('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
  return agent;
}

function ClientRequest(...args) {
  OutgoingMessage.call(this);
  const [options, callback] = readArguments(...args);
  const agent = chooseAgent(options);
  const expectedProtocol = agent?.protocol ?? options._defaultAgent?.protocol ?? 'http:';
  const protocol = options.protocol || options._defaultAgent?.protocol || 'http:';
  if (protocol !== expectedProtocol) {
    throw codedError(
      TypeError,
      'ERR_INVALID_PROTOCOL',
      `Protocol "${protocol}" not supported. Expected "${expectedProtocol}"`,
    );
  }
  if (/[^\u0021-\u00ff]/.test(options.path ?? '')) {
    throw codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
  }
  const method = options.method ?? 'GET';
  validateString(method, 'options.method');
  validateHeaderName(method || 'GET', 'Method');
  const host = options.hostname || options.host || 'localhost';
  validateString(host, options.hostname ? 'options.hostname' : 'options.host');
  if (options.timeout !== undefined) validateNumber(options.timeout, 'timeout', 0);
  const defaultPort = options.defaultPort || agent?.defaultPort || 80;
  const port = options.port || defaultPort;

  Object.assign(this, { agent, host, protocol, method: method.toUpperCase() || 'GET', path: options.path || '/' });
  Object.assign(this, { res: null, aborted: false, reusedSocket: false, timeout: options.timeout });
  this.maxHeaderSize = options.maxHeaderSize;
  this.joinDuplicateHeaders = options.joinDuplicateHeaders;
  this.useChunkedEncodingByDefault = !BODILESS_METHODS.includes(this.method);
  this.shouldKeepAlive = Boolean(agent) && (agent.keepAlive || Number.isFinite(agent.maxSockets));
  if (callback) this.once('response', callback);
  setInitialHeaders(
    this,
    options,
    `${host.includes(':') ? `[${host}]` : host}${+port === defaultPort ? '' : `:${port}`}`,
  );
  if (options.signal) addAbortSignal(options.signal, this);

  const target = { ...options, host, port, signal: undefined };
  if (agent) agent.addRequest(this, target);
  else connectWithoutAgent(this, { ...target, path: options.socketPath });
  publish('http.client.request.created', { request: this });
}

function setInitialHeaders(request, { headers, auth, setHost = true, setDefaultHeaders = true }, authority) {
  for (const [name, value] of toPairs(headers))
    request[Array.isArray(headers) ? 'appendHeader' : 'setHeader'](name, value);
  if (setHost && setDefaultHeaders && !request.hasHeader('host')) request.setHeader('Host', authority);
  if (auth && !request.hasHeader('authorization'))
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  if (!setDefaultHeaders) request._removedHeaders.push('connection', 'content-length', 'transfer-encoding');
  if (request.hasHeader('expect')) request.flushHeaders();
}

function connectWithoutAgent(request, options) {
  let settled = false;
  const settle = (error, socket) => {
    if (!settled) request.onSocket(socket, error);
    settled = true;
  };
  const socket = options.createConnection(options, settle);
  if (socket) settle(null, socket);
}

function emitError(request, error) {
  publish('http.client.request.error', { request, error });
  request.emit('error', error);
}

/** One request's use of a socket: it reads the response, then frees or closes the socket. */
class Exchange {
  hasFailed = false;
  isInterim = false;

  constructor(request, socket) {
    this.request = request;
    this.socket = socket;
    this.parser = newParser(true, request.maxHeaderSize ?? maxHeaderSize);
    this.listeners = Object.entries({
      data: (chunk) => this.read(chunk),
      end: () => {
        this.read(null);
        socket.destroy();
      },
      error: (error) => this.fail(error),
      close: () => this.onClose(),
      drain: () => emitDrain(request),
      timeout: () => [request, request.res].forEach((emitter) => void emitter?.emit('timeout')),
    });
    for (const [event, listener] of this.listeners) socket.on(event, listener);
    socket._httpMessage = request;
    request.socket = socket;
    request.emit('socket', socket);
    publish('http.client.request.start', { request });
    flushOutput(request);
  }

  read(chunk) {
    this.parser?.feed(chunk);
    for (let part = this.parser?.next(); part; part = this.parser?.next()) {
      if (part.error) {
        this.parser = null;
        this.socket.destroy(Object.assign(part.error, { rawPacket: chunk }));
      } else if (part.head) {
        this.begin(part.head);
      } else if (!this.isInterim) {
        if (part.trailers) this.parser = null;
        applyPart(this.request.res, part);
      }
    }
  }

  begin(head) {
    const { request, socket } = this;
    const response = new IncomingMessage(socket);
    applyHead(response, head, request.joinDuplicateHeaders);
    Object.assign(response, { statusCode: head.status, statusMessage: head.reason, upgrade: head.status === 101 });
    if (response.upgrade || request.method === 'CONNECT') return this.handOver(response);

    this.isInterim = head.status < 200;
    if (this.isInterim) {
      if (head.status === 100) request.emit('continue');
      const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } =
        response;
      request.emit('information', {
        statusCode,
        statusMessage,
        httpVersion,
        httpVersionMajor,
        httpVersionMinor,
        headers,
        rawHeaders,
      });
      return;
    }
    if (request.method === 'HEAD') this.parser.skipBody();
    request.shouldKeepAlive &&= head.keepAlive;
    publish('http.client.response.finish', { request, response });
    request.res = response;
    response.req = request;
    response.on('end', () => this.onResponseRead());
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  /** Leaves the socket to a listener of 'upgrade' or 'connect'. */
  handOver(response) {
    const { request, socket, parser } = this;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    this.parser = null;
    request.res = response;
    applyPart(response, { trailers: [] });
    if (request.listenerCount(event) === 0) return socket.destroy();
    this.letGo();
    socket.emit('agentRemove');
    socket.readableFlowing = null;
    request.emit(event, response, socket, parser.rest());
    emitClose(request);
  }

  onResponseRead() {
    const { request, socket } = this;
    if (!request.shouldKeepAlive) return socket.destroySoon ? socket.destroySoon() : socket.end();
    if (!request.writableFinished) return request.once('finish', () => this.onResponseRead());
    if (socket.destroyed) return;
    this.letGo();
    request.destroyed = true;
    request.res.socket = null;
    process.nextTick(() => {
      emitClose(request);
      socket.emit('free');
    });
  }

  letGo() {
    for (const [event, listener] of this.listeners) this.socket.off(event, listener);
    this.socket._httpMessage = null;
  }

  fail(error) {
    this.hasFailed = true;
    emitError(this.request, error);
  }

  onClose() {
    const { request } = this;
    request.destroyed = true;
    if (request.res?.complete === false) request.res.destroy(resetError('aborted'));
    else if (!request.res && !this.hasFailed) this.fail(resetError('socket hang up'));
    emitClose(request);
  }
}

const kError = Symbol('error');

inherit(ClientRequest, OutgoingMessage, {
  _implicitHeader() {
    refuseIfSent(this, 'render');
    storeHead(this, `${this.method} ${this.path} HTTP/1.1`, fieldsOf(this));
  },

  /** Called by the agent. */
  onSocket(socket, failure) {
    process.nextTick(() => {
      if (!failure && !this.destroyed) return new Exchange(this, socket);
      socket?.destroy();
      const error = failure ?? this[kError] ?? (this.aborted ? null : resetError('socket hang up'));
      if (error) emitError(this, error);
      emitClose(this);
    });
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kError] = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },

  abort() {
    if (!this.aborted) process.nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },

  // See net.Socket.
  setNoDelay() {},
  setSocketKeepAlive() {},
});

module.exports = { ClientRequest, readArguments };
