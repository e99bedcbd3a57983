// Questions that can be asked of anything like a stream: ours, old ones, HTTP messages and web streams.
// An answer of null means that the object does not say.

// Web streams answer through these.
const kIsDestroyed = Symbol.for('nodejs.stream.destroyed');
const kIsErrored = Symbol.for('nodejs.stream.errored');
const kIsReadable = Symbol.for('nodejs.stream.readable');
const kIsWritable = Symbol.for('nodejs.stream.writable');
const kIsDisturbed = Symbol.for('nodejs.stream.disturbed');
const kClosedPromise = Symbol.for('nodejs.webstream.isClosedPromise');
const kErrorFunction = Symbol.for('nodejs.webstream.controllerErrorFunction');

const has = (value, method) => typeof value?.[method] === 'function';

function isNodeStream(value) {
  return (
    Boolean(value?._readableState || value?._writableState) ||
    (has(value, 'on') && (has(value, 'write') || has(value, 'pipe')))
  );
}

function isReadableNodeStream(value) {
  if (!has(value, 'pipe') || !has(value, 'on')) return false;
  return !value._writableState || (Boolean(value._readableState) && value._readableState.readable !== false);
}

function isWritableNodeStream(value) {
  return has(value, 'write') && has(value, 'on') && (!value._readableState || value._writableState?.writable !== false);
}

const isDuplexNodeStream = (value) =>
  Boolean(value?._readableState) && has(value, 'pipe') && has(value, 'on') && has(value, 'write');

const isReadableStream = (value) =>
  has(value, 'getReader') && has(value, 'pipeThrough') && has(value, 'cancel') && !isNodeStream(value);
const isWritableStream = (value) => has(value, 'getWriter') && has(value, 'abort') && !isNodeStream(value);
const isTransformStream = (value) =>
  typeof value?.readable === 'object' && typeof value.writable === 'object' && !isNodeStream(value);
const isWebStream = (value) => isReadableStream(value) || isWritableStream(value) || isTransformStream(value);

const isAsyncIterable = (value) => has(value, Symbol.asyncIterator);
const isIterable = (value) => isAsyncIterable(value) || has(value, Symbol.iterator);

const isClientRequest = (stream) => Boolean(stream?.setHeader) && has(stream, 'abort');
const isServerRequest = (stream) =>
  typeof stream._consuming === 'boolean' && typeof stream._dumped === 'boolean' && !isClientRequest(stream.req);
const isOutgoingMessage = (stream) =>
  typeof stream._closed === 'boolean' && typeof stream._defaultKeepAlive === 'boolean';
const isServerResponse = (stream) => typeof stream._sent100 === 'boolean' && isOutgoingMessage(stream);

const stateOf = (stream) => stream._writableState || stream._readableState;

function isDestroyed(stream) {
  if (!isNodeStream(stream)) return null;
  return Boolean(stream.destroyed || stream[kIsDestroyed] || stateOf(stream)?.destroyed);
}

function isClosed(stream) {
  if (typeof stream.closed === 'boolean') return stream.closed;
  const answers = [stream._writableState?.closed, stream._readableState?.closed];
  if (answers.some((answer) => typeof answer === 'boolean')) return answers.includes(true);
  return isOutgoingMessage(stream) ? stream._closed : null;
}

/** With `drained`, it is enough that nothing is left but to emit the event. */
function hasSideCompleted(state, flag, drained) {
  if (state?.errored) return false;
  if (typeof state?.[flag] !== 'boolean') return null;
  return state[flag] || (drained && state.ended === true && state.length === 0);
}

function isReadableFinished(stream, drained = false) {
  return isReadableNodeStream(stream) ? hasSideCompleted(stream._readableState, 'endEmitted', drained) : null;
}

/** It is enough that nothing is left but to emit the event. */
function isWritableFinished(stream) {
  if (!isWritableNodeStream(stream)) return null;
  return stream.writableFinished === true || hasSideCompleted(stream._writableState, 'finished', true);
}

function isWritableEnded(stream) {
  return stream.writableEnded === true || hasSideCompleted(stream._writableState, 'ended', false);
}

function isReadable(stream) {
  if (typeof stream?.[kIsReadable] === 'boolean') return stream[kIsReadable];
  if (typeof stream?.readable !== 'boolean') return null;
  return !isDestroyed(stream) && isReadableNodeStream(stream) && stream.readable && !isReadableFinished(stream);
}

function isWritable(stream) {
  if (typeof stream?.[kIsWritable] === 'boolean') return stream[kIsWritable];
  if (typeof stream?.writable !== 'boolean') return null;
  return !isDestroyed(stream) && isWritableNodeStream(stream) && stream.writable && !isWritableEnded(stream);
}

const readableError = (stream) => stream.readableErrored || stream._readableState?.errored || null;
const writableError = (stream) => stream.writableErrored || stream._writableState?.errored || null;

const isErrored = (stream) =>
  Boolean(stream && (stream[kIsErrored] ?? (readableError(stream) || writableError(stream))));
const isDisturbed = (stream) =>
  Boolean(stream && (stream[kIsDisturbed] ?? (stream.readableDidRead || stream.readableAborted)));

function willEmitClose(stream) {
  const state = stateOf(stream);
  return state ? Boolean(state.autoDestroy && state.emitClose && state.closed === false) : isServerResponse(stream);
}

module.exports = {
  isAsyncIterable,
  isClientRequest,
  isClosed,
  isDestroyed,
  isDisturbed,
  isDuplexNodeStream,
  isErrored,
  isIterable,
  isNodeStream,
  isReadable,
  isReadableFinished,
  isReadableNodeStream,
  isReadableStream,
  isServerRequest,
  isTransformStream,
  isWebStream,
  isWritable,
  isWritableEnded,
  isWritableFinished,
  isWritableNodeStream,
  isWritableStream,
  kClosedPromise,
  kErrorFunction,
  kIsDestroyed,
  kIsDisturbed,
  kIsErrored,
  kIsReadable,
  kIsWritable,
  readableError,
  willEmitClose,
  writableError,
};
