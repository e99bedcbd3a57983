const { invalidArgType } = require('internal/errors');
const { validateBoolean, validateInteger } = require('internal/validators');
const { sequences } = require('./cursor');
const { LineReader, askPromising, toOptions } = require('./interface');

class Interface extends LineReader {
  constructor(...args) {
    super(toOptions(...args));
  }

  question(query, options = {}) {
    return askPromising(this, query, options);
  }

  _complete(line, callback) {
    Promise.try(() => this.completer(line)).then((result) => callback(null, result), callback);
  }
}

/** Collects movements of the cursor, to write them at once. */
class Readline {
  #stream;
  #autoCommit;
  #pending = [];

  constructor(stream, options = undefined) {
    if (!require('internal/stream/status').isWritable(stream)) throw invalidArgType('stream', 'Writable', stream);
    this.#stream = stream;
    this.#autoCommit = options?.autoCommit ?? false;
    validateBoolean(this.#autoCommit, 'options.autoCommit');
  }

  #add(sequence) {
    if (this.#autoCommit) process.nextTick(() => this.#stream.write(sequence));
    else this.#pending.push(sequence);
    return this;
  }

  cursorTo(x, y = undefined) {
    validateInteger(x, 'x');
    if (y !== undefined && y !== null) validateInteger(y, 'y');
    return this.#add(sequences.cursorTo(x, y));
  }

  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    validateInteger(dx, 'dx');
    validateInteger(dy, 'dy');
    return this.#add(sequences.moveCursor(dx, dy));
  }

  clearLine(direction) {
    validateInteger(direction, 'dir', -1, 1);
    return this.#add(sequences.clearLine(direction));
  }

  clearScreenDown() {
    return this.#add(sequences.clearScreenDown());
  }

  commit() {
    return new Promise((resolve) => this.#stream.write(this.#pending.splice(0).join(''), resolve));
  }

  rollback() {
    this.#pending = [];
    return this;
  }
}

module.exports = {
  Interface,
  Readline,
  createInterface: (input, output, completer, terminal) => new Interface(input, output, completer, terminal),
};
