const { Buffer } = require('buffer');
const { addAbortSignal } = require('stream');
const { codedError, invalidArgType } = require('internal/errors');
const { validateString } = require('internal/validators');
const { inherit } = require('internal/classes');
const { publish, toDuration } = require('internal/net/arguments');
const { getContext, setContext } = require('internal/async_hooks/binding');
const agents = require('./agent');
const { maxHeaderSize, newParser } = require('./binding');
const {
  fieldsOf,
  kUniqueHeaders,
  refuseIfSent,
  storeHead,
  toPairs,
  toUniqueHeaders,
  validateHeaderName,
} = require('./headers');
const {
  IncomingMessage,
  adoptParserOptions,
  applyHead,
  applyPart,
  parseError,
  readParts,
  resetError,
} = require('./incoming');
const { OutgoingMessage, emitClose, emitDrain, flushOutput } = require('./outgoing');

/** The request's async context. Its socket may have been opened in another. */
const kContext = Symbol('context');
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
  const timeout = options.timeout === undefined ? undefined : toDuration(options.timeout, 'timeout');
  const defaultPort = options.defaultPort || agent?.defaultPort || 80;
  const port = options.port || defaultPort;

  Object.assign(this, { agent, host, protocol, method: method.toUpperCase() || 'GET', path: options.path || '/' });
  Object.assign(this, { res: null, aborted: false, reusedSocket: false, timeout, maxHeadersCount: null });
  adoptParserOptions(this, options);
  this[kContext] = getContext();
  this[kUniqueHeaders] = toUniqueHeaders(options.uniqueHeaders);
  this.useChunkedEncodingByDefault = !BODILESS_METHODS.includes(this.method);
  this.shouldKeepAlive = Boolean(agent) && (agent.keepAlive || Number.isFinite(agent.maxSockets));
  if (callback) this.once('response', callback);
  setInitialHeaders(
    this,
    options,
    `${host.includes(':') ? `[${host}]` : host}${+port === defaultPort ? '' : `:${port}`}`,
  );
  if (options.signal) addAbortSignal(options.signal, this);

  const target = { ...options, host, port, timeout, signal: undefined, encoding: undefined };
  if (agent) agent.addRequest(this, target);
  else connectWithoutAgent(this, { ...target, path: options.socketPath });
  publish('http.client.request.created', { request: this });
}

function setInitialHeaders(
  request,
  { headers, auth, setDefaultHeaders = true, setHost = setDefaultHeaders },
  authority,
) {
  if (!setDefaultHeaders) request._removedHeaders.push('connection', 'content-length', 'transfer-encoding');
  // A list is sent as it stands.
  if (Array.isArray(headers)) return storeRequestHead(request, toPairs(headers));
  for (const [name, value] of toPairs(headers)) request.setHeader(name, value);
  if (setHost && !request.hasHeader('host')) request.setHeader('Host', authority);
  if (auth && !request.hasHeader('authorization'))
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  if (request.hasHeader('expect')) request.flushHeaders();
}

function storeRequestHead(request, pairs) {
  storeHead(request, `${request.method} ${request.path} HTTP/1.1`, pairs);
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
  hasTimedOut = false;

  constructor(request, socket) {
    this.request = request;
    this.socket = socket;
    this.parser = newParser(true, request.maxHeaderSize || maxHeaderSize, request.insecureHTTPParser);
    this.listeners = Object.entries({
      data: (chunk) => this.read(chunk),
      end: () => {
        this.read(null);
        if (!request.res && !socket.destroyed) this.fail(resetError('socket hang up'));
        socket.destroy();
      },
      error: (error) => this.fail(error),
      close: () => this.onClose(),
      drain: () => emitDrain(request),
      timeout: () => this.onTimeout(),
    });
    for (const [event, listener] of this.listeners) socket.on(event, listener);
    socket._httpMessage = request;
    request.socket = socket;
    for (let corks = request.writableCorked; corks > 0; corks--) socket.cork();
    request.emit('socket', socket);
    publish('http.client.request.start', { request });
    flushOutput(request);
  }

  read(chunk) {
    this.parser?.feed(chunk);
    setContext(this.request[kContext]);
    readParts(this, (part) => {
      if (part.error) {
        this.parser = null;
        this.socket.destroy(parseError(part, chunk));
      } else if (part.head) {
        this.begin(part.head);
      } else if (!this.isInterim) {
        if (part.trailers) this.parser = null;
        applyPart(this.request.res, part);
      }
    });
  }

  begin(head) {
    const { request, socket } = this;
    const response = new IncomingMessage(socket);
    applyHead(response, head, request);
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
    socket.parser = null;
    socket.emit('agentRemove');
    socket.readableFlowing = null;
    request.emit(event, response, socket, parser.rest());
    emitClose(request);
  }

  onTimeout() {
    if (!this.hasTimedOut) this.request.emit('timeout');
    this.hasTimedOut = true;
    this.request.res?.emit('timeout');
  }

  onResponseRead() {
    const { request, socket } = this;
    if (!request.shouldKeepAlive) return socket.destroySoon ? socket.destroySoon() : socket.end();
    if (!request.writableFinished) return request.once('finish', () => this.onResponseRead());
    if (socket.destroyed) return;
    this.letGo();
    socket._httpMessage = request; // the agent reads the server's terms from it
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
    storeRequestHead(this, fieldsOf(this));
  },

  /** Called by the agent. */
  onSocket(socket, failure) {
    process.nextTick(() => {
      setContext(this[kContext]);
      if (!failure && !this.destroyed) return new Exchange(this, socket);
      if (failure || !this.agent || socket?.destroyed) socket?.destroy();
      else socket?.emit('free');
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

  setTimeout(delay, callback) {
    if (this.res?.readableEnded) return this;
    const duration = toDuration(delay, 'msecs');
    if (callback) this.once('timeout', callback);
    const apply = (socket) =>
      socket.connecting ? socket.once('connect', () => socket.setTimeout(duration)) : socket.setTimeout(duration);
    if (this.socket) apply(this.socket);
    else this.once('socket', apply);
    return this;
  },

  clearTimeout(callback) {
    this.setTimeout(0, callback);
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
