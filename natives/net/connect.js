// Takes a socket from connect() to its handle.

const { codedError, invalidArgType, missingArgs, systemError } = require('internal/errors');
const { validateFunction, validateNumber, validateString } = require('internal/validators');
const { isTooLong, later, startTiming, toPort, unreachable } = require('./arguments');
const binding = require('./binding');

const invalidAddress = (address) => codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${address}`);

function toTarget(options) {
  const { path, port, family, lookup, localAddress, localPort, secure } = options;
  if (port === undefined && path == null) throw missingArgs('options|port|path');
  if (path) {
    validateString(path, 'options.path');
    return { path };
  }
  const host = options.host || 'localhost';
  if (typeof host !== 'string') throw invalidArgType('options.host', 'string', host);
  if (localAddress && !binding.isIP(localAddress)) throw invalidAddress(localAddress);
  if (localPort) validateNumber(localPort, 'options.localPort');
  if (lookup != null) validateFunction(lookup, 'options.lookup');
  const from = localAddress || localPort ? { host: localAddress, port: localPort } : undefined;
  return { host, port: toPort(port, 'Port'), family: { IPv4: 4, IPv6: 6 }[family] ?? family, lookup, from, secure };
}

/** Calls back with the host's addresses. There are none for a host outside the sandbox. */
function findAddresses(socket, { host, family, lookup }, callback) {
  if (binding.isIP(host)) return callback(null, binding.lookup(host));
  const announce = (error, addresses) => {
    if (error) socket.emit('lookup', error, undefined, undefined, host);
    for (const each of addresses) socket.emit('lookup', null, each.address, each.family, host);
    callback(error, addresses);
  };
  if (!lookup) {
    const endTiming = startTiming('dns', 'lookup');
    return later(() => {
      const addresses = binding.lookup(host).filter((each) => !family || each.family === family);
      if (addresses.length > 0)
        endTiming?.({ hostname: host, family: family ?? 0, hints: 32, verbatim: true, order: 'verbatim', addresses });
      announce(null, addresses);
    });
  }
  lookup(host, { family, hints: 32, all: true }, (error, found, foundFamily) => {
    if (error) return process.nextTick(announce, error, []);
    const addresses = Array.isArray(found) ? found : [{ address: found, family: foundFamily }];
    const isValid = binding.isIP(addresses[0]?.address) > 0;
    process.nextTick(announce, isValid ? null : invalidAddress(addresses[0]?.address), isValid ? addresses : []);
  });
}

function unreachableHost({ host, port, secure }) {
  const origin = `${secure ? 'https' : 'http'}://${host}${port === (secure ? 443 : 80) ? '' : `:${port}`}`;
  return binding.isIP(host)
    ? unreachable('ENETUNREACH', 'connect', host, origin)
    : unreachable('ENOTFOUND', 'getaddrinfo', host, origin);
}

/** Returns a handle, or an error. */
function tryAddresses(socket, target, addresses) {
  const { port, from = {}, secure } = target;
  const errors = [];
  for (const { address, family } of secure ? [] : addresses) {
    if (socket.blockList?.check(address, `ipv${family}`)) {
      errors.push(codedError(Error, 'ERR_IP_BLOCKED', `IP(${address}) is blocked by net.BlockList`));
      continue;
    }
    socket.emit('connectionAttempt', address, port, family);
    const endTiming = startTiming('net', 'connect');
    const result = binding.connect({ host: address, port }, from);
    if (typeof result !== 'string') {
      endTiming?.({ host: address, port });
      return result;
    }
    errors.push(Object.assign(systemError(result, 'connect', `${address}:${port}`), { address, port }));
    socket.emit('connectionAttemptFailed', address, port, family, errors.at(-1));
  }
  // The embedder may allow the origin, even one on localhost.
  const isPlain = !target.lookup && !target.family && errors.every(({ code }) => code === 'ECONNREFUSED');
  const outside = isPlain || errors.length === 0 ? binding.connect(target) : '';
  if (typeof outside !== 'string') return outside;
  if (errors.length === 0) return unreachableHost(target);
  if (errors.length === 1) return errors[0];
  const error = Object.assign(new AggregateError(errors.reverse()), { code: errors[0].code });
  error.stack = error.stack.replace(/.*/, `AggregateError [${error.code}]: `);
  return error;
}

/** Calls settle with a handle or an error, if the socket still wants one. */
function connectTo(socket, target, isWanted, settle) {
  const { path } = target;
  const attempt = (connect) => later(() => isWanted() && settle(connect()));
  if (!path) {
    return findAddresses(socket, target, (error, addresses) =>
      attempt(() => error ?? tryAddresses(socket, target, addresses)),
    );
  }
  attempt(() => {
    const result = isTooLong(path) ? 'EINVAL' : binding.connect(target);
    if (typeof result !== 'string') return result;
    const detail = result === 'EINVAL' ? `${path} - Local (undefined:undefined)` : path;
    return Object.assign(systemError(result, 'connect', detail), { address: path });
  });
}

module.exports = { connectTo, toTarget };
