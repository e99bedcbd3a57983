const { Buffer } = require('buffer');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateObject, validateUint32 } = require('internal/validators');
const binding = require('./binding');
const { checkHash, encode, inheritTransformLazily, isShake, nativeError, toData } = require('./common');

const kHandle = Symbol('kHandle');
const kState = Symbol('kState');

function handleOf(hash) {
  if (!hash[kHandle]) throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return hash[kHandle];
}

const digestOf = (hash) => binding.digest(handleOf(hash), hash[kState]?.size);

function Hash(algorithm, options) {
  if (!new.target) return new Hash(algorithm, options);
  const isCopy = Boolean(algorithm?.[kHandle]);
  const name = isCopy ? algorithm[kState].name : algorithm;
  const usualSize = checkHash(name, 'algorithm', () => new Error('Digest method not supported'));
  const { outputLength: size = usualSize } = options ?? {};
  validateUint32(size, 'options.outputLength');
  if (size !== usualSize && !isShake(name)) {
    throw nativeError(
      Error,
      'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH',
      'error:030000B2:digital envelope routines::not XOF or invalid length',
    );
  }
  this._options = options;
  this[kState] = { name, size };
  this[kHandle] = isCopy ? binding.copyHash(algorithm[kHandle]) : binding.newHash(algorithm);
}

function Hmac(algorithm, key, options) {
  if (!new.target) return new Hmac(algorithm, key, options);
  checkHash(algorithm, 'hmac');
  this._options = options;
  this[kHandle] = binding.newHash(algorithm, require('./keys').toKeyBytes(key, 'key', options?.encoding));
}

const shared = {
  update(data, encoding) {
    binding.update(handleOf(this), toData(data, encoding));
    return this;
  },

  digest(encoding) {
    const bytes = digestOf(this);
    this[kHandle] = null;
    return encode(bytes, encoding);
  },

  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },

  _flush(callback) {
    callback(null, digestOf(this));
  },
};

Object.assign(Hash.prototype, shared, {
  copy(options) {
    handleOf(this);
    return new Hash(this, options);
  },
});

Object.assign(Hmac.prototype, shared, {
  digest(encoding) {
    return this[kHandle] ? shared.digest.call(this, encoding) : encode(Buffer.alloc(0), encoding);
  },
});

inheritTransformLazily(Hash);
inheritTransformLazily(Hmac);

function hash(algorithm, input, options = 'hex') {
  if (typeof options !== 'string') validateObject(options, 'options');
  const encoding = typeof options === 'string' ? options : (options.outputEncoding ?? 'hex');
  if (encoding !== 'buffer' && !Buffer.isEncoding(encoding)) throw invalidArgValue('outputEncoding', encoding);
  const { outputLength } = options;
  if (outputLength >= 0 && !isShake(algorithm) && ![0, outputLength].includes(binding.digestSize(algorithm))) {
    throw new Error(`Output length ${outputLength} is invalid for ${algorithm}, which does not support XOF`);
  }
  return new Hash(algorithm, options).update(input).digest(encoding);
}

/** The class as programs get it, which warns the first time that they construct it. */
function deprecated(Class, code) {
  let hasWarned = false;
  function Deprecated(...args) {
    if (!hasWarned) process.emitWarning(`crypto.${Class.name} constructor is deprecated.`, 'DeprecationWarning', code);
    hasWarned = true;
    return new.target ? Reflect.construct(Class, args, new.target) : Class.apply(this, args);
  }
  return Object.defineProperties(Deprecated, { name: { value: Class.name }, prototype: { value: Class.prototype } });
}

module.exports = {
  Hash: deprecated(Hash, 'DEP0179'),
  Hmac: deprecated(Hmac, 'DEP0181'),
  hash,
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  getHashes: binding.hashNames,
};
