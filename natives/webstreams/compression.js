const { codedError, invalidArgType } = require('internal/errors');
const { defineFace } = require('./shared');

// The factories of zlib for each format: [compressing, decompressing].
const FORMATS = {
  __proto__: null,
  deflate: ['createDeflate', 'createInflate'],
  'deflate-raw': ['createDeflateRaw', 'createInflateRaw'],
  gzip: ['createGzip', 'createGunzip'],
  brotli: ['createBrotliCompress', 'createBrotliDecompress'],
};

function factoriesOf(format, className) {
  if (`${format}` in FORMATS) return FORMATS[format];
  const problem = `1st argument value '${format}' is not a valid enum value of type CompressionFormat.`;
  throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', `Failed to construct '${className}': ${problem}`);
}

function checkChunk(chunk) {
  if ((chunk?.buffer ?? chunk) instanceof SharedArrayBuffer) {
    throw invalidArgType('chunk', ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], chunk);
  }
}

const toWebPair = (codec) => require('./from_node').fromDuplex(codec, undefined, checkChunk);

class CompressionStream {
  #pair;

  constructor(format) {
    const [factory] = factoriesOf(format, 'CompressionStream');
    this.#pair = toWebPair(require('zlib')[factory]());
  }

  get readable() {
    return this.#pair.readable;
  }

  get writable() {
    return this.#pair.writable;
  }
}

class DecompressionStream {
  #pair;

  constructor(format) {
    const [, factory] = factoriesOf(format, 'DecompressionStream');
    this.#pair = toWebPair(require('zlib')[factory]({ rejectGarbageAfterEnd: true }));
  }

  get readable() {
    return this.#pair.readable;
  }

  get writable() {
    return this.#pair.writable;
  }
}

module.exports = { CompressionStream, DecompressionStream };

for (const Class of Object.values(module.exports))
  defineFace(Class, ({ readable, writable }) => ({ readable, writable }));
