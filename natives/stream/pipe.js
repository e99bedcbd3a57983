const { fail } = require('./lifecycle');
const { prependListener } = require('./members');

const isProcessOutput = (stream) => stream._isStdio === true && (stream.fd === 1 || stream.fd === 2);

/** One connection from a readable stream to a destination. */
class Pipe {
  // [emitter, type, listener] for everything that disconnecting has to remove.
  #listeners = [];
  #watchingDrain = false;
  #connected = true;

  constructor(source, destination) {
    this.source = source;
    this.destination = destination;
    this.state = source._readableState;
  }

  #listen(emitter, method, type, listener) {
    this.#listeners.push([emitter, type, listener]);
    if (method === 'prepend') prependListener(emitter, type, listener);
    else emitter[method](type, listener);
  }

  connect(endsDestination) {
    const { source, destination, state } = this;
    const unpipe = () => source.unpipe(destination);
    const onEnd = endsDestination ? () => destination.end() : unpipe;
    const onData = (chunk) => {
      try {
        if (destination.write(chunk) === false) this.#waitForDrain();
      } catch (error) {
        destination.destroy(error);
      }
    };
    const onError = (error) => {
      unpipe();
      destination.removeListener('error', onError);
      if (destination.listenerCount('error') === 0) this.#reportUnheard(error);
    };
    const onUnpipe = (readable, info) => {
      if (readable !== source || info?.hasUnpiped !== false) return;
      info.hasUnpiped = true;
      this.#disconnect();
    };

    if (state.endEmitted) process.nextTick(onEnd);
    else this.#listen(source, 'once', 'end', onEnd);
    this.#listen(destination, 'on', 'unpipe', onUnpipe);
    this.#listen(source, 'on', 'data', onData);
    this.#listen(destination, 'prepend', 'error', onError);
    this.#listen(destination, 'once', 'close', unpipe);
    this.#listen(destination, 'once', 'finish', unpipe);

    destination.emit('pipe', source);
    if (destination.writableNeedDrain === true) this.#waitForDrain();
    else if (!state.flowing) source.resume();
  }

  #reportUnheard(error) {
    const { destination } = this;
    const state = destination._writableState || destination._readableState;
    if (state && !state.errorEmitted) fail(destination, error);
    else destination.emit('error', error);
  }

  #waitForDrain() {
    const { source, destination, state } = this;
    if (this.#connected) {
      if (state.pipes.length === 1 && state.pipes[0] === destination) {
        state.awaitDrainWriters = destination;
        state.multiAwaitDrain = false;
      } else if (state.pipes.includes(destination)) {
        state.awaitDrainWriters.add(destination);
      }
      source.pause();
    }
    if (!this.#watchingDrain) this.#listen(destination, 'on', 'drain', () => this.#onDrain());
    this.#watchingDrain = true;
  }

  #onDrain() {
    const { source, destination, state } = this;
    if (state.awaitDrainWriters === destination) state.awaitDrainWriters = null;
    else if (state.multiAwaitDrain) state.awaitDrainWriters.delete(destination);
    const waiting = state.awaitDrainWriters && state.awaitDrainWriters.size !== 0;
    if (!waiting && state.dataListening) source.resume();
  }

  #disconnect() {
    for (const [emitter, type, listener] of this.#listeners) emitter.removeListener(type, listener);
    this.#connected = false;
    // The source may be waiting for a drain that it can no longer hear.
    const other = this.destination._writableState;
    if (this.#watchingDrain && this.state.awaitDrainWriters && (!other || other.needDrain)) this.#onDrain();
  }
}

exports.pipe = (source, destination, options) => {
  const state = source._readableState;
  if (state.pipes.length === 1 && !state.multiAwaitDrain) {
    state.multiAwaitDrain = true;
    state.awaitDrainWriters = new Set(state.awaitDrainWriters ? [state.awaitDrainWriters] : []);
  }
  state.pipes.push(destination);
  new Pipe(source, destination).connect(options?.end !== false && !isProcessOutput(destination));
  return destination;
};

exports.unpipe = (source, destination) => {
  const state = source._readableState;
  const index = destination ? state.pipes.indexOf(destination) : 0;
  if (index < 0 || state.pipes.length === 0) return source;

  const removed = state.pipes.splice(index, destination ? 1 : state.pipes.length);
  if (state.pipes.length === 0) source.pause();
  for (const each of removed) each.emit('unpipe', source, { hasUnpiped: false });
  return source;
};
