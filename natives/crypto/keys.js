const { Buffer } = require('buffer');
const { illegalConstructor, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateInteger, validateObject, validateOneOf, validateString } = require('internal/validators');
const { equal, fillRandom } = require('./binding');
const { deliver } = require('internal/timers/binding');
const { toBytes } = require('./common');

/** The bytes of each KeyObject and CryptoKey. */
const secrets = new WeakMap();

class KeyObject {
  constructor() {
    if (new.target === KeyObject) throw illegalConstructor();
  }

  static from(key) {
    if (!secrets.has(key) || key instanceof KeyObject) throw invalidArgType('key', 'CryptoKey', key);
    return new SecretKeyObject(secrets.get(key));
  }

  get type() {
    return 'secret';
  }

  equals(other) {
    if (!(other instanceof KeyObject)) throw invalidArgType('otherKeyObject', 'KeyObject', other);
    return equal(secrets.get(this), secrets.get(other));
  }

  get [Symbol.toStringTag]() {
    return 'KeyObject';
  }
}

class SecretKeyObject extends KeyObject {
  constructor(bytes) {
    super();
    secrets.set(this, Buffer.from(bytes));
  }

  get symmetricKeySize() {
    return secrets.get(this).length;
  }

  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    const bytes = secrets.get(this);
    return options.format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : Buffer.from(bytes);
  }
}

const toKeyBytes = (key, name, encoding) =>
  secrets.get(key) ?? toBytes(key, name, encoding, ['KeyObject', 'CryptoKey']);

const createSecretKey = (key, encoding) => new SecretKeyObject(toBytes(key, 'key', encoding));

function generateKeySync(type, options) {
  validateString(type, 'type');
  validateObject(options, 'options');
  if (type !== 'hmac' && type !== 'aes') throw invalidArgValue('type', type, 'must be a supported key type');
  if (type === 'aes') validateOneOf(options.length, 'options.length', [128, 192, 256]);
  else validateInteger(options.length, 'options.length', 8, 2 ** 31 - 1);
  return new SecretKeyObject(fillRandom(Buffer.alloc(options.length >> 3)));
}

function generateKey(type, options, callback) {
  const key = generateKeySync(type, options);
  deliver('KEYGENREQUEST', () => key, callback);
}

module.exports = { KeyObject, createSecretKey, generateKey, generateKeySync, secrets, toKeyBytes };
