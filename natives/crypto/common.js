const { Buffer } = require('buffer');
const { invalidArgType, unsupported } = require('internal/errors');
const { validateString } = require('internal/validators');
const { digestSize } = require('./binding');

const isAnyArrayBuffer = (value) => value instanceof ArrayBuffer || value instanceof SharedArrayBuffer;

/** Returns a Buffer over the memory of a view or an ArrayBuffer, or undefined for anything else. */
function viewOf(value) {
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  return isAnyArrayBuffer(value) ? Buffer.from(value) : undefined;
}

function toBytes(value, name, encoding, alsoAccepted = []) {
  const bytes =
    typeof value === 'string' ? Buffer.from(value, encoding === 'buffer' ? 'utf8' : encoding) : viewOf(value);
  if (bytes) return bytes;
  throw invalidArgType(name, ['string', 'ArrayBuffer', 'Buffer', 'TypedArray', 'DataView', ...alsoAccepted], value);
}

/** Reads the argument of an update method. UTF-8 text is left for Go to encode. */
function toData(data, encoding) {
  if (typeof data === 'string')
    return Buffer.isEncoding(encoding) && encoding !== 'utf8' ? Buffer.from(data, encoding) : data;
  if (ArrayBuffer.isView(data)) return data;
  throw invalidArgType('data', ['string', 'Buffer', 'TypedArray', 'DataView'], data);
}

const encode = (bytes, encoding) => (Buffer.isEncoding(`${encoding}`) ? bytes.toString(`${encoding}`) : bytes);

/** An error that Node makes in C++, and so prints without its code. */
const nativeError = (Class, code, message) => Object.assign(new Class(message), { code });

const invalidDigest = (name) => nativeError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);

const isShake = (algorithm) => /^shake/i.test(algorithm);

/** Returns the size of a hash's digest, or throws if there is no such hash. Only a plain digest can be SHAKE's. */
function checkHash(algorithm, name, unknown = invalidDigest) {
  validateString(algorithm, name);
  const size = name !== 'algorithm' && isShake(algorithm) ? 0 : digestSize(algorithm);
  if (size > 0) return size;
  const isNodes = /^(rsa-)?(blake2|ripemd|rmd160|sm3|md5-sha1)/i.test(algorithm);
  throw isNodes ? unsupported(`The hash ${algorithm}`, 'crypto.getHashes() lists those that are') : unknown(algorithm);
}

/**
 * Makes a class a Transform. The streams are loaded, and the parent's constructor run, only when a
 * member of theirs is first asked for: most hashes and ciphers are never piped.
 */
function inheritTransformLazily(Class) {
  let Transform;
  const bridge = new Proxy(
    {},
    {
      get(plain, key, instance) {
        if (key in plain) return plain[key];
        Transform ??= require('stream').Transform;
        if (key !== '_readableState' && key !== '_writableState')
          return Reflect.get(Transform.prototype, key, instance);
        Transform.call(instance, instance._options);
        return instance[key];
      },
      getPrototypeOf: () => require('stream').Transform.prototype,
    },
  );
  Object.setPrototypeOf(Class.prototype, bridge);
}

module.exports = { checkHash, encode, inheritTransformLazily, isShake, nativeError, toBytes, toData, viewOf };
