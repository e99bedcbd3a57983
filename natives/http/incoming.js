const { Readable } = require('stream');
const { inherit } = require('internal/classes');
const { validateBoolean, validateInteger } = require('internal/validators');

const kHeaders = Symbol('kHeaders');
const kTrailers = Symbol('kTrailers');
const kAbortController = Symbol('kAbortController');

/** Of these headers, a second one is dropped instead of being joined to the first. */
const SINGLE_VALUED = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

function joinFields(message, raw) {
  const fields = {};
  for (let i = 0; i < raw.length; i += 2) message._addHeaderLine(raw[i], raw[i + 1], fields);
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
  this._readableState.readingMore = true; // nothing is read ahead until the program reads
  this.socket = socket;
  this.httpVersionMajor = null;
  this.httpVersionMinor = null;
  this.httpVersion = null;
  this.complete = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.joinDuplicateHeaders = false;
  this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this.client = socket;
  this._consuming = false;
  this._dumped = false;
  this[kHeaders] = null;
  this[kTrailers] = null;
}

inherit(IncomingMessage, Readable, {
  get connection() {
    return this.socket;
  },

  set connection(socket) {
    this.socket = socket;
  },

  get headers() {
    this[kHeaders] ??= joinFields(this, this.rawHeaders ?? []);
    return this[kHeaders];
  },

  set headers(headers) {
    this[kHeaders] = headers;
  },

  get trailers() {
    this[kTrailers] ??= joinFields(this, this.rawTrailers ?? []);
    return this[kTrailers];
  },

  set trailers(trailers) {
    this[kTrailers] = trailers;
  },

  get signal() {
    if (!this[kAbortController]) {
      const controller = new AbortController();
      this[kAbortController] = controller;
      if (this.destroyed) controller.abort();
      else this.once('close', () => controller.abort());
    }
    return this[kAbortController].signal;
  },

  _addHeaderLine(field, value, fields) {
    const name = field.toLowerCase();
    if (!Object.hasOwn(fields, name)) fields[name] = name === 'set-cookie' ? [value] : value;
    else if (name === 'set-cookie') fields[name].push(value);
    else if (this.joinDuplicateHeaders || !SINGLE_VALUED.has(name))
      fields[name] += (name === 'cookie' ? '; ' : ', ') + value;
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
    if (!this._consuming) this._readableState.readingMore = false;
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
function applyHead(message, { major, minor, rawHeaders }, { joinDuplicateHeaders, maxHeadersCount }) {
  message.httpVersionMajor = major;
  message.httpVersionMinor = minor;
  message.httpVersion = `${major}.${minor}`;
  message.rawHeaders = rawHeaders;
  message.joinDuplicateHeaders = joinDuplicateHeaders;
  message[kHeaders] = joinFields(message, maxHeadersCount > 0 ? rawHeaders.slice(0, 2 * maxHeadersCount) : rawHeaders);
}

/** Checks the options on parsing, which a server and a request share, and copies them to it. */
function adoptParserOptions(owner, options) {
  for (const name of ['maxHeaderSize', 'insecureHTTPParser', 'joinDuplicateHeaders']) {
    owner[name] = options[name];
    if (options[name] === undefined) continue;
    if (name === 'maxHeaderSize') validateInteger(options[name], name, 0);
    else validateBoolean(options[name], `options.${name}`);
  }
}

/** Gives take each part that the reader's parser has. If a listener throws, the rest follow on the next tick. */
function readParts(reader, take) {
  for (let part = reader.parser?.next(); part; part = reader.parser?.next()) {
    let isTaken = false;
    try {
      take(part);
      isTaken = true;
    } finally {
      if (!isTaken) process.nextTick(readParts, reader, take);
    }
  }
}

function parseError({ error, code, reason, unparsed }, chunk) {
  const fields = {
    bytesParsed: Math.max(0, (chunk?.length ?? 0) - unparsed),
    code,
    reason: reason || 'Invalid EOF state',
  };
  return Object.assign(new Error(error), fields, chunk && { rawPacket: chunk });
}

/** Gives a message the parser's next piece of it: some of its body, or its end. */
function applyPart(message, { body, trailers }) {
  if (body) {
    if (!message._dumped && !message.push(body)) message.socket?.pause();
    return;
  }
  message.complete = true;
  message.rawTrailers = trailers;
  message[kTrailers] = null;
  message.push(null);
  message.socket?.resume();
}

const resetError = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

module.exports = { IncomingMessage, adoptParserOptions, applyHead, applyPart, parseError, readParts, resetError };
