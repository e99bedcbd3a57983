const { onAbort } = require('internal/events/statics');
const { ReaderCore } = require('./readable_core');
const { doNothing, invalidState } = require('./shared');
const { WriterCore } = require('./writable_core');

/** pipeTo(): moves chunks until either stream ends, then passes that end on to the other. */
class Pipe {
  done = Promise.withResolvers();
  #stopping = false;
  #lastWrite = Promise.resolve();
  #forgetSignal = doNothing;

  constructor(source, sink, options) {
    this.source = source;
    this.sink = sink;
    this.options = options;
    this.reader = new ReaderCore(source);
    this.writer = new WriterCore(sink);
    source.disturbed = true;

    const { signal } = options;
    if (signal?.aborted) {
      this.#onAbort();
      return;
    }
    if (signal) this.#forgetSignal = onAbort(signal, () => this.#onAbort());
    this.#move().catch(doNothing);
    this.#watch();
  }

  async #move() {
    while (await this.#moveSome());
  }

  /** Resolves to whether there may be more to move. */
  async #moveSome() {
    if (this.sink.backpressure && !this.#stopping) await this.writer.ready.promise;
    if (this.#stopping) return false;
    const { source } = this.source;
    if (!source.readInto && source.queue.entries.length > 0) return this.#moveQueued(source);
    return new Promise((resolve, reject) => {
      // A source's enqueue() never runs the sink's write() from within itself.
      const chunk = (value) => queueMicrotask(() => resolve(this.#write(value)));
      this.reader.read({ chunk, close: resolve, error: reject });
    });
  }

  #moveQueued(source) {
    const { sink } = this;
    do {
      const chunk = source.queue.shift();
      source.closeIfDrained();
      this.#write(chunk);
    } while (source.queue.entries.length > 0 && !this.#stopping && !sink.backpressure && sink.isOpen());
    source.pullIfNeeded();
    return this.source.state !== 'closed';
  }

  #write(chunk) {
    if (!this.writer.stream) return false;
    this.#lastWrite = this.writer.write(chunk);
    this.#lastWrite.catch(doNothing);
    return true;
  }

  async #writesDone() {
    const awaited = this.#lastWrite;
    await awaited;
    if (awaited !== this.#lastWrite) await this.#writesDone();
  }

  #watch() {
    const { source, sink } = this;
    const { preventAbort, preventCancel, preventClose } = this.options;
    const onSourceError = (error) => this.#stop(!preventAbort && (() => sink.abort(error)), { error });
    const onSinkError = (error) => this.#stop(!preventCancel && (() => source.cancel(error)), { error });
    const onSourceClosed = () => this.#stop(!preventClose && (() => this.#closeSink()), null);

    if (source.state === 'errored') onSourceError(source.storedError);
    else if (sink.state === 'errored') onSinkError(sink.storedError);
    else if (source.state === 'closed') onSourceClosed();
    else if (sink.isClosing() || sink.state === 'closed')
      onSinkError(invalidState('Destination WritableStream is closed'));
    this.reader.closed.promise.then(onSourceClosed, onSourceError);
    this.writer.closed.promise.catch(onSinkError);
  }

  #closeSink() {
    const { sink } = this;
    if (sink.isClosing() || sink.state === 'closed') return Promise.resolve();
    return sink.state === 'errored' ? Promise.reject(sink.storedError) : sink.close();
  }

  #onAbort() {
    const { source, sink } = this;
    const { preventAbort, preventCancel, signal } = this.options;
    const error = signal.reason;
    const abortBoth = () =>
      Promise.all([
        !preventAbort && sink.state === 'writable' && sink.abort(error),
        !preventCancel && source.state === 'readable' && source.cancel(error),
      ]);
    this.#stop(abortBoth, { error });
  }

  /** Lets the writes under way finish, runs `action` if there is one, and settles. `failure` is { error } or null. */
  async #stop(action, failure) {
    if (this.#stopping) return;
    this.#stopping = true;
    try {
      if (this.sink.isOpen()) await this.#writesDone();
      if (action) await action();
    } catch (error) {
      failure = { error };
    }
    this.writer.release();
    this.reader.release();
    this.#forgetSignal();
    if (failure) this.done.reject(failure.error);
    else this.done.resolve();
  }
}

module.exports = (source, sink, options) => new Pipe(source, sink, options).done.promise;
