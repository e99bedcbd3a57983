// The side of a readable stream that its underlying source talks to.

const { illegalConstructor } = require('internal/errors');
const { SizedQueue, coreFinder, createFace, defineFace, invalidState } = require('./shared');

/** What both kinds of source share: the queue, and when to pull. */
class Source {
  queue = new SizedQueue();
  started = false;
  pulling = false;
  pullAgain = false;
  closeRequested = false;

  /** `algorithms` has pull(controller) and cancel(reason), which return promises. */
  constructor(stream, Controller, algorithms, highWaterMark) {
    this.stream = stream;
    this.algorithms = algorithms;
    this.highWaterMark = highWaterMark;
    this.controller = createFace(Controller, this);
    stream.source = this;
  }

  start(starter) {
    const result = starter(this.controller);
    new Promise((resolve) => resolve(result)).then(() => {
      this.started = true;
      this.pullIfNeeded();
    }, this.#onError);
  }

  get desiredSize() {
    const { state } = this.stream;
    if (state === 'readable') return this.highWaterMark - this.queue.total;
    return state === 'closed' ? 0 : null;
  }

  isOpen() {
    return !this.closeRequested && this.stream.state === 'readable';
  }

  wantsData() {
    return this.started && this.isOpen() && (this.stream.reader?.requests.length > 0 || this.desiredSize > 0);
  }

  pullIfNeeded() {
    if (!this.wantsData()) return;
    this.pullAgain = this.pulling;
    if (this.pulling) return;
    this.pulling = true;
    this.algorithms.pull(this.controller).then(this.#onPulled, this.#onError);
  }

  #onPulled = () => {
    const again = this.pullAgain;
    this.pulling = this.pullAgain = false;
    if (again) this.pullIfNeeded();
  };

  #onError = (error) => this.error(error);

  closeIfDrained() {
    if (this.closeRequested && this.queue.entries.length === 0) this.stream.close();
  }

  afterDequeue() {
    this.closeIfDrained();
    this.pullIfNeeded();
  }

  close() {
    if (!this.isOpen()) return;
    this.closeRequested = true;
    this.closeIfDrained();
  }

  discard() {
    this.queue.clear();
  }

  error(error) {
    if (this.stream.state !== 'readable') return;
    this.discard();
    this.stream.error(error);
  }

  cancel(reason) {
    this.discard();
    return this.algorithms.cancel(reason);
  }

  onReaderReleased() {}
}

class DefaultSource extends Source {
  constructor(stream, algorithms, { highWaterMark, size }) {
    super(stream, ReadableStreamDefaultController, algorithms, highWaterMark);
    this.sizeOf = (chunk) => size(chunk);
  }

  enqueue(chunk) {
    if (!this.isOpen()) return;
    if (this.stream.waiting(false) > 0) {
      this.stream.reader.requests.shift().chunk(chunk);
    } else {
      try {
        this.queue.push(chunk, this.sizeOf(chunk));
      } catch (error) {
        this.error(error);
        throw error;
      }
    }
    this.pullIfNeeded();
  }

  read(request) {
    if (this.queue.entries.length === 0) {
      this.stream.reader.requests.push(request);
      this.pullIfNeeded();
      return;
    }
    const chunk = this.queue.shift();
    this.afterDequeue();
    request.chunk(chunk);
  }
}

const sourceOf = coreFinder(DefaultSource, 'ReadableStreamDefaultController');

function openSourceOf(controller) {
  const source = sourceOf(controller);
  if (!source.isOpen()) throw invalidState('Controller is already closed');
  return source;
}

class ReadableStreamDefaultController {
  constructor() {
    throw illegalConstructor();
  }

  get desiredSize() {
    return sourceOf(this).desiredSize;
  }

  close() {
    openSourceOf(this).close();
  }

  enqueue(chunk = undefined) {
    openSourceOf(this).enqueue(chunk);
  }

  error(error = undefined) {
    sourceOf(this).error(error);
  }
}

defineFace(ReadableStreamDefaultController);

module.exports = { DefaultSource, ReadableStreamDefaultController, Source };
