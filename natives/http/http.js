const { defineLazy } = require('internal/classes');
const { METHODS, maxHeaderSize } = require('./binding');

Object.assign(exports, {
  METHODS,
  maxHeaderSize,
  createServer: (options, listener) => new exports.Server(options, listener),
  request: (...args) => new exports.ClientRequest(...args),
  get: (...args) => new exports.ClientRequest(...args).end(),
});

const homes = {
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

Object.defineProperty(exports, 'globalAgent', {
  configurable: true,
  enumerable: true,
  get: () => require('./agent').globalAgent,
  set(agent) {
    require('./agent').globalAgent = agent;
  },
});
