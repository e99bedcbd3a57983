const { destroyedError, multipleCallback } = require('./errors');
const { SideState, fail, recordError } = require('./lifecycle');
const { doNothing } = require('./members');
const { highWaterMarkOf } = require('./water_marks');

/** The queue of a writable stream: one write at a time, then _final, then 'finish'. */
class WritableState extends SideState {
  buffered = [];
  bufferedIndex = 0;
  bufferProcessing = false;
  corked = 0;
  needDrain = false;
  writing = false;
  writelen = 0;
  writecb = null;
  // Callbacks of writes and of _final that have yet to run. 'finish' waits for them.
  pendingcb = 0;
  afterWritePending = false;
  // Synchronous writes that share a callback share a tick too: { count, callback }.
  afterWriteTickInfo = null;
  endCallbacks = null;
  ending = false;
  ended = false;
  finalCalled = false;
  prefinished = false;
  finished = false;

  constructor(options, stream, isDuplex) {
    super(options);
    this.objectMode = Boolean(options?.objectMode || (isDuplex && options?.writableObjectMode));
    this.highWaterMark = highWaterMarkOf(options, this.objectMode, isDuplex ? 'writableHighWaterMark' : undefined);
    this.decodeStrings = options?.decodeStrings !== false;
    this.onwrite = (error) => this.onWritten(stream, error);
  }

  getBuffer() {
    return this.buffered.slice(this.bufferedIndex);
  }

  get bufferedRequestCount() {
    return this.buffered.length - this.bufferedIndex;
  }

  revive() {
    super.revive();
    this.finalCalled = this.prefinished = false;
    this.ending = this.ended = this.finished = this.writable === false;
  }

  onConstructed(stream) {
    if (!this.writing) this.flush(stream);
    if (this.ending) this.finishIfDone(stream, false);
  }

  /** Writes or queues a chunk, and tells whether there is room for more. */
  submit(stream, chunk, encoding, callback) {
    const size = this.objectMode ? 1 : chunk.length;
    this.pendingcb++;
    this.length += size;
    if (this.writing || this.corked > 0 || this.errored || !this.constructed) {
      this.buffered.push({ chunk, encoding, callback });
    } else {
      this.begin(size, callback);
      stream._write(chunk, encoding, this.onwrite);
      this.sync = false;
    }
    if (this.length < this.highWaterMark || this.length === 0) return !this.destroyed && !this.errored;
    this.needDrain = true;
    return false;
  }

  begin(size, callback) {
    this.writelen = size;
    this.writecb = callback;
    this.writing = this.sync = true;
  }

  onWritten(stream, error) {
    const callback = this.writecb;
    if (callback === null) return fail(stream, multipleCallback());
    const { sync } = this;
    this.writecb = null;
    this.writing = false;
    this.length -= this.writelen;
    this.writelen = 0;

    if (error) {
      recordError(stream, error);
      if (sync) process.nextTick(onwriteError, stream, this, error, callback);
      else onwriteError(stream, this, error, callback);
      return;
    }
    if (this.buffered.length > 0) this.flush(stream);
    if (sync) this.scheduleAfterWrite(stream, callback);
    else afterWrite(stream, this, 1, callback);
  }

  scheduleAfterWrite(stream, callback) {
    if (callback !== doNothing) {
      if (this.afterWriteTickInfo?.callback === callback) {
        this.afterWriteTickInfo.count++;
        return;
      }
      this.afterWriteTickInfo = { count: 1, callback };
      this.afterWritePending = true;
      process.nextTick(afterWriteTick, stream, this, this.afterWriteTickInfo);
    } else if (!this.afterWritePending && (this.objectMode || (this.needDrain && this.length === 0))) {
      this.afterWritePending = true;
      process.nextTick(afterWrite, stream, this, 1, callback);
    } else {
      this.pendingcb--;
      if (this.ending) this.finishIfDone(stream, true);
    }
  }

  /** Hands the queued writes to the stream, for as long as it takes them synchronously. */
  flush(stream) {
    if (this.corked > 0 || this.bufferProcessing || this.destroyed || !this.constructed) return;
    if (this.bufferedRequestCount === 0) return;
    this.bufferProcessing = true;
    if (this.bufferedRequestCount > 1 && stream._writev) this.flushTogether(stream);
    else this.flushSingly(stream);
    this.bufferProcessing = false;
  }

