const { AbortError, codedError, invalidArgType, missingArgs } = require('internal/errors');
const { validateAbortSignal, validateFunction } = require('internal/validators');
const destroyAny = require('./destroy_any');
const { destroyedError, invalidReturnValue, prematureClose } = require('./errors');
const { finished } = require('./finished');
const { callOnce, doNothing } = require('./members');
const { pumpToNode, pumpToWeb } = require('./pump');
const status = require('./status');
const { PassThrough } = require('./transform');

const { isIterable, isNodeStream, isReadable, isReadableNodeStream, isReadableStream, isTransformStream } = status;

const SOURCE_KINDS = ['Readable', 'Iterable', 'AsyncIterable', 'ReadableStream', 'TransformStream'];

const isPremature = (error) => error.code === 'ERR_STREAM_PREMATURE_CLOSE';
const outputOf = (stage) => (isTransformStream(stage) ? stage.readable : stage);

/** It does not touch the stream unless somebody iterates. */
async function* iterateOldStream(stream) {
  yield* require('./iterator')(stream);
}

function toIterable(source) {
  if (isIterable(source)) return source;
  if (isReadableNodeStream(source)) return iterateOldStream(source);
  throw invalidArgType('val', SOURCE_KINDS.slice(0, 3), source);
}

/** One run of pipeline(): joins the stages, and reports once every link between them is done. */
class Pipeline {
  #openLinks = 0;
  #error;
  #value;
  #destroyers = [];
  // If the last stream can still be read, its errors stay its reader's business afterwards.
  #lastStreamCleanups = [];
  #controller = null;
  #forgetSignal = doNothing;

  constructor({ signal, end }, callback) {
    validateAbortSignal(signal, 'options.signal');
    this.endsLast = end !== false;
    this.callback = callback;
    if (!signal) return;
    const abort = () => this.#stop(new AbortError(undefined, { cause: signal.reason }), false);
    this.#forgetSignal = require('internal/events/statics').onAbort(signal, abort);
  }

  #context() {
    this.#controller ??= new AbortController();
    return { signal: this.#controller.signal };
  }

