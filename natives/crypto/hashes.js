const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');
const binding = require('./binding');
const { checkHash, encode, inheritTransformLazily, toData } = require('./common');

const kHandle = Symbol('kHandle');

function handleOf(hash) {
  if (!hash[kHandle]) throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return hash[kHandle];
}

function Hash(algorithm, options) {
  if (!new.target) return new Hash(algorithm, options);
  const isCopy = Boolean(algorithm?.[kHandle]);
  if (!isCopy) checkHash(algorithm, 'algorithm', () => new Error('Digest method not supported'));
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
  const encoding = typeof options === 'string' ? options : (options.outputEncoding ?? 'hex');
  return new Hash(algorithm).update(input).digest(encoding);
}

module.exports = {
  Hash,
  Hmac,
  hash,
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  getHashes: binding.hashNames,
};
