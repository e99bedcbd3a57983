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
    while (!this.#stopping) {
      if (this.writer.ready.pending || this.sink.state !== 'writable') await this.writer.ready.promise;
      if (this.#stopping) return;
      await new Promise((resolve, reject) => {
        // A source's enqueue() never runs the sink's write() from within itself.
        const chunk = (value) => queueMicrotask(() => resolve(this.#write(value)));
        this.reader.read({ chunk, close: reject, error: reject });
      });
    }
  }

  #write(chunk) {
    if (this.writer.stream) this.#lastWrite = this.writer.write(chunk).catch(doNothing);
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
    else if (sink.isClosing() || sink.state === 'closed') onSinkError(invalidState('Destination WritableStream is closed'));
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
    if (this.sink.state === 'writable' && !this.sink.isClosing()) {
      for (let awaited; awaited !== this.#lastWrite; ) {
        awaited = this.#lastWrite;
        await awaited;
      }
    }
    try {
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
