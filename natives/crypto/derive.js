// Each function here checks its arguments, and returns the function that does the work.

const { codedError, outOfRange } = require('internal/errors');
const {
  validateInt32,
  validateInteger,
  validateObject,
  validateString,
  validateUint32,
} = require('internal/validators');
const binding = require('./binding');
const { deliver } = require('internal/timers/binding');
const { checkHash, nativeError, toBytes } = require('./common');
const { toKeyBytes } = require('./keys');

function pbkdf2(password, salt, iterations, keylen, digest) {
  checkHash(digest, 'digest');
  const inputs = [toBytes(password, 'password'), toBytes(salt, 'salt')];
  validateInt32(iterations, 'iterations', 1);
  validateInt32(keylen, 'keylen', 0);
  return () => binding.pbkdf2(digest, ...inputs, iterations, keylen);
}

function hkdf(digest, key, salt, info, length) {
  validateString(digest, 'digest');
  const inputs = [toKeyBytes(key, 'ikm'), toBytes(salt, 'salt'), toBytes(info, 'info')];
  validateInteger(length, 'length', 0);
  if (inputs[2].length > 1024) throw outOfRange('info', 'must not contain more than 1024 bytes', inputs[2].length);
  if (length > 255 * checkHash(digest, 'digest'))
    throw nativeError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  return () => new Uint8Array(binding.hkdf(digest, ...inputs, length)).buffer;
}

function readScryptOption(options, name, alias, fallback) {
  if (options[name] !== undefined && options[alias] !== undefined) {
    throw codedError(
      TypeError,
      'ERR_INCOMPATIBLE_OPTION_PAIR',
      `Option "${name}" cannot be used in combination with option "${alias}"`,
    );
  }
  const value = options[name] ?? options[alias] ?? 0;
  validateUint32(value, options[name] === undefined ? alias : name);
  return value || fallback;
}

function scrypt(password, salt, keylen, options = {}) {
  const inputs = [toBytes(password, 'password'), toBytes(salt, 'salt')];
  validateInt32(keylen, 'keylen', 0);
  if (options === null) validateObject(options, 'options');
  const N = readScryptOption(options, 'N', 'cost', 16384);
  const r = readScryptOption(options, 'r', 'blockSize', 8);
  const p = readScryptOption(options, 'p', 'parallelization', 1);
  if (options.maxmem !== undefined) validateInteger(options.maxmem, 'maxmem', 0);
  const needsTooMuch = 128 * r * (N + p + 2) > (options.maxmem || 32 << 20) || N >= 2 ** (16 * r) || p * r >= 2 ** 30;
  if (N < 2 || (N & (N - 1)) !== 0 || needsTooMuch) {
    const detail = needsTooMuch ? ': error:030000AC:digital envelope routines::memory limit exceeded' : '';
    throw nativeError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${detail}`);
  }
  return () => binding.scrypt(...inputs, N, r, p, keylen);
}

for (const prepare of [pbkdf2, hkdf, scrypt]) {
  exports[`${prepare.name}Sync`] = (...args) => prepare(...args)();
  exports[prepare.name] = (...args) => {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    deliver(`${prepare.name.toUpperCase()}REQUEST`, prepare(...args), callback);
  };
}
