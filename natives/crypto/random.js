const { Buffer } = require('buffer');
const { codedError, invalidArgType, outOfRange } = require('internal/errors');
const { validateBoolean, validateNumber, validateObject } = require('internal/validators');
const { equal, fillRandom } = require('./binding');
const { deliver } = require('internal/timers/binding');
const { nativeError, viewOf } = require('./common');

const MAX_SIZE = 2 ** 31 - 1;
const MAX_RANGE = 2 ** 48 - 1;

function bytesOf(value, name) {
  const bytes = viewOf(value);
  if (bytes) return bytes;
  throw invalidArgType(name, ['ArrayBuffer', 'ArrayBufferView'], value);
}

function deliverOrReturn(value, callback) {
  return callback === undefined ? value : deliver('RANDOMBYTESREQUEST', () => value, callback);
}

function randomBytes(size, callback) {
  validateNumber(size, 'size', 0, MAX_SIZE);
  return deliverOrReturn(fillRandom(Buffer.alloc(Math.floor(size))), callback);
}

function randomFillSync(target, offset = 0, size = undefined) {
  const bytes = bytesOf(target, 'buf');
  const unit = target.BYTES_PER_ELEMENT ?? 1;
  validateNumber(offset, 'offset', 0, bytes.length / unit);
  if (size !== undefined) validateNumber(size, 'size', 0, MAX_SIZE);
  const end = size === undefined ? bytes.length : (offset + size) * unit;
  if (end > bytes.length) throw outOfRange('size + offset', `<= ${bytes.length}`, end);
  fillRandom(bytes.subarray(offset * unit, end));
  return target;
}

function randomFill(target, ...rest) {
  const callback = rest.pop();
  randomFillSync(target, ...rest);
  deliver('RANDOMBYTESREQUEST', () => target, callback);
}

function randomInt(...args) {
  const hasMin = args[1] !== undefined && typeof args[1] !== 'function';
  const [min, max, callback] = hasMin ? args : [0, ...args];
  for (const [name, value] of Object.entries({ min, max })) {
    if (!Number.isSafeInteger(value)) throw invalidArgType(name, 'a safe integer', value);
  }
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  const range = max - min;
  if (range > MAX_RANGE) throw outOfRange(hasMin ? 'max - min' : 'max', `<= ${MAX_RANGE}`, range);
  // Drawing again past the last whole multiple of the range keeps every result equally likely.
  let drawn;
  do drawn = fillRandom(Buffer.alloc(6)).readUIntBE(0, 6);
  while (drawn >= MAX_RANGE - (MAX_RANGE % range));
  const value = min + (drawn % range);
  if (callback === undefined) return value;
  process.nextTick(callback, undefined, value);
}

/** Writes 16 bytes as a UUID: RFC 9562, section 4. */
function toUuid(bytes, version, options = {}) {
  validateObject(options, 'options');
  if (options.disableEntropyCache !== undefined)
    validateBoolean(options.disableEntropyCache, 'options.disableEntropyCache');
  bytes[6] = (bytes[6] & 0x0f) | (version << 4);
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = bytes.toString('hex');
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}

function randomUUID(options) {
  return toUuid(randomBytes(16), 4, options);
}

function randomUUIDv7(options) {
  const bytes = randomBytes(16);
  bytes.writeUIntBE(Date.now(), 0, 6);
  return toUuid(bytes, 7, options);
}

function getRandomValues(array) {
  if (!/^(Big)?(Int|Uint)\d/.test(ArrayBuffer.isView(array) && array[Symbol.toStringTag])) {
    throw new DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
  }
  if (array.byteLength > 65536)
    throw new DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  return fillRandom(array);
}

function timingSafeEqual(first, second) {
  const [a, b] = [first, second].map((value, i) => {
    const message = `The "buf${i + 1}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
    if (!viewOf(value)) throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
    return viewOf(value);
  });
  if (a.length !== b.length) {
    throw nativeError(
      RangeError,
      'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
      'Input buffers must have the same byte length',
    );
  }
  return equal(a, b);
}

module.exports = {
  getRandomValues,
  randomBytes,
  randomFill,
  randomFillSync,
  randomInt,
  randomUUID,
  randomUUIDv7,
  timingSafeEqual,
};
