const { Buffer } = require('buffer');
const Stream = require('stream');
const { codedError, invalidArgType } = require('internal/errors');
const { inherit } = require('internal/classes');
const {
  headerMethods,
  kFields,
  kUniqueHeaders,
  toLines,
  toPairs,
  validateHeaderName,
  validateHeaderValue,
} = require('./headers');

const kState = Symbol('state');

/** What ServerResponse and ClientRequest share. Output waits in outputData until there is a socket. */
function OutgoingMessage(options) {
  Stream.call(this);
  this.outputData = [];
  this.outputSize = 0;
  this.writable = true;
  this.destroyed = false;
  this.finished = false;
  this.chunkedEncoding = false;
  this.shouldKeepAlive = true;
  this.maxRequestsOnConnectionReached = false;
  this.useChunkedEncodingByDefault = true;
  this.sendDate = false;
  this.strictContentLength = false;
  this.socket = null;
  this._last = false;
  this._hasBody = true;
  this._header = null;
  this._headerSent = false;
  this._contentLength = null;
  this._trailer = '';
  this._removedHeaders = [];
  this._keepAliveTimeout = 0;
  this._closed = false;
  this[kFields] = new Map();
  this[kState] = { corked: 0, needsDrain: false, flushed: false, error: null, bodySize: 0, options };
}

function writeRaw(message, data, encoding, callback) {
  const { socket } = message;
  if (socket?.destroyed) return false;
  if (socket?.writable && message.outputData.length === 0) return socket.write(data, encoding, callback);
  message.outputData.push({ data, encoding, callback });
  message.outputSize += data.length;
  return message.outputSize < message.writableHighWaterMark;
}

/** Writes what has waited for the socket. */
function flushOutput(message) {
  const { socket, outputData } = message;
  if (!socket?.writable || outputData.length === 0) return;
  message.outputData = [];
  message.outputSize = 0;
  socket.cork();
  for (const { data, encoding, callback } of outputData) socket.write(data, encoding, callback);
  socket.uncork();
  if (!socket.writableNeedDrain) emitDrain(message);
}

function emitDrain(message) {
  if (!message[kState].needsDrain || message.finished) return;
  message[kState].needsDrain = false;
  message.emit('drain');
}

function emitClose(message) {
  if (message._closed) return;
  message._closed = true;
  message.destroyed = true;
  message.emit('close');
}

function send(message, data, encoding, callback) {
  if (!message._headerSent && message._header !== null) {
    message._headerSent = true;
    const isSameEncoding = typeof data === 'string' && (!encoding || encoding === 'utf8' || encoding === 'latin1');
    // As in Node, the head then takes the body's encoding, except for a file name.
    if (isSameEncoding && !message._hasFileName) return writeRaw(message, message._header + data, encoding, callback);
    writeRaw(message, message._header, 'latin1');
  }
  return writeRaw(message, data, encoding, callback);
}

function failLater(message, callback, error) {
  process.nextTick(() => {
    callback?.(error);
    if (!message.destroyed) message.emit('error', error);
  });
  return false;
}

