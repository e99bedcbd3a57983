// The Web Cryptography API, for the algorithms that use a secret key.

const { Buffer } = require('buffer');
const { codedError, illegalConstructor, unsupported } = require('internal/errors');
const { defineInterface, inspectAs, kInspect } = require('internal/events/interface');
const nodeCrypto = require('crypto');
const { afterIO } = require('internal/timers/binding');
const { viewOf } = require('./common');
const { secrets } = require('./keys');

const HASHES = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512'];
const CIPHERS = ['AES-CBC', 'AES-CTR', 'AES-GCM'];
const WRAPPERS = [...CIPHERS, 'AES-KW'];
const DERIVERS = ['HKDF', 'PBKDF2'];

function readAlgorithm(given, allowed) {
  const algorithm = typeof given === 'string' ? { name: given } : { ...given };
  const name = String(algorithm.name).toUpperCase();
  if (allowed.includes(name)) return { ...algorithm, name };
  if (/^(RSA|EC|ED\d|X\d|ML-|AES-OCB)/.test(name))
    throw unsupported(algorithm.name, 'SubtleCrypto has SHA, HMAC, AES, HKDF and PBKDF2');
  throw new DOMException('Unrecognized algorithm name', 'NotSupportedError');
}

const hashOf = (algorithm) => readAlgorithm(algorithm.hash, HASHES).name;

function bytesOf(value) {
  const message = 'Data is not an instance of ArrayBuffer, Buffer, TypedArray, or DataView.';
  if (!viewOf(value)) throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  return viewOf(value);
}

/** Settles in a later turn of the loop, as work on another thread does. */
function later(value) {
  const result = ArrayBuffer.isView(value) ? new Uint8Array(value).buffer : value;
  return new Promise((resolve) => afterIO('CRYPTOREQUEST', () => resolve(result)));
}

const descriptions = new WeakMap();

class CryptoKey {
  constructor() {
    throw illegalConstructor();
  }

  get type() {
    return 'secret';
  }

  get extractable() {
    return descriptions.get(this).extractable;
  }

  get algorithm() {
    return descriptions.get(this).algorithm;
  }

  get usages() {
    return descriptions.get(this).usages;
  }

  [kInspect](depth, options) {
    return inspectAs('CryptoKey', { type: this.type, ...descriptions.get(this) }, depth, options);
  }
}

function createKey(bytes, given, extractable, usages) {
  const { name, ...parameters } = readAlgorithm(given, ['HMAC', ...WRAPPERS, ...DERIVERS]);
  const algorithm = DERIVERS.includes(name) ? { name } : { name, length: bytes.length * 8 };
  if (name === 'HMAC') algorithm.hash = { name: hashOf(parameters) };
  if (WRAPPERS.includes(name) && ![16, 24, 32].includes(bytes.length))
    throw new DOMException('Invalid key length', 'DataError');
  if (usages.length === 0) throw new DOMException('Usages cannot be empty when creating a key.', 'SyntaxError');
  const key = Object.create(CryptoKey.prototype);
  descriptions.set(key, { extractable: Boolean(extractable), algorithm, usages: [...usages] });
  secrets.set(key, Buffer.from(bytes));
  return key;
}

/** The bits in a key of an algorithm. An HMAC key is by default one block of its hash. */
function keyLength(given) {
  const algorithm = readAlgorithm(given, ['HMAC', ...WRAPPERS]);
  return algorithm.length ?? (['SHA-1', 'SHA-256'].includes(hashOf(algorithm)) ? 512 : 1024);
}

function use(key, given, allowed, usage) {
  const algorithm = readAlgorithm(given, allowed);
  if (key.algorithm.name !== algorithm.name || !key.usages.includes(usage)) {
    throw new DOMException(`Unable to use this key to ${usage}`, 'InvalidAccessError');
  }
  return algorithm;
}

function mac(algorithm, key, data, usage) {
  use(key, algorithm, ['HMAC'], usage);
  return nodeCrypto.createHmac(key.algorithm.hash.name, key).update(bytesOf(data)).digest();
}

function derive(given, key, bits, usage) {
  const algorithm = use(key, given, DERIVERS, usage);
  if (bits == null || bits % 8 !== 0) throw new DOMException('length must be a multiple of 8', 'OperationError');
  const [hash, salt] = [hashOf(algorithm), bytesOf(algorithm.salt)];
  if (algorithm.name === 'HKDF') return viewOf(nodeCrypto.hkdfSync(hash, key, salt, bytesOf(algorithm.info), bits / 8));
  return nodeCrypto.pbkdf2Sync(secrets.get(key), salt, algorithm.iterations, bits / 8, hash);
}

