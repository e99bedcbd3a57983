const { SizedQueue, Status, invalidState } = require('./shared');

const CLOSE = Symbol('close');

/** The lock on a writable stream. */
class WriterCore {
  ready = new Status();
  closed = new Status();

  constructor(stream) {
    if (stream.writer) throw invalidState('WritableStream is locked');
    this.stream = stream;
    stream.writer = this;
    const { state, storedError } = stream;
    if (state === 'erroring' || state === 'errored') this.ready.reject(storedError);
    else if (state === 'closed' || stream.isClosing() || !stream.backpressure) this.ready.resolve();
    if (state === 'closed') this.closed.resolve();
    else if (state === 'errored') this.closed.reject(storedError);
  }

  write(chunk) {
    const { stream } = this;
    const size = stream.measure(chunk);
    if (stream !== this.stream) return Promise.reject(invalidState('Mismatched WritableStreams'));
    if (stream.state === 'errored') return Promise.reject(stream.storedError);
    if (stream.isClosing() || stream.state === 'closed')
      return Promise.reject(invalidState('WritableStream is closed'));
    return stream.state === 'erroring' ? Promise.reject(stream.storedError) : stream.write(chunk, size);
  }

  release() {
    if (!this.stream) return;
    WriterCore.released ??= invalidState('Writer has been released');
    this.ready.reject(WriterCore.released);
    this.closed.reject(WriterCore.released);
    this.stream.writer = undefined;
    this.stream = undefined;
  }
}

/** A writable stream together with its controller. One operation of the sink runs at a time. */
class WritableCore {
  // 'erroring' is the time between an error and the end of the operation that is in flight.
  state = 'writable';
  storedError;
  writer;
  backpressure = false;
  // For stream.finished(), which takes no lock.
  closed = new Status();

  #queue = new SizedQueue();
  #started = false;
  #inFlight = false;
  #writes = [];
  #closing = null;
  #aborting = null;
  #abortController = null;

  /** `algorithms` has write(chunk, controller), close() and abort(reason), which return promises. */
  constructor(algorithms, { highWaterMark, size }) {
    this.algorithms = algorithms;
    this.highWaterMark = highWaterMark;
    this.sizeOf = (chunk) => size(chunk);
    this.#updateBackpressure();
  }

  start(starter) {
    const result = starter(this.controller);
    const onStarted = () => {
      this.#started = true;
      this.#advance();
    };
    new Promise((resolve) => resolve(result)).then(onStarted, (error) => {
      this.#started = true;
      this.#onSinkFailure(error);
    });
  }

  get abortController() {
    this.#abortController ??= new AbortController();
    return this.#abortController;
  }

  get desiredSize() {
    if (this.state === 'writable') return this.highWaterMark - this.#queue.total;
    return this.state === 'closed' ? 0 : null;
  }

  isClosing() {
    return this.#closing !== null;
  }

  isOpen() {
    return this.state === 'writable' && !this.isClosing();
  }

  #isOver() {
    return this.state === 'closed' || this.state === 'errored';
  }

  #updateBackpressure() {
    if (!this.isOpen()) return;
    const backpressure = this.desiredSize <= 0;
    if (this.writer && backpressure !== this.backpressure) {
      if (backpressure) this.writer.ready = new Status();
      else this.writer.ready.resolve();
    }
    this.backpressure = backpressure;
  }

  measure(chunk) {
    try {
      return this.#isOver() ? 1 : this.sizeOf(chunk);
    } catch (error) {
      this.error(error);
      return 1;
    }
  }

  write(chunk, size) {
    const request = Promise.withResolvers();
    this.#writes.push(request);
    try {
      this.#queue.push(chunk, size);
    } catch (error) {
      this.error(error);
      return request.promise;
    }
    this.#updateBackpressure();
    this.#advance();
    return request.promise;
  }

  close() {
    if (this.#isOver()) return Promise.reject(invalidState('WritableStream is closed'));
    this.#closing = Promise.withResolvers();
    const { promise } = this.#closing;
    if (this.backpressure && this.state === 'writable') this.writer?.ready.resolve();
    this.#queue.push(CLOSE, 0);
    this.#advance();
    return promise;
  }

  abort(reason) {
    if (!this.#isOver()) this.abortController.abort(reason);
    // A listener of the signal may have ended the stream.
    if (this.#isOver()) return Promise.resolve();
    if (this.#aborting) return this.#aborting.promise;
    this.#aborting = { ...Promise.withResolvers(), reason, tooLate: this.state === 'erroring' };
    const { promise } = this.#aborting;
    this.error(reason);
    return promise;
  }

  error(reason) {
    if (this.state !== 'writable') return;
    this.state = 'erroring';
    this.storedError = reason;
    this.writer?.ready.reject(reason);
    this.#advance();
  }

  #onSinkFailure(error) {
    if (this.state === 'writable') this.error(error);
    else this.#finishErroring();
  }

  #advance() {
    if (!this.#started || this.#inFlight) return;
    if (this.state === 'erroring') this.#finishErroring();
    else if (this.#queue.entries[0]?.value === CLOSE) this.#runClose();
    else if (this.#queue.entries.length > 0) this.#runWrite();
  }

  #runWrite() {
    this.#inFlight = true;
    const request = this.#writes.shift();
    const onWritten = () => {
      this.#inFlight = false;
      request.resolve();
      this.#queue.shift();
      this.#updateBackpressure();
      this.#advance();
    };
    this.algorithms.write(this.#queue.entries[0].value, this.controller).then(onWritten, (error) => {
      this.#inFlight = false;
      request.reject(error);
      this.#onSinkFailure(error);
    });
  }

  #runClose() {
    this.#inFlight = true;
    this.#queue.shift();
    const settle = (outcome, error) => {
      this.#inFlight = false;
      this.#closing[outcome](error);
      this.#aborting?.[outcome](error);
      this.#closing = this.#aborting = null;
    };
    const onClosed = () => {
      settle('resolve');
      this.state = 'closed';
      this.storedError = undefined;
      this.writer?.closed.resolve();
      this.closed.resolve();
    };
    this.algorithms.close().then(onClosed, (error) => {
      settle('reject', error);
      this.#onSinkFailure(error);
    });
  }

  #finishErroring() {
    this.state = 'errored';
    this.#queue.clear();
    for (const request of this.#writes.splice(0)) request.reject(this.storedError);

    const aborting = this.#aborting;
    this.#aborting = null;
    if (!aborting || aborting.tooLate) {
      aborting?.reject(this.storedError);
      this.#announceError();
      return;
    }
    const onAborted = () => {
      aborting.resolve();
      this.#announceError();
    };
    this.algorithms.abort(aborting.reason).then(onAborted, (error) => {
      aborting.reject(error);
      this.#announceError();
    });
  }

  #announceError() {
    this.#closing?.reject(this.storedError);
    this.#closing = null;
    this.closed.reject(this.storedError);
    this.writer?.closed.reject(this.storedError);
  }
}

module.exports = { WritableCore, WriterCore };
