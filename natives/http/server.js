const { Server: NetServer } = require('net');
const { clearInterval, setInterval } = require('timers');
const { inherit } = require('internal/classes');
const { outOfRange } = require('internal/errors');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('internal/validators');
const { Connection, kConnections, kOptions } = require('./connection');
const { kUniqueHeaders, toUniqueHeaders } = require('./headers');
const { adoptParserOptions } = require('./incoming');
const { ServerResponse } = require('./response');
const STATUS_CODES = require('./status_codes');

const kConnectionsCheckingInterval = Symbol('http.server.connectionsCheckingInterval');

function Server(options, listener) {
  if (!(this instanceof Server)) return new Server(options, listener);
  if (typeof options === 'function') [options, listener] = [{}, options];
  options ??= {};
  validateObject(options, 'options');
  adoptOptions(this, options);
  NetServer.call(this, { noDelay: true, ...options, allowHalfOpen: true, pauseOnConnect: false });
  this.httpAllowHalfOpen = false;
  this.timeout = 0;
  this.maxHeadersCount = null;
  this.maxRequestsPerSocket = 0;
  this[kOptions] = options;
  this[kConnections] = new Set();
  this[kUniqueHeaders] = toUniqueHeaders(options.uniqueHeaders);
  if (listener) this.on('request', listener);
  this.on('connection', _connectionListener).on('listening', watchConnections);
}

function adoptOptions(server, options) {
  const adopt = (name, fallback, validate = validateInteger) => {
    if (options[name] !== undefined)
      validate(options[name], validate === validateInteger ? name : `options.${name}`, 0);
    server[name] = options[name] ?? fallback;
  };
  adoptParserOptions(server, options);
  adopt('requestTimeout', 300_000);
  adopt('headersTimeout', Math.min(60_000, server.requestTimeout));
  if (server.requestTimeout > 0 && server.headersTimeout > server.requestTimeout) {
    throw outOfRange('headersTimeout', '<= requestTimeout', server.headersTimeout);
  }
  adopt('keepAliveTimeout', 5000);
  adopt('keepAliveTimeoutBuffer', 1000);
  adopt('connectionsCheckingInterval', 30_000);
  adopt('requireHostHeader', true, validateBoolean);
  adopt('rejectNonStandardBodyWrites', false, validateBoolean);
  adopt('shouldUpgradeCallback', () => server.listenerCount('upgrade') > 0, validateFunction);
}

function watchConnections() {
  clearInterval(this[kConnectionsCheckingInterval]);
  this[kConnectionsCheckingInterval] = setInterval(() => {
    for (const connection of this[kConnections]) connection.checkTime();
  }, this.connectionsCheckingInterval).unref();
}

function _connectionListener(socket) {
  new Connection(this, socket);
}

inherit(Server, NetServer, {
  close(callback) {
    this.closeIdleConnections();
    clearInterval(this[kConnectionsCheckingInterval]);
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

  [NetServer.captureRejectionSymbol](error, event, ...args) {
    const [, response] = args;
    if (event !== 'request')
      return NetServer.prototype[NetServer.captureRejectionSymbol].call(this, error, event, ...args);
    if (response.headersSent) return response.destroy();
    for (const name of response.getHeaderNames()) response.removeHeader(name);
    response.statusCode = 500;
    response.end(STATUS_CODES[500]);
  },

  setTimeout(delay, callback) {
    this.timeout = delay;
    return callback ? this.on('timeout', callback) : this;
  },
});

module.exports = { STATUS_CODES, Server, ServerResponse, _connectionListener, kConnectionsCheckingInterval };
