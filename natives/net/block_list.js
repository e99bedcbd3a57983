const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateInteger, validateObject, validateOneOf, validateString } = require('internal/validators');
const { inspectAs, kInspect } = require('internal/events/interface');
const { toPort } = require('./arguments');
const { compareIPs, inSubnet, isIP } = require('./binding');

class SocketAddress {
  #fields;

  constructor(options = {}) {
    validateObject(options, 'options');
    const family = (options.family ?? 'ipv4').toLowerCase?.();
    if (family !== 'ipv4' && family !== 'ipv6') throw invalidArgValue('options.family', options.family);
    const { address = family === 'ipv4' ? '127.0.0.1' : '::', port = 0, flowlabel = 0 } = options;
    validateString(address, 'options.address');
    if (`ipv${isIP(address)}` !== family) throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
    this.#fields = { address, port: toPort(port, 'options.port'), family, flowlabel };
  }

  static isSocketAddress(value) {
    return typeof value === 'object' && value !== null && #fields in value;
  }

  static parse(input) {
    validateString(input, 'input');
    const url = URL.parse(`tcp://${input}`);
    const address = url?.hostname.replace(/^\[|\]$/g, '');
    return isIP(address)
      ? new SocketAddress({ address, port: url.port | 0, family: `ipv${isIP(address)}` })
      : undefined;
  }

  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  [kInspect](depth, options) {
    return inspectAs('SocketAddress', this.#fields, depth, options);
  }
}

function toAddress(value, name, family) {
  if (SocketAddress.isSocketAddress(value)) return value;
  validateString(value, name);
  validateString(family, 'family');
  validateOneOf(family.toLowerCase(), 'options.family', ['ipv4', 'ipv6']);
  return new SocketAddress({ address: value, family });
}

class BlockList {
  #rules = [];

  static isBlockList(value) {
    return typeof value === 'object' && value !== null && #rules in value;
  }

  #add(kind, { family, address }, rest, covers) {
    this.#rules.unshift({ text: `${kind}: IPv${family.at(-1)} ${address}${rest}`, covers });
  }

  addAddress(address, family = 'ipv4') {
    const blocked = toAddress(address, 'address', family);
    this.#add('Address', blocked, '', (ip) => compareIPs(ip, blocked.address) === 0);
  }

  addRange(start, end, family = 'ipv4') {
    const [low, high] = [toAddress(start, 'start', family), toAddress(end, 'end', family)];
    if (compareIPs(low.address, high.address) > 0) throw invalidArgValue('start', start, 'must come before end');
    this.#add(
      'Range',
      low,
      `-${high.address}`,
      (ip) => compareIPs(ip, low.address) >= 0 && compareIPs(ip, high.address) <= 0,
    );
  }

  addSubnet(network, prefix, family = 'ipv4') {
    const base = toAddress(network, 'network', family);
    validateInteger(prefix, 'prefix', 0, base.family === 'ipv4' ? 32 : 128);
    this.#add('Subnet', base, `/${prefix}`, (ip) => inSubnet(ip, base.address, prefix));
  }

  check(address, family = 'ipv4') {
    if (typeof address === 'string' && `ipv${isIP(address)}` !== family.toLowerCase?.()) return false;
    const ip = toAddress(address, 'address', family).address;
    return this.#rules.some((rule) => rule.covers(ip));
  }

  toJSON() {
    return this.rules;
  }

  fromJSON(given) {
    const rules = typeof given === 'string' ? JSON.parse(given) : given;
    if (!Array.isArray(rules) || rules.some((rule) => typeof rule !== 'string'))
      throw invalidArgType('data', ['string', 'string[]'], given);
    for (const rule of rules) {
      const [, kind, family, first, second] = /^(Address|Range|Subnet): (IPv[46]) ([^-/]+)[-/]?(.*)/.exec(rule) ?? [];
      if (kind === 'Address') this.addAddress(first, family);
      else if (kind) this[`add${kind}`](first, kind === 'Range' ? second : Number(second), family);
    }
  }

  [kInspect](depth, options) {
    return inspectAs('BlockList', { rules: this.rules }, depth, options);
  }

  get rules() {
    return this.#rules.map((rule) => rule.text);
  }
}

module.exports = { BlockList, SocketAddress };
