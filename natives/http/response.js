const { codedError, invalidArgValue } = require('internal/errors');
const { validateObject } = require('internal/validators');
const { inherit } = require('internal/classes');
const { publish } = require('internal/net/arguments');
const { fieldsOf, refuseIfSent, storeHead, toLines, toPairs, validateText } = require('./headers');
const { OutgoingMessage, emitClose, flushOutput, writeRaw } = require('./outgoing');
const STATUS_CODES = require('./status_codes');

function ServerResponse(request, options) {
  OutgoingMessage.call(this, options);
  this.req = request;
  this.sendDate = true;
  this._hasBody = request.method !== 'HEAD';
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = /\bchunked\b/i.test(request.headers?.te);
    this.shouldKeepAlive = false;
  }
  publish('http.server.response.created', { request, response: this });
}

function closeResponse() {
  if (this._httpMessage) emitClose(this._httpMessage);
}

function writeInterim(response, status, headers, callback) {
  writeRaw(
    response,
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${toLines(toPairs(headers))}\r\n`,
    'latin1',
    callback,
  );
}

inherit(ServerResponse, OutgoingMessage, {
  statusCode: 200,
  statusMessage: undefined,

  writeHead(statusCode, reason, headers) {
    refuseIfSent(this, 'write');
    const status = statusCode | 0;
    if (status < 100 || status > 999) {
      const message = require('util').format('Invalid status code: %s', statusCode);
      throw codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', message);
    }
    if (typeof reason === 'string') this.statusMessage = reason;
    else headers ??= reason;
    this.statusMessage ||= STATUS_CODES[status] ?? 'unknown';
    this.statusCode = status;
    validateText(this.statusMessage, 'statusMessage');

    // As in Node, headers that are given only here are sent but not kept for getHeader.
    let pairs = toPairs(headers);
    if (fieldsOf(this).length > 0) {
      const replaced = new Set();
      for (const [name, value] of pairs) {
        this[replaced.has(name) ? 'appendHeader' : 'setHeader'](name, value);
        replaced.add(name);
      }
      pairs = fieldsOf(this);
    }
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    storeHead(this, `HTTP/1.1 ${status} ${this.statusMessage}`, pairs);
    return this;
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  writeContinue(callback) {
    writeInterim(this, 100, {}, callback);
  },

  writeProcessing(callback) {
    writeInterim(this, 102, {}, callback);
  },

  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = [link ?? []].flat();
    for (const each of links) {
      if (typeof each === 'string' && /^<[^>]*>(\s*;\s*[^;"\s]+(="[^;"]*")?)*$/.test(each)) continue;
      throw invalidArgValue(
        'hints',
        each,
        'must be an array or string of format "</styles.css>; rel=preload; as=style"',
      );
    }
    if (links.length > 0) writeInterim(this, 103, { Link: links.join(', '), ...others }, callback);
  },

  assignSocket(socket) {
    if (socket._httpMessage)
      throw codedError(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket');
    socket._httpMessage = this;
    socket.on('close', closeResponse);
    this.socket = socket;
    this.emit('socket', socket);
    flushOutput(this);
  },

  detachSocket(socket) {
    socket.off('close', closeResponse);
    socket._httpMessage = null;
    this.socket = null;
  },
});

ServerResponse.prototype.writeHeader = ServerResponse.prototype.writeHead;

module.exports = { ServerResponse };
