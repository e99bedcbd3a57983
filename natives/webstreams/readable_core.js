const { Status, doNothing, invalidState } = require('./shared');

/**
 * The lock on a readable stream, with the reads that wait. A read request has the methods
 * chunk(value), close(value) and error(reason).
 */
class ReaderCore {
  requests = [];
  closed = new Status();

  constructor(stream, isBYOB = false) {
    if (stream.reader) throw invalidState('ReadableStream is locked');
    this.stream = stream;
    this.isBYOB = isBYOB;
    stream.reader = this;
    if (stream.state === 'closed') this.closed.resolve();
    else if (stream.state === 'errored') this.closed.reject(stream.storedError);
  }

  read(request) {
    const { stream } = this;
    stream.disturbed = true;
    if (stream.state === 'closed') request.close();
    else if (stream.state === 'errored') request.error(stream.storedError);
    else stream.source.read(request);
  }

  readInto(view, min, request) {
    const { stream } = this;
    stream.disturbed = true;
    if (stream.state === 'errored') request.error(stream.storedError);
    else stream.source.readInto(view, min, request);
  }

  release() {
    const { stream } = this;
    if (!stream) return;
    // One error serves all readers: making one for each release would cost more than the rest of it.
    ReaderCore.released ??= invalidState('Reader released');
    this.closed.reject(ReaderCore.released);
    stream.source.onReaderReleased();
    stream.reader = this.stream = undefined;
    if (this.requests.length > 0) this.failRequests(invalidState('Releasing reader'));
  }

  failRequests(error) {
    for (const request of this.requests.splice(0)) request.error(error);
  }
}

class ReadableCore {
  state = 'readable';
  storedError;
  disturbed = false;
  reader;
  source;
  // For stream.finished(), which takes no lock.
  closed = new Status();

  /** How many reads of the given kind wait. */
  waiting(isBYOB) {
    return this.reader?.isBYOB === isBYOB ? this.reader.requests.length : 0;
  }

  cancel(reason) {
    this.disturbed = true;
    if (this.state === 'closed') return Promise.resolve();
    if (this.state === 'errored') return Promise.reject(this.storedError);
    this.close();
    for (const request of this.reader?.requests.splice(0) ?? []) request.close();
    return this.source.cancel(reason).then(doNothing);
  }

  close() {
    this.state = 'closed';
    this.closed.resolve();
    this.reader?.closed.resolve();
    // A BYOB read ends only when the source hands its buffer back.
    if (this.waiting(false) > 0) for (const request of this.reader.requests.splice(0)) request.close();
  }

  error(error) {
    this.state = 'errored';
    this.storedError = error;
    this.closed.reject(error);
    this.reader?.closed.reject(error);
    this.reader?.failRequests(error);
  }
}

module.exports = { ReadableCore, ReaderCore };
