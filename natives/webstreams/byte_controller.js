const { illegalConstructor, invalidArgValue } = require('internal/errors');
const { validateBuffer } = require('internal/validators');
const { ByteSource } = require('./byte_source');
const { coreFinder, createFace, defineFace, invalidState, kState } = require('./shared');

/** The open question of a byte source: what to put into the first destination. */
class RequestCore {
  constructor(source) {
    this.source = source;
    this.view = source.destinations[0].free();
    this.face = createFace(ReadableStreamBYOBRequest, this);
  }
}

const requestOf = coreFinder(RequestCore, 'ReadableStreamBYOBRequest');
const sourceOf = coreFinder(ByteSource, 'ReadableByteStreamController');

function checkUnshared(view, name) {
  if (view.buffer instanceof SharedArrayBuffer)
    throw invalidArgValue(name, view, 'must not be backed by a SharedArrayBuffer');
}

function checkAnswer(request, view) {
  if (!request.source) throw invalidState('This BYOB request has been invalidated');
  validateBuffer(view, 'view');
  checkUnshared(view, 'view');
  if (view.buffer.detached) throw invalidState('Viewed ArrayBuffer is detached');
}

class ReadableStreamBYOBRequest {
  constructor() {
    throw illegalConstructor();
  }

  get view() {
    return requestOf(this).view;
  }

  respond(bytesWritten) {
    const request = requestOf(this);
    checkAnswer(request, request.view);
    request.source.respond(Math.trunc(bytesWritten));
  }

  respondWithNewView(view) {
    const request = requestOf(this);
    checkAnswer(request, view);
    request.source.respondWithNewView(view);
  }
}

defineFace(ReadableStreamBYOBRequest, (face) => ({ view: face.view, controller: face[kState].source?.controller }));

function checkOpen(source) {
  if (source.closeRequested && source.stream.state === 'readable') throw invalidState('Controller is already closed');
  if (source.stream.state !== 'readable') throw invalidState('ReadableStream is already closed');
}

class ReadableByteStreamController {
  constructor() {
    throw illegalConstructor();
  }

  get byobRequest() {
    const source = sourceOf(this);
    if (source.destinations.length > 0) source.request ??= new RequestCore(source);
    return source.request?.face ?? null;
  }

  get desiredSize() {
    return sourceOf(this).desiredSize;
  }

  close() {
    const source = sourceOf(this);
    checkOpen(source);
    source.close();
  }

  enqueue(chunk) {
    const source = sourceOf(this);
    validateBuffer(chunk, 'buffer');
    checkUnshared(chunk, 'chunk');
    if (chunk.buffer.byteLength === 0 || chunk.byteLength === 0)
      throw invalidState('chunk ArrayBuffer is zero-length or detached');
    checkOpen(source);
    source.enqueue(chunk);
  }

  error(error = undefined) {
    sourceOf(this).error(error);
  }
}

defineFace(ReadableByteStreamController);

const createByteSource = (stream, ...rest) => new ByteSource(stream, ReadableByteStreamController, ...rest);

module.exports = { ReadableByteStreamController, ReadableStreamBYOBRequest, checkUnshared, createByteSource };
