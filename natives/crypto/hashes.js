const { Buffer } = require('buffer');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateObject, validateUint32 } = require('internal/validators');
const binding = require('./binding');
const { checkHash, encode, inheritTransformLazily, nativeError, toData } = require('./common');

const kHandle = Symbol('kHandle');

function handleOf(hash) {
  if (!hash[kHandle]) throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return hash[kHandle];
}

function Hash(algorithm, options) {
  if (!new.target) return new Hash(algorithm, options);
  const isCopy = Boolean(algorithm?.[kHandle]);
  const size = isCopy || checkHash(algorithm, 'algorithm', () => new Error('Digest method not supported'));
  if (options?.outputLength !== undefined) validateUint32(options.outputLength, 'options.outputLength');
  if (!isCopy && (options?.outputLength ?? size) !== size) {
    throw nativeError(
      Error,
      'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH',
      'error:030000B2:digital envelope routines::not XOF or invalid length',
    );
  }
  this._options = options;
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
    const bytes = binding.digest(handleOf(this));
    this[kHandle] = null;
    return encode(bytes, encoding);
  },

  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },

  _flush(callback) {
    callback(null, binding.digest(handleOf(this)));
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
  return new Hash(algorithm, options).update(input).digest(encoding);
}

module.exports = {
  Hash,
  Hmac,
  hash,
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  getHashes: binding.hashNames,
};
