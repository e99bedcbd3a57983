const { invalidArgValue } = require('internal/errors');
const { invalidRange, invalidState } = require('./shared');
const { Source } = require('./source');

const viewTypeName = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array.prototype),
  Symbol.toStringTag,
).get;

/** The memory of a read that is being filled. `owner` is 'byob', 'default', or 'none' once its reader has gone. */
class Destination {
  filled = 0;

  constructor(view, min, owner) {
    this.View = globalThis[viewTypeName.call(view) ?? 'DataView'];
    this.elementSize = this.View.BYTES_PER_ELEMENT ?? 1;
    this.minimum = min * this.elementSize;
    this.offset = view.byteOffset;
    this.length = view.byteLength;
    this.bufferLength = view.buffer.byteLength;
    this.buffer = view.buffer.transferToFixedLength();
    this.owner = owner;
  }

  /** Takes the memory away from whoever has a view of it. */
  reclaim(buffer = this.buffer) {
    this.buffer = buffer.transferToFixedLength();
  }

  free() {
    return new Uint8Array(this.buffer, this.offset + this.filled, this.length - this.filled);
  }

  /** Removes the last `count` of the filled bytes, and returns a copy of them. */
  takeBack(count) {
    this.filled -= count;
    return this.free().slice(0, count);
  }

  toView() {
    return new this.View(this.buffer.transferToFixedLength(), this.offset, this.filled / this.elementSize);
  }
}

/** The source of a byte stream. Its queue holds Uint8Arrays. */
class ByteSource extends Source {
  destinations = [];
  // What the controller hands out as byobRequest: { source, view, face }, until it is answered.
  request = null;

  constructor(stream, Controller, algorithms, highWaterMark, autoAllocateChunkSize) {
    super(stream, Controller, algorithms, highWaterMark);
    this.autoAllocateChunkSize = autoAllocateChunkSize;
  }

  #invalidateRequest() {
    if (this.request) Object.assign(this.request, { source: undefined, view: null });
    this.request = null;
  }

  #store(bytes) {
    this.queue.push(bytes, bytes.length);
  }

  discard() {
    super.discard();
    this.#invalidateRequest();
    this.destinations = [];
  }

  onReaderReleased() {
    this.destinations.splice(1);
    if (this.destinations.length > 0) this.destinations[0].owner = 'none';
  }

  #failPartialRead() {
    const error = invalidState('Partial read');
    this.error(error);
    return error;
  }

  close() {
    const [first] = this.destinations;
    if (this.isOpen() && this.queue.total === 0 && first?.filled % first?.elementSize) throw this.#failPartialRead();
    super.close();
  }

  enqueue(view) {
    if (!this.isOpen()) return;
    const { byteOffset, byteLength } = view;
    const bytes = new Uint8Array(view.buffer.transferToFixedLength(), byteOffset, byteLength);
    const [first] = this.destinations;
    if (first) {
      if (first.buffer.detached) throw invalidState('Destination ArrayBuffer is detached');
      this.#invalidateRequest();
      first.reclaim();
      if (first.owner === 'none') this.#salvageFirst();
    }
    this.#serveDefaultReads();
    if (this.stream.waiting(false) > 0) {
      this.destinations.shift();
      this.stream.reader.requests.shift().chunk(bytes);
    } else {
      this.#store(bytes);
      if (this.stream.reader?.isBYOB) this.#commit(this.#fillDestinations());
    }
    this.pullIfNeeded();
  }

  /** Keeps what was written for a reader that has gone, for the next one. */
  #salvageFirst() {
    const first = this.destinations.shift();
    if (first.filled > 0) this.#store(first.takeBack(first.filled));
  }

  #serveDefaultReads() {
    while (this.queue.total > 0 && this.stream.waiting(false) > 0) this.read(this.stream.reader.requests.shift());
  }

  /** Moves queued bytes into a destination, and tells whether it now has enough to be handed over. */
  #fill(destination) {
    const reachable = Math.min(destination.length, destination.filled + this.queue.total);
    const aligned = reachable - (reachable % destination.elementSize);
    const ready = aligned >= destination.minimum;
    const goal = ready ? aligned : reachable;
    while (destination.filled < goal) {
      const [entry] = this.queue.entries;
      const count = Math.min(goal - destination.filled, entry.size);
      destination.free().set(entry.value.subarray(0, count));
      destination.filled += count;
      entry.value = entry.value.subarray(count);
      entry.size -= count;
      this.queue.total -= count;
      if (entry.size === 0) this.queue.shift();
    }
    return ready;
  }

  #fillDestinations() {
    const ready = [];
    while (this.destinations.length > 0 && this.queue.total > 0) {
      if (this.#fill(this.destinations[0])) ready.push(this.destinations.shift());
    }
    return ready;
  }

  #commit(destinations) {
    for (const destination of destinations) {
      const request = this.stream.reader.requests.shift();
      request[this.stream.state === 'closed' ? 'close' : 'chunk'](destination.toView());
    }
  }

  read(request) {
    if (this.queue.total > 0) {
      const bytes = this.queue.shift();
      this.afterDequeue();
      request.chunk(bytes);
      return;
    }
    if (this.autoAllocateChunkSize !== undefined) {
      this.destinations.push(new Destination(new Uint8Array(this.autoAllocateChunkSize), 1, 'default'));
    }
    this.stream.reader.requests.push(request);
    this.pullIfNeeded();
  }

  readInto(view, min, request) {
    const destination = new Destination(view, min, 'byob');
    const isFirst = this.destinations.length === 0;
    if (isFirst && this.stream.state === 'closed') return request.close(destination.toView());
    if (isFirst && this.queue.total > 0) {
      if (this.#fill(destination)) {
        this.afterDequeue();
        return request.chunk(destination.toView());
      }
      if (this.closeRequested) return request.error(this.#failPartialRead());
    }
    this.destinations.push(destination);
    this.stream.reader.requests.push(request);
    if (isFirst) this.pullIfNeeded();
  }

  respond(count) {
    const [first] = this.destinations;
    if ((this.stream.state === 'closed') !== (count === 0)) throw invalidArgValue('bytesWritten', count);
    if (!(count >= 0 && first.filled + count <= first.length)) throw invalidRange('bytesWritten', count);
    first.reclaim();
    this.#onResponse(first, count);
  }

  respondWithNewView(view) {
    const [first] = this.destinations;
    const { byteLength, byteOffset, buffer } = view;
    if (this.stream.state === 'closed' && byteLength > 0) throw invalidState('View is not zero-length');
    if (this.stream.state !== 'closed' && byteLength === 0) throw invalidState('View is zero-length');
    const fits = byteOffset === first.offset + first.filled && first.filled + byteLength <= first.length;
    if (!fits || buffer.byteLength !== first.bufferLength) throw invalidRange('view', view);
    first.reclaim(buffer);
    this.#onResponse(first, byteLength);
  }

  #onResponse(first, count) {
    this.#invalidateRequest();
    first.filled += count;
    if (first.owner === 'none') this.#salvageFirst();

    if (this.stream.state === 'closed') {
      this.#commit(this.destinations.splice(0, this.stream.waiting(true)));
    } else if (first.owner === 'none') {
      this.#commit(this.#fillDestinations());
    } else if (first.filled >= first.minimum) {
      this.destinations.shift();
      const excess = first.filled % first.elementSize;
      if (excess > 0) this.#store(first.takeBack(excess));
      this.#commit([first, ...this.#fillDestinations()]);
    }
    this.pullIfNeeded();
  }
}

module.exports = { ByteSource };
