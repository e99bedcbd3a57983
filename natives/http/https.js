// The browser does the encrypting, for the origins that the embedder allows. There are no servers.

const { unsupported } = require('internal/errors');
const { inherit } = require('internal/classes');
const { Agent: HttpAgent, GLOBAL_OPTIONS } = require('./agent');

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  HttpAgent.call(this, { defaultPort: 443, protocol: 'https:', ...options });
}

inherit(Agent, HttpAgent, {
  createConnection(options) {
    return require('net').createConnection({ ...options, secure: true });
  },
});

function request(...args) {
  const { ClientRequest, readArguments } = require('./client');
  const [options, callback] = readArguments(...args);
  return new ClientRequest({ ...options, _defaultAgent: module.exports.globalAgent }, callback);
}

function Server() {
  throw unsupported('https.Server', "a sandbox's network is unencrypted loopback; use http.createServer");
}

module.exports = {
  Agent,
  globalAgent: new Agent(GLOBAL_OPTIONS),
  Server,
  createServer: Server,
  get: (...args) => request(...args).end(),
  request,
};
