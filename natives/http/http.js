const { defineLazy, refuse } = require('internal/classes');
const { validateInteger } = require('internal/validators');
const { METHODS, maxHeaderSize } = require('./binding');

Object.assign(exports, {
  METHODS,
  maxHeaderSize,
  createServer: (options, listener) => new exports.Server(options, listener),
  request: (...args) => new exports.ClientRequest(...args),
  get: (...args) => new exports.ClientRequest(...args).end(),
  // No parser is kept idle, which is within any limit.
  setMaxIdleHTTPParsers: (max) => validateInteger(max, 'max', 1),
});

const homes = {
  _connectionListener: './server',
  Agent: './agent',
  ClientRequest: './client',
  IncomingMessage: './incoming',
  OutgoingMessage: './outgoing',
  Server: './server',
  ServerResponse: './response',
  validateHeaderName: './headers',
  validateHeaderValue: './headers',
};
defineLazy(exports, Object.keys(homes), (name) => require(homes[name])[name]);
defineLazy(exports, ['STATUS_CODES'], () => require('./status_codes'));
defineLazy(exports, ['WebSocket', 'CloseEvent', 'MessageEvent'], (name) => globalThis[name]);
refuse(exports, 'http', 'a sandbox can reach no proxy', 'setGlobalProxyFromEnv');

Object.defineProperty(exports, 'globalAgent', {
  configurable: true,
  enumerable: true,
  get: () => require('./agent').globalAgent,
  set(agent) {
    require('./agent').globalAgent = agent;
  },
});