  flushTogether(stream) {
    const requests = this.takeQueue();
    const callbacks = requests.map((request) => request.callback).filter((callback) => callback !== doNothing);
    const callAll = (error) => {
      for (const callback of callbacks) callback(error);
    };
    requests.allBuffers = requests.every((request) => request.encoding === 'buffer');
    this.pendingcb -= requests.length - 1;
    this.begin(this.length, callbacks.length > 0 ? callAll : doNothing);
    stream._writev(requests, this.onwrite);
    this.sync = false;
  }

  flushSingly(stream) {
    const { buffered } = this;
    do {
      const { chunk, encoding, callback } = buffered[this.bufferedIndex];
      buffered[this.bufferedIndex++] = null;
      this.begin(this.objectMode ? 1 : chunk.length, callback);
      if (this.destroyed) this.onwrite(destroyedError('write'));
      else stream._write(chunk, encoding, this.onwrite);
      this.sync = false;
    } while (this.bufferedIndex < buffered.length && !this.writing);
    if (this.bufferedIndex * 2 >= buffered.length) this.buffered = this.takeQueue();
  }

  takeQueue() {
    const requests = this.getBuffer();
    this.buffered = [];
    this.bufferedIndex = 0;
    return requests;
  }

  /** Fails whatever still waits on a stream that will write no more. */
  abandon() {
    if (this.writing) return;
    for (const { chunk, callback } of this.takeQueue()) {
      this.length -= this.objectMode ? 1 : chunk.length;
      callback(this.errored ?? destroyedError('write'));
    }
    if (this.endCallbacks !== null) this.callEndCallbacks(this.errored ?? destroyedError('end'));
  }

  callEndCallbacks(error) {
    const callbacks = this.endCallbacks ?? [];
    this.endCallbacks = null;
    for (const callback of callbacks) callback(error);
  }

  canFinish() {
    if (!this.ending || !this.constructed || this.finished || this.writing) return false;
    const broken = this.destroyed || this.errored || this.errorEmitted || this.closeEmitted;
    return !broken && this.length === 0 && this.buffered.length === 0;
  }

  /** `later` keeps the 'finish' event out of the present call. */
  finishIfDone(stream, later) {
    if (!this.canFinish()) return;
    if (!this.prefinished && !this.finalCalled) this.runFinal(stream);
    if (this.pendingcb > 0) return;
    if (later) {
      this.pendingcb++;
      process.nextTick(finishIfStillDone, stream, this);
    } else if (this.canFinish()) {
      this.pendingcb++;
      finish(stream, this);
    }
  }

  runFinal(stream) {
    this.finalCalled = true;
    if (typeof stream._final !== 'function') {
      this.prefinish(stream);
      return;
    }
    let called = false;
    const onFinal = (error) => {
      if (called) return fail(stream, error ?? multipleCallback());
      called = true;
      this.pendingcb--;
      if (error) {
        this.callEndCallbacks(error);
        fail(stream, error, this.sync);
      } else if (this.canFinish()) {
        this.prefinish(stream);
        this.pendingcb++;
        process.nextTick(finish, stream, this);
      }
    };
    this.sync = true;
    this.pendingcb++;
    try {
      stream._final(onFinal);
    } catch (error) {
      onFinal(error);
    }
    this.sync = false;
  }

  prefinish(stream) {
    this.prefinished = true;
    stream.emit('prefinish');
  }
}

function onwriteError(stream, state, error, callback) {
  state.pendingcb--;
  callback(error);
  state.abandon();
  fail(stream, error);
}

function afterWriteTick(stream, state, { count, callback }) {
  state.afterWriteTickInfo = null;
  afterWrite(stream, state, count, callback);
}

function afterWrite(stream, state, count, callback) {
  state.afterWritePending = false;
  if (state.needDrain && state.length === 0 && !state.ending && !state.destroyed) {
    state.needDrain = false;
    stream.emit('drain');
  }
  for (let i = 0; i < count; i++) {
    state.pendingcb--;
    callback(null);
  }
  if (state.destroyed) state.abandon();
  if (state.ending) state.finishIfDone(stream, true);
}

function finishIfStillDone(stream, state) {
  if (state.canFinish()) finish(stream, state);
  else state.pendingcb--;
}

function finish(stream, state) {
  state.pendingcb--;
  state.finished = true;
  state.callEndCallbacks(null);
  stream.emit('finish');

  const other = stream._readableState;
  if (state.autoDestroy && (!other || (other.autoDestroy && (other.endEmitted || other.readable === false))))
    stream.destroy();
}

module.exports = WritableState;
