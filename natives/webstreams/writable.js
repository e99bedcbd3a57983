const { kTransfer } = require('internal/clone');
const { illegalConstructor, invalidArgType } = require('internal/errors');
const status = require('internal/stream/status');
const { validateObject } = require('internal/validators');
const shared = require('./shared');
const { WritableCore, WriterCore } = require('./writable_core');

const { algorithmOf, coreFinder, createFace, defineFace, invalidState, kState, promising } = shared;

const coreOf = coreFinder(WritableCore, 'WritableStream', 'face');
const writerOf = coreFinder(WriterCore, 'WritableStreamDefaultWriter');
const controlledBy = coreFinder(WritableCore, 'WritableStreamDefaultController', 'controller');

function setUp(face, algorithms, strategy, starter) {
  const core = new WritableCore(algorithms, strategy);
  face[kState] = Object.assign(core, { face, controller: createFace(WritableStreamDefaultController, core) });
  core.start(starter);
  return core;
}

function unlocked(face) {
  const core = coreOf(face);
  if (core.writer) throw invalidState('WritableStream is locked');
  return core;
}

function close(core, refusal) {
  if (core.isClosing()) throw invalidState(refusal);
  return core.close();
}

class WritableStream {
  constructor(sink = {}, strategy = {}) {
    if (typeof sink !== 'function' && !Array.isArray(sink)) validateObject(sink, 'sink');
    const queuing = shared.readStrategy(strategy, 'strategy', 1);
    const { type } = sink;
    if (type !== undefined) throw shared.invalidRange('type', type);
    const [abort, close, write] = ['abort', 'close', 'write'].map((name) => algorithmOf(sink, 'sink', name));
    setUp(this, { abort, close, write }, queuing, shared.starterOf(sink, 'sink'));
  }

  get locked() {
    return coreOf(this).writer !== undefined;
  }

  abort(reason = undefined) {
    return promising(() => unlocked(this).abort(reason));
  }

  close() {
    return promising(() => close(unlocked(this), 'Failure closing WritableStream'));
  }

  getWriter() {
    coreOf(this);
    return new WritableStreamDefaultWriter(this);
  }

  get [status.kIsErrored]() {
    return coreOf(this).state === 'errored';
  }

  get [status.kIsWritable]() {
    return coreOf(this).state === 'writable';
  }

  get [status.kClosedPromise]() {
    return coreOf(this).closed;
  }

  [status.kErrorFunction](error) {
    coreOf(this).error(error);
  }

  [kTransfer]() {
    return require('./transfer').sendWritable(this);
  }
}

defineFace(WritableStream, (face) => ({ locked: face.locked, state: coreOf(face).state }));

function bound(face) {
  const writer = writerOf(face);
  if (!writer.stream) throw invalidState('Writer is not bound to a WritableStream');
  return writer;
}

class WritableStreamDefaultWriter {
  constructor(stream) {
    if (!(stream?.[kState] instanceof WritableCore)) throw invalidArgType('stream', 'WritableStream', stream);
    this[kState] = new WriterCore(stream[kState]);
  }

  get closed() {
    return promising(() => writerOf(this).closed.promise);
  }

  get desiredSize() {
    return bound(this).stream.desiredSize;
  }

  get ready() {
    return promising(() => writerOf(this).ready.promise);
  }

  abort(reason = undefined) {
    return promising(() => bound(this).stream.abort(reason));
  }

  close() {
    return promising(() => close(bound(this).stream, 'Failure to close WritableStream'));
  }

  releaseLock() {
    writerOf(this).release();
  }

  write(chunk = undefined) {
    return promising(() => bound(this).write(chunk));
  }
}

defineFace(WritableStreamDefaultWriter, (face) => {
  const { stream, closed, ready } = writerOf(face);
  return { stream: stream?.face, close: closed.promise, ready: ready.promise, desiredSize: stream?.desiredSize };
});

class WritableStreamDefaultController {
  constructor() {
    throw illegalConstructor();
  }

  get signal() {
    return controlledBy(this).abortController.signal;
  }

  error(reason = undefined) {
    controlledBy(this).error(reason);
  }
}

defineFace(WritableStreamDefaultController, (face) => ({ stream: controlledBy(face).face }));

/** Makes a stream for one of the standard's own algorithms, and returns its core. */
const createWritable = (algorithms, strategy, starter) =>
  setUp(Object.create(WritableStream.prototype), algorithms, strategy, starter);

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter, createWritable };
