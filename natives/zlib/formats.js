// Each format checks its options, and says how to open a handle and what its flush flags mean.

const { Buffer, kMaxLength } = require('buffer');
const { codedError, invalidArgType, outOfRange, unsupported } = require('internal/errors');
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

/** Returns options.params as 32-bit integers under their numbers, without those that -1 leaves unset. */
function readParams(options, highestKey, library) {
  const params = {};
  for (const [name, value] of Object.entries(options.params ?? {})) {
    const key = Number(name);
    if (!(key >= 0 && key <= highestKey) || key in params) {
      const code = `ERR_${library.toUpperCase()}_INVALID_PARAM`;
      throw codedError(RangeError, code, `${name} is not a valid ${library} parameter`);
    }
    if (typeof value !== 'number' && typeof value !== 'boolean')
      throw invalidArgType('options.params[key]', 'number', value);
    if (Number.isInteger(key) && (value | 0) !== -1) params[key] = value | 0;
  }
  return params;
}

const initializationFailed = (message) => codedError(Error, 'ERR_ZLIB_INITIALIZATION_FAILED', message);

/** The settings of a format of package extra. `request` is a codec.Request. */
const extraSettings = (options, flushes, request, dictionary) => ({
  ...readCommon(options, flushes),
  defaultFlush: flushes.indexOf(SYNC),
  isDecoder: request.class.endsWith('Decompress'),
  open: () => binding.openExtra(JSON.stringify(request), dictionary),
});

const brotliFormat = (name) => (options) => {
  const params = readParams(options, constants.BROTLI_PARAM_NDIRECT, 'Brotli');
  if (params[constants.BROTLI_PARAM_DISABLE_LITERAL_CONTEXT_MODELING] > 1)
    throw initializationFailed('Initialization failed');
  if (readDictionary(options)?.byteLength) throw unsupported('A Brotli dictionary', 'its Brotli library takes none');
  return extraSettings(options, [NONE, SYNC, FINISH, NONE], { class: name, params });
};

const ANY = [-Infinity, Infinity];

/** The bounds of each Zstandard parameter. Zero, which asks for the default, is always allowed. */
const zstdCompressBounds = {
  [constants.ZSTD_c_compressionLevel]: ANY,
  [constants.ZSTD_c_windowLog]: [10, 31],
  [constants.ZSTD_c_hashLog]: [6, 30],
  [constants.ZSTD_c_chainLog]: [6, 30],
  [constants.ZSTD_c_searchLog]: [1, 30],
  [constants.ZSTD_c_minMatch]: [3, 7],
  [constants.ZSTD_c_targetLength]: [0, 131072],
  [constants.ZSTD_c_strategy]: [constants.ZSTD_fast, constants.ZSTD_btultra2],
  [constants.ZSTD_c_enableLongDistanceMatching]: [0, 2],
  [constants.ZSTD_c_ldmHashLog]: [6, 30],
  [constants.ZSTD_c_ldmMinMatch]: [4, 4096],
  [constants.ZSTD_c_ldmBucketSizeLog]: [1, 8],
  [constants.ZSTD_c_ldmHashRateLog]: [0, 25],
  [constants.ZSTD_c_contentSizeFlag]: ANY,
  [constants.ZSTD_c_checksumFlag]: ANY,
  [constants.ZSTD_c_dictIDFlag]: ANY,
  [constants.ZSTD_c_nbWorkers]: ANY,
  [constants.ZSTD_c_jobSize]: ANY,
  [constants.ZSTD_c_overlapLog]: ANY,
};

function readPledgedSize({ pledgedSrcSize }) {
  if (typeof pledgedSrcSize !== 'number') return undefined;
  if (pledgedSrcSize <= -1) throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'pledgedSrcSize may not be negative');
  return Math.min(Math.trunc(pledgedSrcSize) || 0, Number.MAX_SAFE_INTEGER);
}

const zstdFormat = (name, bounds) => (options) => {
  const params = readParams(options, Math.max(...Object.keys(bounds)), 'zstd');
  for (const [key, value] of Object.entries(params)) {
    const isAllowed = key in bounds && (value === 0 || (value >= bounds[key][0] && value <= bounds[key][1]));
    if (!isAllowed) throw initializationFailed('Setting parameter failed');
  }
  const request = { class: name, params, pledgedSize: readPledgedSize(options) };
  const dictionary = ArrayBuffer.isView(options.dictionary) ? options.dictionary : undefined;
  return extraSettings(options, [NONE, SYNC, FINISH], request, dictionary);
};

const formats = {
  Deflate: deflateFormat('deflate', 'zlib'),
  Inflate: deflateFormat('inflate', 'zlib'),
  Gzip: deflateFormat('deflate', 'gzip'),
  Gunzip: deflateFormat('inflate', 'gzip'),
  DeflateRaw: deflateFormat('deflate', 'raw'),
  InflateRaw: deflateFormat('inflate', 'raw'),
  Unzip: deflateFormat('inflate', 'auto'),
  BrotliCompress: brotliFormat('BrotliCompress'),
  BrotliDecompress: brotliFormat('BrotliDecompress'),
  ZstdCompress: zstdFormat('ZstdCompress', zstdCompressBounds),
  ZstdDecompress: zstdFormat('ZstdDecompress', { [constants.ZSTD_d_windowLogMax]: [10, 31] }),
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