function crypt(given, key, data, usage) {
  const {
    name,
    iv,
    counter,
    additionalData,
    tagLength = 128,
  } = use(key, given, usage.endsWith('Key') ? WRAPPERS : CIPHERS, usage);
  const decrypts = usage === 'decrypt' || usage === 'unwrapKey';
  const [input, vector] = [bytesOf(data), name === 'AES-KW' ? Buffer.alloc(8, 0xa6) : bytesOf(iv ?? counter)];
  const { length } = key.algorithm;
  const tagSize = name === 'AES-GCM' ? tagLength / 8 : 0;
  const end = decrypts ? input.length - tagSize : input.length;
  try {
    const create = decrypts ? nodeCrypto.createDecipheriv : nodeCrypto.createCipheriv;
    const cipher = create(name === 'AES-KW' ? `aes${length}-wrap` : name.replace('-', `-${length}-`), key, vector, {
      authTagLength: tagSize,
    });
    if (tagSize && additionalData) cipher.setAAD(bytesOf(additionalData));
    if (tagSize) cipher.setAuthTag?.(input.subarray(end));
    return Buffer.concat([
      cipher.update(input.subarray(0, end)),
      cipher.final(),
      (tagSize && cipher.getAuthTag?.()) || Buffer.alloc(0),
    ]);
  } catch (cause) {
    throw new DOMException('The operation failed for an operation-specific reason', { name: 'OperationError', cause });
  }
}

function checkFormat(format) {
  if (format !== 'raw' && format !== 'jwk')
    throw unsupported(`The key format ${format}`, 'SubtleCrypto has only secret keys');
}

class SubtleCrypto {
  constructor() {
    throw illegalConstructor();
  }

  async digest(algorithm, data) {
    return later(nodeCrypto.hash(readAlgorithm(algorithm, HASHES).name, bytesOf(data), 'buffer'));
  }

  async generateKey(algorithm, extractable, usages) {
    return later(createKey(nodeCrypto.randomBytes(keyLength(algorithm) / 8), algorithm, extractable, usages));
  }

  async importKey(format, data, algorithm, extractable, usages) {
    checkFormat(format);
    return createKey(
      format === 'jwk' ? Buffer.from(data.k ?? '', 'base64url') : bytesOf(data),
      algorithm,
      extractable,
      usages,
    );
  }

  async exportKey(format, key) {
    checkFormat(format);
    if (!key.extractable) throw new DOMException('key is not extractable', 'InvalidAccessException');
    if (format === 'raw') return new Uint8Array(secrets.get(key)).buffer;
    const { name, length, hash } = key.algorithm;
    const alg = hash ? hash.name.replace('SHA-', 'HS') : `A${length}${name.slice(4)}`;
    return { key_ops: key.usages, ext: true, alg, kty: 'oct', k: secrets.get(key).toString('base64url') };
  }

  async sign(algorithm, key, data) {
    return later(mac(algorithm, key, data, 'sign'));
  }

  async verify(algorithm, key, signature, data) {
    const [expected, given] = [mac(algorithm, key, data, 'verify'), bytesOf(signature)];
    return later(expected.length === given.length && nodeCrypto.timingSafeEqual(expected, given));
  }

  async encrypt(algorithm, key, data) {
    return later(crypt(algorithm, key, data, 'encrypt'));
  }

  async decrypt(algorithm, key, data) {
    return later(crypt(algorithm, key, data, 'decrypt'));
  }

  async deriveBits(algorithm, key, length) {
    return later(derive(algorithm, key, length, 'deriveBits'));
  }

  async deriveKey(algorithm, key, derivedAlgorithm, extractable, usages) {
    return later(
      createKey(
        derive(algorithm, key, keyLength(derivedAlgorithm), 'deriveKey'),
        derivedAlgorithm,
        extractable,
        usages,
      ),
    );
  }

  async wrapKey(format, key, wrappingKey, algorithm) {
    const exported = await subtle.exportKey(format, key);
    const text = format === 'jwk' && JSON.stringify(exported);
    const unit = wrappingKey.algorithm.name === 'AES-KW' ? 8 : 1;
    const data = text ? Buffer.from(text.padEnd(Math.ceil(text.length / unit) * unit)) : exported;
    return later(crypt(algorithm, wrappingKey, data, 'wrapKey'));
  }

  async unwrapKey(format, wrapped, unwrappingKey, algorithm, keyAlgorithm, extractable, usages) {
    const data = viewOf(await later(crypt(algorithm, unwrappingKey, wrapped, 'unwrapKey')));
    return subtle.importKey(format, format === 'jwk' ? JSON.parse(data) : data, keyAlgorithm, extractable, usages);
  }
}

const subtle = Object.create(SubtleCrypto.prototype);

class Crypto {
  constructor() {
    throw illegalConstructor();
  }

  get subtle() {
    return subtle;
  }

  getRandomValues(array) {
    if (!(this instanceof Crypto)) throw require('internal/errors').invalidThis('Crypto');
    return nodeCrypto.getRandomValues(array);
  }

  randomUUID() {
    return nodeCrypto.randomUUID();
  }
}

for (const Class of [Crypto, CryptoKey, SubtleCrypto]) defineInterface(Class);

module.exports = { Crypto, CryptoKey, SubtleCrypto, crypto: Object.create(Crypto.prototype) };