function checkLength(message, size, isLast) {
  const { strictContentLength, _contentLength: expected, _hasBody, chunkedEncoding } = message;
  if (!strictContentLength || expected === null || !_hasBody || chunkedEncoding) return;
  const total = message[kState].bodySize + size;
  if (isLast ? total !== expected : total > expected) {
    const text = `Response body's content-length of ${total} byte(s) does not match the content-length of ${expected} byte(s) set in header`;
    throw codedError(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', text);
  }
  message[kState].bodySize = total;
}

function writeBody(message, chunk, encoding, callback, isLast) {
  if (chunk === null) throw codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) {
    throw invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
  }
  if (message.finished)
    return failLater(message, callback, codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end'));
  if (message.destroyed) {
    return failLater(
      message,
      callback,
      codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed'),
    );
  }
  const size = Buffer.byteLength(chunk, encoding);
  if (!message._header) {
    if (isLast) message._contentLength = size;
    message._implicitHeader();
  }
  checkLength(message, size, isLast);
  if (!message._hasBody) {
    if (message[kState].options?.rejectNonStandardBodyWrites) {
      throw codedError(
        Error,
        'ERR_HTTP_BODY_NOT_ALLOWED',
        'Adding content for this request method or response status is not allowed.',
      );
    }
    if (callback) process.nextTick(callback);
    return true;
  }
  if (!message.chunkedEncoding || size === 0) return send(message, chunk, encoding, callback);
  send(message, `${size.toString(16)}\r\n`, 'latin1');
  send(message, chunk, encoding);
  return send(message, '\r\n', 'latin1', callback);
}

inherit(OutgoingMessage, Stream, {
  ...headerMethods,

  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const { socket } = this;
    if (socket && !socket.writableCorked) {
      socket.cork(); // so that the writes of one tick leave together
      process.nextTick(() => socket.uncork());
    }
    const accepted = writeBody(this, chunk, encoding, callback, false);
    this[kState].needsDrain ||= !accepted;
    return accepted;
  },

  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, callback] = [undefined, chunk];
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (this.finished) {
      if (chunk) writeBody(this, chunk, encoding, callback);
      else if (!this.writableFinished && callback) this.once('finish', callback);
      else callback?.(codedError(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'));
      return this;
    }
    const { socket } = this;
    socket?.cork();
    try {
      if (chunk) writeBody(this, chunk, encoding, undefined, true);
      if (!this._header) {
        this._contentLength = 0;
        this._implicitHeader();
      }
      if (!chunk) checkLength(this, 0, true);
      if (typeof callback === 'function') this.once('finish', callback);
      send(this, this.chunkedEncoding ? `0\r\n${this._trailer}\r\n` : '', 'latin1', (error) => {
        this[kState].flushed = !error;
        if (!error) this.emit('finish');
      });
    } finally {
      while (socket?.writableCorked) socket.uncork();
      this[kState].corked = 0;
    }
    this.finished = true;
    this.emit('prefinish');
    return this;
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    send(this, '', 'latin1');
  },

  _implicitHeader() {
    throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The _implicitHeader() method is not implemented');
  },

  addTrailers(headers) {
    this._trailer = toLines(
      toPairs(Array.isArray(headers) ? headers : Object.entries(headers), 'Trailer'),
      this[kUniqueHeaders],
    );
  },

  _send(data, encoding, callback) {
    return send(this, data, encoding, callback);
  },

  _writeRaw(data, encoding, callback) {
    return typeof encoding === 'function'
      ? writeRaw(this, data, undefined, encoding)
      : writeRaw(this, data, encoding, callback);
  },

  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },

  cork() {
    this[kState].corked++;
    this.socket?.cork();
  },

  uncork() {
    if (this[kState].corked > 0) this[kState].corked--;
    this.socket?.uncork();
  },

  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(delay);
    else this.once('socket', (socket) => socket.setTimeout(delay));
    return this;
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kState].error = error;
    if (this.socket) this.socket.destroy(error);
    else this.once('socket', (socket) => socket.destroy(error));
    return this;
  },

  pipe() {
    this.emit('error', codedError(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  },

  get connection() {
    return this.socket;
  },

  set connection(socket) {
    this.socket = socket;
  },

  get headersSent() {
    return Boolean(this._header);
  },

  get closed() {
    return this._closed;
  },

  get errored() {
    return this[kState].error;
  },

  get writableEnded() {
    return this.finished;
  },

  get writableFinished() {
    return this.finished && (this[kState].flushed || this.writableLength === 0);
  },

  get writableLength() {
    return this.outputSize + (this.socket?.writableLength ?? 0);
  },

  get writableHighWaterMark() {
    return (
      this.socket?.writableHighWaterMark ?? this[kState].options?.highWaterMark ?? Stream.getDefaultHighWaterMark(false)
    );
  },

  get writableCorked() {
    return this[kState].corked;
  },

  get writableNeedDrain() {
    return !this.destroyed && !this.finished && this[kState].needsDrain;
  },

  get writableObjectMode() {
    return false;
  },
});

module.exports = {
  OutgoingMessage,
  emitClose,
  emitDrain,
  flushOutput,
  validateHeaderName,
  validateHeaderValue,
  writeRaw,
};
