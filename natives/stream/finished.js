// stream.finished(): tells when a stream is done, well or badly.

const { invalidArgType } = require('internal/errors');
const { validateAbortSignal, validateFunction, validateObject } = require('internal/validators');
const { prematureClose } = require('./errors');
const { doNothing } = require('./members');
const status = require('./status');

const notAStream = (stream) => invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);

/** Follows a stream of Node's. It may report more than once; only the first time counts. */
class Watcher {
  #listeners = [];

  constructor(stream, options, report) {
    this.stream = stream;
    this.report = report;
    const readable = status.isReadableNodeStream(stream);
    const writable = status.isWritableNodeStream(stream);
    this.readable = options.readable ?? readable;
    this.writable = options.writable ?? writable;
    this.readDone = status.isReadableFinished(stream, true);
    this.writeDone = status.isWritableFinished(stream);
    // When the whole stream is watched and it is sure to close, only 'close' says that it is done.
    this.awaitsClose = status.willEmitClose(stream) && readable === this.readable && writable === this.writable;

    this.#subscribe(options);
    const overdue = this.#overdueReport();
    if (overdue) process.nextTick(overdue);
  }

  #listen(emitter, type, listener) {
    this.#listeners.push([emitter, type, listener]);
    emitter.on(type, listener);
  }

  stop() {
    for (const [emitter, type, listener] of this.#listeners) emitter.removeListener(type, listener);
  }

  #subscribe(options) {
    const { stream } = this;
    const onClose = () => this.report(this.#recordedError() ?? this.#unfinishedError());
    const onFinish = () => {
      this.writeDone = true;
      this.#onSideDone(this.readable, stream.readable, this.readDone);
    };
    const onEnd = () => {
      this.readDone = true;
      this.#onSideDone(this.writable, stream.writable, this.writeDone);
    };
    this.onClose = onClose;

    if (status.isClientRequest(stream)) {
      const onRequest = () => this.#listen(stream.req, 'finish', onFinish);
      this.#listen(stream, 'complete', onFinish);
      if (!this.awaitsClose) this.#listen(stream, 'abort', onClose);
      if (stream.req) onRequest();
      else this.#listen(stream, 'request', onRequest);
    } else if (this.writable && !stream._writableState) {
      const onOldFinish = () => stream.writable || onFinish();
      this.#listen(stream, 'end', onOldFinish);
      this.#listen(stream, 'close', onOldFinish);
    }
    if (!this.awaitsClose && typeof stream.aborted === 'boolean') this.#listen(stream, 'aborted', onClose);
    this.#listen(stream, 'end', onEnd);
    this.#listen(stream, 'finish', onFinish);
    if (options.error !== false) this.#listen(stream, 'error', this.report);
    this.#listen(stream, 'close', onClose);
  }

  #onSideDone(otherWatched, otherOpen, otherDone) {
    // A stream that somebody has destroyed by hand cannot be trusted to close.
    if (this.stream.destroyed) this.awaitsClose = false;
    if (this.awaitsClose && (!otherOpen || otherWatched)) return;
    if (!otherWatched || otherDone) this.report();
  }

  #recordedError() {
    const error = status.writableError(this.stream) || status.readableError(this.stream);
    return typeof error === 'boolean' ? undefined : (error ?? undefined);
  }

  #unfinishedError() {
    const { stream } = this;
    const pausable = typeof stream.pause === 'function' && typeof stream.resume === 'function';
    const cutRead = this.readable && !this.readDone && pausable && status.isReadableNodeStream(stream);
    if (cutRead && !status.isReadableFinished(stream, true)) return prematureClose();
    if (this.writable && !this.writeDone && !status.isWritableFinished(stream)) return prematureClose();
    return undefined;
  }

  /** Returns how to report on a stream that was done before the watch began, if it was. */
  #overdueReport() {
    const { stream, awaitsClose } = this;
    if (status.isClosed(stream)) return this.onClose;
    const reportError = () => this.report(this.#recordedError());
    if (stream._writableState?.errorEmitted || stream._readableState?.errorEmitted)
      return awaitsClose ? null : reportError;

    const flushed = stream._writableState?.pendingcb === undefined || stream._writableState.pendingcb === 0;
    const written = (this.writeDone || status.isWritable(stream) === false) && flushed;
    if (!this.readable && (!awaitsClose || status.isReadable(stream)) && written) return reportError;
    const read = this.readDone || status.isReadable(stream) === false;
    if (!this.writable && (!awaitsClose || status.isWritable(stream)) && read) return reportError;
    return stream._readableState && stream.req && stream.aborted ? reportError : null;
  }
}

/** Returns the function that stops watching. */
function watch(stream, options, report) {
  if (status.isNodeStream(stream)) {
    const watcher = new Watcher(stream, options, report);
    return () => watcher.stop();
  }
  if (!status.isReadableStream(stream) && !status.isWritableStream(stream)) throw notAStream(stream);
  const settle = (error) => process.nextTick(report, error);
  stream[status.kClosedPromise].promise.then(settle, settle);
  return doNothing;
}

function finished(stream, options, callback) {
  if (arguments.length === 2) [options, callback] = [{}, options];
  options ??= {};
  validateObject(options, 'options');
  validateFunction(callback, 'callback');
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');

  let pending = require('async_hooks').AsyncResource.bind(callback);
  let forgetSignal = doNothing;
  const report = (error) => {
    const call = pending;
    pending = doNothing;
    forgetSignal();
    if (error === undefined) call.call(stream);
    else call.call(stream, error);
  };
  const stop = watch(stream, options, report);

  if (signal && !status.isClosed(stream)) {
    const { abortErrorOf, onAbort } = require('internal/events/statics');
    const abort = () => {
      stop();
      report(abortErrorOf(signal));
    };
    if (signal.aborted) process.nextTick(abort);
    else forgetSignal = onAbort(signal, abort);
  }
  return () => {
    pending = doNothing;
    stop();
  };
}

module.exports = { finished, notAStream };
