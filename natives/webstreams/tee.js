const { createReadable } = require('./readable');
const { ReaderCore } = require('./readable_core');
const { countOne } = require('./shared');

const copyOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();

/** Feeds two branches from one stream, at the pace of the faster. */
class Tee {
  #reading = false;
  // The branch of a byte stream that pulled while a read was under way.
  #pullAgain = null;
  #canceled = Promise.withResolvers();

  constructor(stream) {
    this.stream = stream;
    this.isBytes = Boolean(stream.source.readInto);
    this.reader = new ReaderCore(stream);
    this.branches = [this.#createBranch(), this.#createBranch()];
    this.#forwardErrors();
  }

  #createBranch() {
    const branch = { canceled: false, reason: undefined };
    const algorithms = { pull: async () => this.#pull(branch), cancel: (reason) => this.#cancel(branch, reason) };
    branch.source = createReadable(algorithms, this.isBytes ? null : { highWaterMark: 1, size: countOne });
    return branch;
  }

  #open() {
    return this.branches.filter((branch) => !branch.canceled);
  }

  #finish() {
    if (this.#open().length > 0) this.#canceled.resolve();
  }

  #forwardErrors() {
    const { reader } = this;
    reader.closed.promise.catch((error) => {
      if (reader !== this.reader) return;
      for (const { source } of this.branches) source.error(error);
      this.#finish();
    });
  }

  #cancel(branch, reason) {
    Object.assign(branch, { canceled: true, reason });
    if (this.#open().length === 0) this.#canceled.resolve(this.stream.cancel(this.branches.map((each) => each.reason)));
    return this.#canceled.promise;
  }

  #useReader(isBYOB) {
    if (this.reader.isBYOB === isBYOB) return;
    this.reader.release();
    this.reader = new ReaderCore(this.stream, isBYOB);
    this.#forwardErrors();
  }

  #pull(branch) {
    if (this.#reading) {
      this.#pullAgain ??= branch;
      return;
    }
    this.#reading = true;
    // A branch that is read into a buffer lends it to the stream.
    const view = branch.source.controller.byobRequest?.view;
    const lender = view && branch;
    const request = {
      // The delay lets an error of the stream reach the branches ahead of the chunk.
      chunk: (value) => queueMicrotask(() => this.#onChunk(value, lender)),
      close: (value) => (this.isBytes ? this.#onClose(value, lender) : process.nextTick(() => this.#onClose())),
      error: () => {
        this.#reading = false;
      },
    };
    this.#useReader(Boolean(view));
    if (view) this.reader.readInto(view, 1, request);
    else this.reader.read(request);
  }

  #onChunk(value, lender) {
    this.#pullAgain = null;
    this.#reading = this.isBytes;
    const open = this.#open();
    const keeper = lender ?? open[0];
    const chunks = open.map((branch) => (this.isBytes && branch !== keeper ? copyOf(value) : value));
    open.forEach((branch, index) => {
      if (branch === lender) branch.source.respondWithNewView(value);
      else branch.source.enqueue(chunks[index]);
    });
    if (!this.isBytes) return;
    this.#reading = false;
    if (this.#pullAgain) this.#pull(this.#pullAgain);
  }

  #onClose(view, lender) {
    this.#reading = false;
    for (const { source } of this.#open()) source.close();
    for (const branch of this.#open()) {
      if (branch === lender && view) branch.source.respondWithNewView(view);
      else if (branch.source.destinations?.length > 0 && branch.source.queue.total === 0) branch.source.respond(0);
    }
    this.#finish();
  }
}

module.exports = (stream) => new Tee(stream).branches.map(({ source }) => source.stream.face);
