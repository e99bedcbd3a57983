const { ReadableByteStreamController, ReadableStreamBYOBRequest } = require('./byte_controller');
const { ReadableStream } = require('./readable');
const { ReadableStreamBYOBReader, ReadableStreamDefaultReader } = require('./readers');
const { ReadableStreamDefaultController } = require('./source');
const { TransformStream, TransformStreamDefaultController } = require('./transform');
const { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter } = require('./writable');

module.exports = {
  ReadableStream,
  ReadableStreamDefaultReader,
  ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest,
  ReadableByteStreamController,
  ReadableStreamDefaultController,
  TransformStream,
  TransformStreamDefaultController,
  WritableStream,
  WritableStreamDefaultWriter,
  WritableStreamDefaultController,
  ...require('./strategies'),
  ...require('./encoding'),
  ...require('./compression'),
};
