// The `stream` module. Only its classes are loaded with it; each function loads its own file.

const { Buffer } = require('buffer');
const Stream = require('./base');
const { toBuffer } = require('./chunks');
const { PassThrough, Transform } = require('./transform');
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = require('./water_marks');

Object.assign(Stream, {
  isDestroyed: (stream) => require('./status').isDestroyed(stream),
  isDisturbed: (stream) => require('./status').isDisturbed(stream),
  isErrored: (stream) => require('./status').isErrored(stream),
  isReadable: (stream) => require('./status').isReadable(stream),
  isWritable: (stream) => require('./status').isWritable(stream),
  Readable: require('./readable'),
  Writable: require('./writable'),
  Duplex: require('./duplex'),
  Transform,
  PassThrough,
  duplexPair: (options) => require('./duplex_pair')(options),
  pipeline: (...streams) => require('./pipeline').pipeline(streams),
  addAbortSignal: (signal, stream) => require('./abort').addAbortSignal(signal, stream),
  finished: (...args) => require('./finished').finished(...args),
  destroy: (stream, error) => require('./destroy_any')(stream, error),
  compose: (...streams) => require('./compose')(streams),
  setDefaultHighWaterMark,
  getDefaultHighWaterMark,
  Stream,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (value) => Buffer.isBuffer(value) || value instanceof Uint8Array,
  _uint8ArrayToBuffer: toBuffer,
});

Object.defineProperty(Stream, 'promises', { configurable: true, enumerable: true, get: () => require('./promises') });

for (const name of ['pipeline', 'finished']) {
  const get = () => Stream.promises[name];
  Object.defineProperty(Stream[name], Symbol.for('nodejs.util.promisify.custom'), { enumerable: true, get });
}

module.exports = Stream;
