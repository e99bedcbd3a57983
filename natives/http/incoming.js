const { Readable } = require('stream');
const { inherit } = require('internal/classes');

/** Of these headers, a second one is dropped instead of being joined to the first. */
const SINGLE_VALUED = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

function joinFields(raw, joinsAll) {
  const fields = {};
  for (let i = 0; i < raw.length; i += 2) {
    const name = raw[i].toLowerCase();
    const value = raw[i + 1];
    if (!Object.hasOwn(fields, name)) fields[name] = name === 'set-cookie' ? [value] : value;
    else if (name === 'set-cookie') fields[name].push(value);
    else if (joinsAll || !SINGLE_VALUED.has(name)) fields[name] += (name === 'cookie' ? '; ' : ', ') + value;
  }
  return fields;
}

function listFields(raw) {
  const fields = { __proto__: null };
  for (let i = 0; i < raw.length; i += 2) {
    const name = raw[i].toLowerCase();
    fields[name] ??= [];
    fields[name].push(raw[i + 1]);
  }
  return fields;
}

function IncomingMessage(socket) {
  Readable.call(this, { highWaterMark: socket?.readableHighWaterMark });
  this.socket = socket;
  this.httpVersionMajor = null;
  this.httpVersionMinor = null;
  this.httpVersion = null;
  this.complete = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.headers = {};
  this.trailers = {};
  this.joinDuplicateHeaders = false;
  this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this._consuming = false;
  this._dumped = false;
}

inherit(IncomingMessage, Readable, {
  get connection() {
    return this.socket;
  },

  set connection(socket) {
    this.socket = socket;
  },

  get headersDistinct() {
    return listFields(this.rawHeaders);
  },

  get trailersDistinct() {
    return listFields(this.rawTrailers);
  },

  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(delay);
    return this;
  },

  _read() {
    this._consuming = true;
    if (!this.complete) this.socket?.resume?.();
  },

  _destroy(error, callback) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
      this.socket?.destroy?.(error);
    }
    // Programs that predate this error do not listen for it.
    process.nextTick(() => callback(this.listenerCount('error') > 0 ? error : null));
  },

  /** Throws the rest of the body away, so that the connection can be used again. */
  _dump() {
    this._dumped = true;
    this.removeAllListeners('data').resume();
  },
});

/** Fills a message in from the parser's head. */
function applyHead(message, { minor, rawHeaders }, joinDuplicateHeaders) {
  message.httpVersionMajor = 1;
  message.httpVersionMinor = minor;
  message.httpVersion = `1.${minor}`;
  message.rawHeaders = rawHeaders;
  message.headers = joinFields(rawHeaders, joinDuplicateHeaders);
}

/** Gives a message the parser's next piece of it: some of its body, or its end. */
function applyPart(message, { body, trailers }) {
  if (body) {
    if (!message._dumped && !message.push(body)) message.socket?.pause();
    return;
  }
  message.complete = true;
  message.rawTrailers = trailers;
  message.trailers = joinFields(trailers, false);
  message.push(null);
  message.socket?.resume();
}

const resetError = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

module.exports = { IncomingMessage, applyHead, applyPart, resetError };
