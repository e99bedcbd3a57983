// A sandbox knows its own names and has no name server.

const { refuse } = require('internal/classes');
const { validateFunction, validateOneOf, validateString } = require('internal/validators');
const { later, startTiming, unreachable } = require('./arguments');
const binding = require('./binding');

const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];
let defaultOrder = 'verbatim';

function lookup(host, options, callback) {
  if (typeof options === 'function') [options, callback] = [{}, options];
  validateString(host, 'hostname');
  validateFunction(callback, 'callback');
  const {
    family: asked,
    all,
    hints = 0,
    order = defaultOrder,
  } = typeof options === 'number' ? { family: options } : (options ?? {});
  const family = { IPv4: 4, IPv6: 6 }[asked] ?? asked;
  const literal = binding.isIP(host);
  const found = literal
    ? [{ address: host, family: literal }]
    : binding.lookup(host).filter((each) => !family || each.family === family);
  if (order === 'ipv6first') found.reverse();
  const endTiming = literal || found.length === 0 ? undefined : startTiming('dns', 'lookup');
  (literal ? process.nextTick : later)(() => {
    const addresses = all ? found : found.map(({ address }) => address);
    endTiming?.({ hostname: host, family: family ?? 0, hints, verbatim: order === 'verbatim', order, addresses });
    if (found.length === 0) callback(unreachable('ENOTFOUND', 'getaddrinfo', host));
    else if (all) callback(null, found);
    else callback(null, found[0].address, found[0].family);
  });
}

function lookupPromise(host, options) {
  return new Promise((resolve, reject) => {
    lookup(host, options, (error, address, family) => {
      if (error) reject(error);
      else resolve(family ? { address, family } : address);
    });
  });
}

lookup[Symbol.for('nodejs.util.promisify.custom')] = lookupPromise;

const common = {
  EOF: 'EOF',
  getServers: () => [],
  getDefaultResultOrder: () => defaultOrder,
  setDefaultResultOrder(order) {
    validateOneOf(order, 'dnsOrder', ORDERS);
    defaultOrder = order;
  },
};

const CODES = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT FILE
  NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED`;
for (const code of CODES.split(/\s+/)) common[code] = `E${code}`;

module.exports = {
  lookup,
  ADDRCONFIG: 32,
  ALL: 16,
  V4MAPPED: 8,
  ...common,
  promises: { lookup: lookupPromise, ...common },
};

const queries = ['', ...'4 6 Any Caa Cname Mx Naptr Ns Ptr Soa Srv Tlsa Txt'.split(' ')].map(
  (type) => `resolve${type}`,
);
for (const api of [module.exports, module.exports.promises]) {
  refuse(api, 'dns', 'a sandbox has no name server', `Resolver lookupService reverse setServers ${queries.join(' ')}`);
}
