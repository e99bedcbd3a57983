const { codedError, invalidThis, missingArgs } = require('internal/errors');
const { validateFunction } = require('internal/validators');
const { afterTurn } = require('./binding');

const closedError = () => codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');

const settling = (resolve, reject) => (error, value) => (error ? reject(error) : resolve(value));

class Dir {
  #entries;
  #path;
  #batchSize;
  #position = 0;
  #closed = false;
  // While an asynchronous read is under way, the operations that wait for it.
  #waiting = null;

  constructor(entries, path, batchSize) {
    if (entries == null) throw missingArgs('handle');
    this.#entries = entries;
    this.#path = path;
    this.#batchSize = batchSize;
  }

  get path() {
    if (!(#path in this)) throw invalidThis('Dir');
    return this.#path;
  }

  read(callback) {
    if (callback === undefined) return new Promise((resolve, reject) => this.read(settling(resolve, reject)));
    if (this.#closed) throw closedError();
    validateFunction(callback, 'callback');
    if (this.#waiting) this.#waiting.push(() => this.read(callback));
    else if (this.#hasBuffered()) process.nextTick(callback, null, this.#next());
    else this.#fetch(callback);
  }

  readSync() {
    this.#checkIdle();
    return this.#next();
  }

  close(callback) {
    if (callback === undefined) return new Promise((resolve, reject) => this.close(settling(resolve, reject)));
    validateFunction(callback, 'callback');
    if (this.#closed) {
      process.nextTick(callback, closedError());
    } else if (this.#waiting) {
      this.#waiting.push(() => this.close(callback));
    } else {
      this.#closed = true;
      afterTurn(() => callback(null));
    }
  }

  closeSync() {
    this.#checkIdle();
    this.#closed = true;
  }

  async *entries() {
    try {
      for (let entry = await this.read(); entry !== null; entry = await this.read()) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.dispose]() {
    if (!this.#closed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#closed) await this.close();
  }

  // Node fetches entries in batches, each of which costs a turn of the loop.
  #hasBuffered() {
    return this.#position % this.#batchSize !== 0 && this.#position < this.#entries.length;
  }

  #fetch(callback) {
    this.#waiting = [];
    afterTurn(() => {
      process.nextTick(() => {
        const waiting = this.#waiting;
        this.#waiting = null;
        for (const operation of waiting) operation();
      });
      callback(null, this.#next());
    });
  }

  #next() {
    return this.#position < this.#entries.length ? this.#entries[this.#position++] : null;
  }

  #checkIdle() {
    if (this.#closed) throw closedError();
    if (this.#waiting) {
      const message = 'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
      throw codedError(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
    }
  }
}

Object.defineProperty(Dir.prototype, Symbol.asyncIterator, {
  value: Dir.prototype.entries,
  writable: true,
  configurable: true,
});

exports.Dir = Dir;
