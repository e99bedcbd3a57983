const { defineLazy } = require('internal/classes');
const { validateBoolean, validateInt32 } = require('internal/validators');
const { normalizeArgs } = require('./arguments');
const binding = require('./binding');

function connect(...args) {
  const [options] = normalizeArgs(args);
  const socket = new exports.Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(...args);
}

// Connecting tries each address of a host at once, so these two are only remembered.
let autoSelectFamily = true;
let attemptTimeout = 250;

Object.assign(exports, {
  _normalizeArgs: normalizeArgs,
  connect,
  createConnection: connect,
  createServer: (options, listener) => new exports.Server(options, listener),
  isIP: (text) => binding.isIP(text),
  isIPv4: (text) => binding.isIP(text) === 4,
  isIPv6: (text) => binding.isIP(text) === 6,
  getDefaultAutoSelectFamily: () => autoSelectFamily,
  setDefaultAutoSelectFamily(value) {
    validateBoolean(value, 'value');
    autoSelectFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => attemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    validateInt32(value, 'value', 1);
    attemptTimeout = Math.max(value, 10);
  },
});

defineLazy(exports, ['Server'], () => require('./server').Server);
defineLazy(exports, ['Socket', 'Stream'], () => require('./socket').Socket);
defineLazy(exports, ['BlockList', 'SocketAddress'], (name) => require('./block_list')[name]);
