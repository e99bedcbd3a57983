// Each format checks its options, and says how to open a handle and what its flush flags mean.

const { Buffer, kMaxLength } = require('buffer');
const { codedError, invalidArgType, outOfRange } = require('internal/errors');
const { validateNumber } = require('internal/validators');
const binding = require('./binding');
const constants = require('./constants');

/** The flushes of package codec. */
const [NONE, SYNC, FULL, FINISH] = [0, 1, 2, 3];

function inRange(value, name, low, high, fallback) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  validateNumber(value, name);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value < low || value > high)
    throw outOfRange(name, high === Infinity ? `>= ${low}` : `>= ${low} and <= ${high}`, value);
  return value;
}

const readLevel = (value, name) =>
  inRange(value, name, constants.Z_MIN_LEVEL, constants.Z_MAX_LEVEL, constants.Z_DEFAULT_LEVEL);
const readStrategy = (value, name) => inRange(value, name, constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED, 0);

function readCommon(options, flushes) {
  const readFlush = (name, fallback) => inRange(options[name], `options.${name}`, 0, flushes.length - 1, fallback);
  return {
    flushes,
    rejectsJunk: options.rejectGarbageAfterEnd === true,
    chunkSize: inRange(
      options.chunkSize,
      'options.chunkSize',
      constants.Z_MIN_CHUNK,
      Infinity,
      constants.Z_DEFAULT_CHUNK,
    ),
    flush: readFlush('flush', 0),
    finishFlush: readFlush('finishFlush', flushes.indexOf(FINISH)),
    maxOutputLength: inRange(options.maxOutputLength, 'options.maxOutputLength', 1, kMaxLength, kMaxLength),
  };
}

function readDictionary({ dictionary }) {
  if (dictionary instanceof ArrayBuffer) return new Uint8Array(dictionary);
  if (dictionary === undefined || ArrayBuffer.isView(dictionary)) return dictionary;
  throw invalidArgType('options.dictionary', ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], dictionary);
}

const deflateFormat = (direction, framing) => (options) => {
  const takesWindowFromHeader = direction === 'inflate' && framing !== 'raw' && (options.windowBits ?? 0) === 0;
  if (!takesWindowFromHeader)
    inRange(options.windowBits, 'options.windowBits', framing === 'gzip' && direction === 'deflate' ? 9 : 8, 15);
  const level = readLevel(options.level, 'options.level');
  inRange(options.memLevel, 'options.memLevel', constants.Z_MIN_MEMLEVEL, constants.Z_MAX_MEMLEVEL);
  const strategy = readStrategy(options.strategy, 'options.strategy');
  const dictionary = readDictionary(options);
  const common = readCommon(options, [NONE, SYNC, SYNC, FULL, FINISH, SYNC]);
  const open = () => binding[direction](framing, dictionary, level);
  return { ...common, level, strategy, defaultFlush: constants.Z_FULL_FLUSH, isDecoder: direction === 'inflate', open };
};

const brotliFormat = (direction) => (options) => {
  const params = options.params ?? {};
  for (const [key, value] of Object.entries(params)) {
    if (!/^[0-8]$/.test(key))
      throw codedError(RangeError, 'ERR_BROTLI_INVALID_PARAM', `${key} is not a valid Brotli parameter`);
    if (typeof value !== 'number' && typeof value !== 'boolean')
      throw invalidArgType('options.params[key]', 'number', value);
  }
  if (params[constants.BROTLI_PARAM_DISABLE_LITERAL_CONTEXT_MODELING] > 1) {
    throw codedError(Error, 'ERR_ZLIB_INITIALIZATION_FAILED', 'Initialization failed');
  }
  const quality = params[constants.BROTLI_PARAM_QUALITY] ?? constants.BROTLI_DEFAULT_QUALITY;
  const open = () =>
    binding[direction](quality, params[constants.BROTLI_PARAM_LGWIN] ?? constants.BROTLI_DEFAULT_WINDOW);
  const common = readCommon(options, [NONE, SYNC, FINISH, NONE]);
  return {
    ...common,
    defaultFlush: constants.BROTLI_OPERATION_FLUSH,
    isDecoder: direction === 'brotliDecompress',
    open,
  };
};

const formats = {
  Deflate: deflateFormat('deflate', 'zlib'),
  Inflate: deflateFormat('inflate', 'zlib'),
  Gzip: deflateFormat('deflate', 'gzip'),
  Gunzip: deflateFormat('inflate', 'gzip'),
  DeflateRaw: deflateFormat('deflate', 'raw'),
  InflateRaw: deflateFormat('inflate', 'raw'),
  Unzip: deflateFormat('inflate', 'auto'),
  BrotliCompress: brotliFormat('brotliCompress'),
  BrotliDecompress: brotliFormat('brotliDecompress'),
};

/** Gives a handle the last of its input, and reports whether data that is cut short is then an error. */
function pushLast(handle, settings, input) {
  const flush = settings.flushes[settings.finishFlush];
  handle.push(input, settings.isDecoder ? FINISH : flush);
  return flush === FINISH;
}

/** Like handle.pull, but takes data that is cut short for its end unless it must be whole. */
function pull(handle, size, mustBeWhole) {
  try {
    return handle.pull(size);
  } catch (error) {
    if (error.code === 'Z_BUF_ERROR' && !mustBeWhole) return null;
    throw error;
  }
}

function readAll(handle, { chunkSize, maxOutputLength }, mustBeWhole) {
  const pieces = [];
  let length = 0;
  for (;;) {
    const piece = pull(handle, Math.max(chunkSize, length), mustBeWhole);
    if (!piece) return Buffer.concat(pieces, length);
    pieces.push(piece);
    length += piece.length;
    if (length > maxOutputLength) {
      throw codedError(
        RangeError,
        'ERR_BUFFER_TOO_LARGE',
        `Cannot create a Buffer larger than ${maxOutputLength} bytes`,
      );
    }
  }
}

module.exports = { formats, inRange, pull, pushLast, readAll, readLevel, readStrategy };
