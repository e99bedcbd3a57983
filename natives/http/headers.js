// The headers of an outgoing message, and the head that they become.

const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateString } = require('internal/validators');
const { isToken } = require('./binding');
const { _checkInvalidHeaderChar: hasInvalidCharacter, chunkExpression } = require('./common');

/** Maps each lower-case name to [name, value]. */
const kFields = Symbol('kOutHeaders');
/** The lower-case names whose values go on one line. */
const kUniqueHeaders = Symbol('kUniqueHeaders');

const toUniqueHeaders = (names) => (Array.isArray(names) ? names.map((name) => name.toLowerCase()) : null);

function validateToken(text, label) {
  if (!isToken(text))
    throw codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${text}"]`);
}

function validateHeaderName(name, label = 'Header name') {
  validateToken(name, label);
}

function validateText(text, where) {
  if (hasInvalidCharacter(text)) throw codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${where}`);
}

function validateHeaderValue(name, value) {
  if (value === undefined) {
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  }
  validateText(value, `header content ["${name}"]`);
}

function refuseIfSent(message, verb) {
  if (message._header)
    throw codedError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
}

/** Turns an object, a list of pairs or a flat list of names and values into checked pairs. */
function toPairs(headers, kind = 'Header') {
  let pairs = Array.isArray(headers) ? headers : Object.entries(headers ?? {});
  if (pairs.length > 0 && !Array.isArray(pairs[0])) {
    if (pairs.length % 2 !== 0) throw invalidArgValue('headers', headers);
    pairs = Array.from({ length: pairs.length / 2 }, (_, i) => headers.slice(2 * i, 2 * i + 2));
  }
  for (const [name, value] of pairs) {
    validateHeaderName(name, `${kind} name`);
    if (kind === 'Header') validateHeaderValue(name, value);
    else validateText(value, `trailer content ["${name}"]`);
  }
  return pairs;
}

function toLines(pairs, unique) {
  let lines = '';
  for (const [name, value] of pairs) {
    if (!Array.isArray(value)) lines += `${name}: ${value}\r\n`;
    else if (name.toLowerCase() === 'cookie' || unique?.includes(name.toLowerCase()))
      lines += `${name}: ${value.join('; ')}\r\n`;
    else for (const each of value) lines += `${name}: ${each}\r\n`;
  }
  return lines;
}

const fieldsOf = (message) => [...message[kFields].values()];

function keyOf(name) {
  validateString(name, 'name');
  return name.toLowerCase();
}

const headerMethods = {
  setHeader(name, value) {
    refuseIfSent(this, 'set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this[kFields].set(name.toLowerCase(), [name, value]);
    return this;
  },

  setHeaders(headers) {
    refuseIfSent(this, 'set');
    if (Array.isArray(headers) || typeof headers?.get !== 'function')
      throw invalidArgType('headers', ['Headers', 'Map'], headers);
    for (const [name, value] of headers) {
      this.setHeader(name, (name === 'set-cookie' && headers.getSetCookie?.()) || value);
    }
    return this;
  },

  appendHeader(name, value) {
    refuseIfSent(this, 'append');
    validateHeaderValue(name, value);
    const field = this[kFields].get(keyOf(name));
    return field ? this.setHeader(field[0], [field[1], value].flat()) : this.setHeader(name, value);
  },

  removeHeader(name) {
    const key = keyOf(name);
    refuseIfSent(this, 'remove');
    if (key === 'date') this.sendDate = false;
    this._removedHeaders.push(key); // so that it is not added by default
    this[kFields].delete(key);
  },

  getHeader(name) {
    return this[kFields].get(keyOf(name))?.[1];
  },

  hasHeader(name) {
    return this[kFields].has(keyOf(name));
  },

  getHeaderNames() {
    return [...this[kFields].keys()];
  },

  getRawHeaderNames() {
    return fieldsOf(this).map(([name]) => name);
  },

  getHeaders() {
    const headers = { __proto__: null };
    for (const [key, [, value]] of this[kFields]) headers[key] = value;
    return headers;
  },
};

function connectionLines(message, given) {
  if (given.has('connection')) {
    message.shouldKeepAlive = !/\bclose\b/i.test(given.get('connection'));
    return '';
  }
  if (message._removedHeaders.includes('connection')) return '';
  message.shouldKeepAlive &&= Boolean(
    given.has('content-length') || message.useChunkedEncodingByDefault || message.agent,
  );
  if (!message.shouldKeepAlive || message.maxRequestsOnConnectionReached) return 'Connection: close\r\n';
  const timeout = message._keepAliveTimeout;
  const most = message._maxRequestsPerSocket > 0 ? `, max=${message._maxRequestsPerSocket}` : '';
  return `Connection: keep-alive\r\n${timeout && !given.has('keep-alive') ? `Keep-Alive: timeout=${Math.floor(timeout / 1000)}${most}\r\n` : ''}`;
}

function framingLines(message, given) {
  message.chunkedEncoding = message._hasBody && chunkExpression.test(given.get('transfer-encoding'));
  if (given.has('content-length') || given.has('transfer-encoding') || !message._hasBody) return '';
  const mayAdd = (name) => message.useChunkedEncodingByDefault && !message._removedHeaders.includes(name);
  if (mayAdd('content-length') && !given.has('trailer') && message._contentLength !== null) {
    return `Content-Length: ${message._contentLength}\r\n`;
  }
  message.chunkedEncoding = mayAdd('transfer-encoding');
  message._last = !message.chunkedEncoding && !message.agent; // closing is the only way left to end the body
  return message.chunkedEncoding ? 'Transfer-Encoding: chunked\r\n' : '';
}

/** Settles a message's head, adding the date and what says how the body and the connection end. */
function storeHead(message, startLine, pairs) {
  const given = new Map(pairs.map(([name, value]) => [name.toLowerCase(), value]));
  const date = message.sendDate && !given.has('date') ? `Date: ${new Date().toUTCString()}\r\n` : '';
  const added = connectionLines(message, given) + framingLines(message, given);
  if (given.has('trailer') && !message.chunkedEncoding) {
    throw codedError(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
  }
  if (given.has('content-disposition')) message._hasFileName = true;
  if (given.has('content-length')) message._contentLength = Number(given.get('content-length'));
  message._header = `${startLine}\r\n${toLines(pairs, message[kUniqueHeaders])}${date}${added}\r\n`;
  message._last ||= !message.shouldKeepAlive;
}

module.exports = {
  fieldsOf,
  headerMethods,
  kFields,
  kUniqueHeaders,
  toUniqueHeaders,
  refuseIfSent,
  storeHead,
  toLines,
  toPairs,
  validateHeaderName,
  validateHeaderValue,
  validateText,
};