  /** Returns the function to call when the new link is done. */
  #openLink() {
    this.#openLinks++;
    return (error) => this.#closeLink(error);
  }

  #closeLink(error) {
    this.#stop(error, --this.#openLinks === 0);
  }

  #stop(error, isFinal) {
    // Those two errors are mere consequences, so any other one tells more.
    if (error && (!this.#error || isPremature(this.#error) || this.#error.name === 'AbortError')) this.#error = error;
    if (!this.#error && !isFinal) return;
    while (this.#destroyers.length > 0) this.#destroyers.shift()(this.#error);
    this.#forgetSignal();
    this.#controller?.abort();
    if (!isFinal) return;
    if (!this.#error) for (const cleanup of this.#lastStreamCleanups) cleanup();
    process.nextTick(this.callback, this.#error, this.#value);
  }

  /** Arranges for a stream to be destroyed if the pipeline stops before the stream is done. */
  #guard(stream, readable, writable) {
    let done = false;
    stream.on('close', () => {
      done = true;
    });
    this.#destroyers.push((error) => {
      if (!done) destroyAny(stream, error || destroyedError('pipe'));
    });
    return finished(stream, { readable, writable }, (error) => {
      done = !error;
    });
  }

  #keepForLast(stream, isLast, cleanup) {
    if (isLast && isReadable(stream)) this.#lastStreamCleanups.push(cleanup);
  }

  #watch(stream, isFirst, isLast) {
    if (!isLast || this.endsLast) this.#keepForLast(stream, isLast, this.#guard(stream, !isLast, !isFirst));
    const onError = (error) => {
      if (error && error.name !== 'AbortError' && !isPremature(error)) this.#stop(error, false);
    };
    stream.on('error', onError);
    this.#keepForLast(stream, isLast, () => stream.removeListener('error', onError));
  }

  /** Returns the last stage, as a stream. */
  run(stages) {
    let output;
    stages.forEach((stage, index) => {
      const isLast = index === stages.length - 1;
      if (isNodeStream(stage)) {
        const next = stages[index + 1];
        if (next?.closed === true || next?.destroyed) {
          throw codedError(Error, 'ERR_STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream');
        }
        this.#watch(stage, index === 0, isLast);
      }
      output = index === 0 ? this.#openSource(stage) : this.#join(output, stage, index, isLast);
    });
    return output;
  }

  #openSource(stage) {
    if (typeof stage === 'function') {
      const source = stage(this.#context());
      if (!isIterable(source)) throw invalidReturnValue('Iterable, AsyncIterable or Stream', 'source', source);
      return source;
    }
    const usable = isIterable(stage) || isReadableNodeStream(stage) || isTransformStream(stage);
    return usable ? stage : require('./duplex').from(stage);
  }

  #join(source, stage, index, isLast) {
    const end = !isLast || this.endsLast;
    if (typeof stage === 'function') {
      const result = stage(toIterable(outputOf(source)), this.#context());
      if (isLast) return this.#drain(result, end);
      if (!status.isAsyncIterable(result)) throw invalidReturnValue('AsyncIterable', `transform[${index - 1}]`, result);
      return result;
    }
    const toNode = isNodeStream(stage);
    if (!toNode && !status.isWebStream(stage)) return require('./duplex').from(stage);

    if (toNode && isReadableNodeStream(source)) {
      this.#keepForLast(stage, isLast, this.#pipe(source, stage, end));
    } else if (
      isReadableNodeStream(source) ||
      isTransformStream(source) ||
      isReadableStream(source) ||
      isIterable(source)
    ) {
      (toNode ? pumpToNode : pumpToWeb)(toIterable(outputOf(source)), stage, end, this.#openLink());
    } else {
      throw invalidArgType('val', SOURCE_KINDS, source);
    }
    return stage;
  }

  /** Turns what a last stage that is a function returned into a stream. */
  #drain(result, end) {
    const output = new PassThrough({ objectMode: true });
    const then = result?.then;
    if (typeof then === 'function') {
      const close = this.#openLink();
      const onValue = (value) => {
        this.#value = value;
        if (value !== undefined && value !== null) output.write(value);
        if (end) output.end();
        process.nextTick(close);
      };
      then.call(result, onValue, (error) => {
        output.destroy(error);
        process.nextTick(close, error);
      });
    } else if (status.isAsyncIterable(result) || isTransformStream(result)) {
      pumpToNode(outputOf(result), output, end, this.#openLink());
    } else {
      throw invalidReturnValue('AsyncIterable or Promise', 'destination', result);
    }
    this.#lastStreamCleanups.push(this.#guard(output, false, true));
    return output;
  }

  /** Returns the function that stops watching the destination. */
  #pipe(source, destination, end) {
    const [closeSource, closeDestination] = [this.#openLink(), this.#openLink()];
    let ended = false;
    const endDestination = () => {
      ended = true;
      destination.end();
    };
    destination.on('close', () => {
      if (!ended) this.#stop(prematureClose(), false);
    });
    source.pipe(destination, { end: false });

    if (!end) closeDestination();
    else if (status.isReadableFinished(source)) process.nextTick(endDestination);
    else source.once('end', endDestination);

    finished(source, { readable: true, writable: false }, (error) => {
      const state = source._readableState;
      // A source that was closed after its last chunk still emits 'end'.
      const willEnd = error && isPremature(error) && state?.ended && !state.errored && !state.errorEmitted;
      if (willEnd) source.once('end', closeSource).once('error', closeSource);
      else closeSource(error);
    });
    return finished(destination, { readable: false, writable: true }, closeDestination);
  }
}

function runPipeline(args, options, callback) {
  const stages = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
  if (stages.length < 2) throw missingArgs('streams');
  return new Pipeline(options, callback).run(stages);
}

function pipeline(args) {
  validateFunction(args.at(-1), 'streams[stream.length - 1]');
  return runPipeline(args.slice(0, -1), {}, callOnce(args.at(-1)));
}

module.exports = { pipeline, runPipeline };
