const { kTransfer } = require('internal/clone');
const { illegalConstructor } = require('internal/errors');
const { validateObject } = require('internal/validators');
const { createReadable } = require('./readable');
const shared = require('./shared');
const { createWritable } = require('./writable');

const { algorithmOf, coreFinder, createFace, defineFace, invalidState, kState, readStrategy } = shared;

/** Joins a writable side to a readable one through a transformer. */
class TransformCore {
  backpressure = true;
  #relieved = Promise.withResolvers();
  // The one run of flush() or cancel(), whichever side asks first.
  #finishing = null;

  constructor(face, transformer, writableStrategy, readableStrategy) {
    this.face = face;
    this.transform =
      transformer.transform === undefined
        ? async (chunk) => this.enqueue(chunk)
        : algorithmOf(transformer, 'transformer', 'transform');
    this.flush = algorithmOf(transformer, 'transformer', 'flush');
    this.cancel = algorithmOf(transformer, 'transformer', 'cancel');
    this.controller = createFace(TransformStreamDefaultController, this);
    const starter = shared.starterOf(transformer, 'transformer');

    const started = Promise.withResolvers();
    const sink = {
      write: (chunk) => this.#write(chunk),
      close: () => this.#close(),
      abort: (reason) => this.#abort(reason),
    };
    const source = { pull: () => this.#pull(), cancel: (reason) => this.#cancel(reason) };
    this.input = createWritable(sink, writableStrategy, () => started.promise);
    this.output = createReadable(source, readableStrategy, () => started.promise);
    started.resolve(starter(this.controller));
  }

  #setBackpressure(backpressure) {
    this.#relieved.resolve();
    this.#relieved = Promise.withResolvers();
    this.backpressure = backpressure;
  }

  #pull() {
    this.#setBackpressure(false);
    return this.#relieved.promise;
  }

  #write(chunk) {
    if (!this.backpressure) return this.#transformOne(chunk);
    return this.#relieved.promise.then(() => {
      if (this.input.state === 'erroring') throw this.input.storedError;
      return this.#transformOne(chunk);
    });
  }

  async #transformOne(chunk) {
    try {
      if (!this.#finishing) await this.transform(chunk, this.controller);
    } catch (error) {
      this.error(error);
      throw error;
    }
  }

  /** Runs the transformer's last step. `other` is the side that did not ask. */
  #finish(step, other, onSuccess, onFailure) {
    if (this.#finishing) return this.#finishing.promise;
    this.#finishing = Promise.withResolvers();
    const { promise, resolve, reject } = this.#finishing;
    const onDone = () => (other.state === 'errored' ? reject(other.storedError) : resolve(onSuccess()));
    step().then(onDone, (error) => {
      onFailure(error);
      reject(error);
    });
    return promise;
  }

  #close() {
    const { output } = this;
    return this.#finish(
      () => this.flush(this.controller),
      output.stream,
      () => output.close(),
      (error) => output.error(error),
    );
  }

  async #abort(reason) {
    const fail = (error) => this.output.error(error);
    return this.#finish(
      () => this.cancel(reason),
      this.output.stream,
      () => fail(reason),
      fail,
    );
  }

  #cancel(reason) {
    const fail = (error) => this.#errorInput(error);
    return this.#finish(
      () => this.cancel(reason),
      this.input,
      () => fail(reason),
      fail,
    );
  }

  #errorInput(error) {
    this.input.error(error);
    if (this.backpressure) this.#setBackpressure(false);
  }

  enqueue(chunk) {
    if (!this.output.isOpen()) throw invalidState('Unable to enqueue');
    try {
      this.output.enqueue(chunk);
    } catch (error) {
      this.#errorInput(error);
      throw this.output.stream.storedError;
    }
    if (!this.backpressure && !this.output.wantsData()) this.#setBackpressure(true);
  }

  error(error) {
    this.output.error(error);
    this.#errorInput(error);
  }

  terminate() {
    this.output.close();
    this.#errorInput(invalidState('TransformStream has been terminated'));
  }
}

const coreOf = coreFinder(TransformCore, 'TransformStream', 'face');
const controlledBy = coreFinder(TransformCore, 'TransformStreamDefaultController', 'controller');

class TransformStream {
  constructor(transformer = {}, writableStrategy = {}, readableStrategy = {}) {
    if (typeof transformer !== 'function' && !Array.isArray(transformer)) validateObject(transformer, 'transformer');
    const input = readStrategy(writableStrategy, 'writableStrategy', 1);
    const output = readStrategy(readableStrategy, 'readableStrategy', 0);
    for (const name of ['readableType', 'writableType']) {
      if (transformer[name] !== undefined) throw shared.invalidRange(`transformer.${name}`, transformer[name]);
    }
    this[kState] = new TransformCore(this, transformer, input, output);
  }

  get readable() {
    return coreOf(this).output.stream.face;
  }

  get writable() {
    return coreOf(this).input.face;
  }

  [kTransfer]() {
    return require('./transfer').sendTransform(this);
  }
}

defineFace(TransformStream, (face) => ({
  readable: face.readable,
  writable: face.writable,
  backpressure: coreOf(face).backpressure,
}));

class TransformStreamDefaultController {
  constructor() {
    throw illegalConstructor();
  }

  get desiredSize() {
    return controlledBy(this).output.desiredSize;
  }

  enqueue(chunk = undefined) {
    controlledBy(this).enqueue(chunk);
  }

  error(reason = undefined) {
    controlledBy(this).error(reason);
  }

  terminate() {
    controlledBy(this).terminate();
  }
}

defineFace(TransformStreamDefaultController, (face) => ({ stream: controlledBy(face).face }));

module.exports = { TransformStream, TransformStreamDefaultController };
