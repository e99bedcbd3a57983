const { kTransfer } = require('internal/clone');
const { invalidArgType, invalidArgValue } = require('internal/errors');
const status = require('internal/stream/status');
const { validateAbortSignal, validateObject } = require('internal/validators');
const { ReadableCore } = require('./readable_core');
const { ReadableStreamBYOBReader, ReadableStreamDefaultReader } = require('./readers');
const shared = require('./shared');
const { DefaultSource } = require('./source');

const { algorithmOf, countOne, dictionary, doNothing, invalidState, kState, promising, readStrategy } = shared;

const coreOf = shared.coreFinder(ReadableCore, 'ReadableStream');

function attachCore(face) {
  face[kState] = Object.assign(new ReadableCore(), { face });
  return face[kState];
}

const createByteSource = (...args) => require('./byte_controller').createByteSource(...args);

function createSource(core, underlying, strategy) {
  const { type, autoAllocateChunkSize } = underlying;
  const isBytes = type !== undefined && `${type}` === 'bytes';
  const { size, highWaterMark } = readStrategy(strategy, 'strategy', isBytes ? 0 : 1);
  if (type !== undefined && !isBytes) throw invalidArgValue('source.type', type);
  const algorithms = {
    pull: algorithmOf(underlying, 'source', 'pull'),
    cancel: algorithmOf(underlying, 'source', 'cancel'),
  };
  if (!isBytes) return new DefaultSource(core, algorithms, { size, highWaterMark });

  if (size !== countOne) throw shared.invalidRange('strategy.size', size);
  if (autoAllocateChunkSize !== undefined && !(autoAllocateChunkSize >= 1)) {
    throw invalidArgValue('source.autoAllocateChunkSize', autoAllocateChunkSize);
  }
  return createByteSource(core, algorithms, highWaterMark, autoAllocateChunkSize);
}

/** Starts a pipe, or throws. */
function pipe(source, destination, options) {
  const sink = destination?.[kState];
  if (!(sink instanceof require('./writable_core').WritableCore)) {
    throw invalidArgType('transform.writable', 'WritableStream', destination);
  }
  const { preventAbort, preventCancel, preventClose, signal } = dictionary(options, 'options');
  validateAbortSignal(signal, 'options.signal');
  if (source.reader) throw invalidState('The ReadableStream is locked');
  if (sink.writer) throw invalidState('The WritableStream is locked');
  return require('./pipe')(source, sink, { preventAbort, preventCancel, preventClose, signal });
}

class ReadableStream {
  constructor(source = {}, strategy = {}) {
    if (typeof source !== 'function' && !Array.isArray(source)) validateObject(source, 'source');
    createSource(attachCore(this), source, strategy).start(shared.starterOf(source, 'source'));
  }

  get locked() {
    return coreOf(this).reader !== undefined;
  }

  static from(iterable) {
    return require('./iteration').fromIterable(iterable);
  }

  cancel(reason = undefined) {
    return promising(() => {
      if (coreOf(this).reader) throw invalidState('ReadableStream is locked');
      return coreOf(this).cancel(reason);
    });
  }

  getReader(options = {}) {
    coreOf(this);
    const { mode } = dictionary(options, 'options');
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    if (`${mode}` !== 'byob') throw invalidArgValue('options.mode', mode);
    return new ReadableStreamBYOBReader(this);
  }

  pipeThrough(transform, options = {}) {
    const core = coreOf(this);
    const readable = transform?.readable;
    if (!(readable?.[kState] instanceof ReadableCore))
      throw invalidArgType('transform.readable', 'ReadableStream', readable);
    pipe(core, transform.writable, options).catch(doNothing);
    return readable;
  }

  pipeTo(destination, options = {}) {
    return promising(() => pipe(coreOf(this), destination, options));
  }

  tee() {
    return require('./tee')(coreOf(this));
  }

  values(options = {}) {
    return require('./iteration').iterate(coreOf(this), dictionary(options, 'options').preventCancel);
  }

  get [status.kIsDisturbed]() {
    return coreOf(this).disturbed;
  }

  get [status.kIsErrored]() {
    return coreOf(this).state === 'errored';
  }

  get [status.kIsReadable]() {
    return coreOf(this).state === 'readable';
  }

  get [status.kClosedPromise]() {
    return coreOf(this).closed;
  }

  [status.kErrorFunction](error) {
    coreOf(this).source.error(error);
  }

  [kTransfer]() {
    return require('./transfer').sendReadable(this);
  }
}

shared.defineFace(ReadableStream, (face) => {
  const { state, source } = coreOf(face);
  return { locked: face.locked, state, supportsBYOB: Boolean(source.readInto) };
});
Object.defineProperty(ReadableStream, 'from', { enumerable: true });
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  configurable: true,
  writable: true,
});

/** Makes a stream for one of the standard's own algorithms, and returns its source. A null strategy means bytes. */
function createReadable(algorithms, strategy, starter = doNothing) {
  const core = attachCore(Object.create(ReadableStream.prototype));
  const source = strategy ? new DefaultSource(core, algorithms, strategy) : createByteSource(core, algorithms, 0);
  source.start(starter);
  return source;
}

module.exports = { ReadableStream, createReadable };
