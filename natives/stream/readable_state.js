const { Buffer } = require('buffer');
const { outOfRange } = require('internal/errors');
const { SideState, fail } = require('./lifecycle');
const { highWaterMarkOf } = require('./water_marks');

const MAX_HIGH_WATER_MARK = 2 ** 30;
// How many taken chunks may leave a hole at the front of the buffer before it is closed up.
const MAX_HOLE = 1024;

function nextPowerOfTwo(size) {
  if (size > MAX_HIGH_WATER_MARK) throw outOfRange('size', '<= 1GiB', size);
  return 2 ** (32 - Math.clz32(size - 1));
}

/** The buffer of a readable stream, and the rules for when to fill it and whom to tell. */
class ReadableState extends SideState {
  buffer = [];
  bufferIndex = 0;
  pipes = [];
  // The destination, or with multiAwaitDrain the Set of them, that the stream is paused for.
  awaitDrainWriters = null;
  multiAwaitDrain = false;
  decoder = null;
  encoding = null;
  // Null until somebody chooses a way to consume the stream.
  flowing = null;
  paused = false;
  resumeScheduled = false;
  reading = false;
  readingMore = false;
  needReadable = false;
  emittedReadable = false;
  readableListening = false;
  dataListening = false;
  dataEmitted = false;
  ended = false;
  endEmitted = false;

  constructor(options, _stream, isDuplex) {
    super(options);
    this.objectMode = Boolean(options?.objectMode || (isDuplex && options?.readableObjectMode));
    this.highWaterMark = highWaterMarkOf(options, this.objectMode, isDuplex ? 'readableHighWaterMark' : undefined);
    if (options?.encoding) this.decodeAs(options.encoding);
  }

  get pipesCount() {
    return this.pipes.length;
  }

  revive() {
    super.revive();
    this.reading = false;
    this.ended = this.endEmitted = this.readable === false;
  }

  onConstructed(stream) {
    if (this.needReadable) this.scheduleReadAhead(stream);
  }

  decodeAs(encoding) {
    const { StringDecoder } = require('string_decoder');
    this.decoder = new StringDecoder(encoding);
    this.encoding = this.decoder.encoding;

    const text = this.buffer.slice(this.bufferIndex).reduce((all, chunk) => all + this.decoder.write(chunk), '');
    this.dropChunks(this.buffer.length);
    if (text !== '') this.buffer.push(text);
    this.length = text.length;
  }

  wantsMore() {
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  /** Takes in a chunk: straight to the listeners if nothing is ahead of it, else into the buffer. */
  accept(stream, chunk, inFront) {
    if (this.flowing && this.dataListening && this.length === 0 && !this.sync) {
      this.deliver(stream, chunk);
    } else {
      this.length += this.objectMode ? 1 : chunk.length;
      if (!inFront) this.buffer.push(chunk);
      else if (this.bufferIndex > 0) this.buffer[--this.bufferIndex] = chunk;
      else this.buffer.unshift(chunk);
      if (this.needReadable) this.scheduleReadable(stream);
    }
    this.scheduleReadAhead(stream);
  }

  acceptEnd(stream) {
    this.reading = false;
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) {
      this.buffer.push(rest);
      this.length += this.objectMode ? 1 : rest.length;
    }
    this.ended = true;
    if (this.sync) {
      this.scheduleReadable(stream);
    } else {
      this.needReadable = false;
      this.emittedReadable = true;
      announceReadable(stream, this);
    }
  }

  deliver(stream, chunk) {
    if (this.awaitDrainWriters !== null) this.forgetDrainWriters();
    this.dataEmitted = true;
    stream.emit('data', chunk);
  }

  forgetDrainWriters() {
    if (this.multiAwaitDrain) this.awaitDrainWriters.clear();
    else this.awaitDrainWriters = null;
  }

  /** The body of stream.read(). `wanted` is NaN when any amount will do. */
  read(stream, wanted) {
    if (wanted > this.highWaterMark) this.highWaterMark = nextPowerOfTwo(wanted);
    if (wanted !== 0) {
      this.emittedReadable = false;
    } else if (this.needReadable && !this.wantsMore()) {
      if (this.length === 0) this.scheduleEnd(stream);
      else this.scheduleReadable(stream);
      return null;
    }

    let size = this.available(wanted);
    if (size === 0 && this.ended) {
      if (this.length === 0) this.scheduleEnd(stream);
      return null;
    }
    if (this.needReadable || this.length === 0 || this.length - size < this.highWaterMark) {
      if (this.refill(stream)) size = this.available(wanted);
    }

    const chunk = size > 0 ? this.take(size) : null;
    if (chunk === null) {
      size = 0;
      if (this.length <= this.highWaterMark) this.needReadable = true;
    } else {
      this.length -= size;
    }
    if (this.length === 0) {
      if (!this.ended) this.needReadable = true;
      else if (size !== wanted) this.scheduleEnd(stream);
    }
    if (chunk !== null && !this.errorEmitted && !this.closeEmitted) this.deliver(stream, chunk);
    return chunk;
  }

  /** How much a read of `wanted` would get right now. */
  available(wanted) {
    if (wanted <= 0 || (this.length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(wanted))
      return this.flowing && this.length > 0 ? this.buffer[this.bufferIndex].length : this.length;
    if (wanted <= this.length) return wanted;
    return this.ended ? this.length : 0;
  }

  /** Calls _read if that is allowed, and tells whether it answered at once. */
  refill(stream) {
    if (this.reading || this.ended || this.destroyed || this.errored || !this.constructed) return false;
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      stream._read(this.highWaterMark);
    } catch (error) {
      fail(stream, error);
    }
    this.sync = false;
    return !this.reading;
  }

  /** Removes one object, or `size` bytes or characters, from the buffer. It leaves `length` alone. */
  take(size) {
    if (this.length === 0) return null;
    const first = this.buffer[this.bufferIndex];
    if (this.objectMode || size === first.length) {
      this.buffer[this.bufferIndex] = null;
      this.dropChunks(this.bufferIndex + 1);
      return first;
    }

    const pieces = [];
    let index = this.bufferIndex;
    for (let missing = size || this.length; missing > 0 && index < this.buffer.length; ) {
      const chunk = this.buffer[index];
      const whole = chunk.length <= missing;
      pieces.push(whole ? chunk : chunk.slice(0, missing));
      this.buffer[index] = whole ? null : chunk.slice(missing);
      if (whole) index++;
      missing -= chunk.length;
    }
    this.dropChunks(index);
    if (pieces.length === 1) return pieces[0];
    return this.decoder ? pieces.join('') : Buffer.concat(pieces);
  }

  dropChunks(end) {
    if (end === this.buffer.length) {
      this.buffer.length = this.bufferIndex = 0;
    } else if (end > MAX_HOLE && end * 2 > this.buffer.length) {
      this.buffer.splice(0, end);
      this.bufferIndex = 0;
    } else {
      this.bufferIndex = end;
    }
  }

  flow(stream) {
    while (this.flowing && stream.read() !== null);
  }

  scheduleReadable(stream) {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    process.nextTick(announceReadable, stream, this);
  }

  scheduleReadAhead(stream) {
    if (this.readingMore || this.reading || !this.constructed) return;
    this.readingMore = true;
    process.nextTick(readAhead, stream, this);
  }

  scheduleEnd(stream) {
    if (this.endEmitted) return;
    this.ended = true;
    process.nextTick(endReadableNT, stream, this);
  }
}

function announceReadable(stream, state) {
  if (!state.destroyed && !state.errored && (state.length > 0 || state.ended)) {
    stream.emit('readable');
    state.emittedReadable = false;
  }
  if (!state.flowing && !state.ended && state.length <= state.highWaterMark) state.needReadable = true;
  state.flow(stream);
}

function readAhead(stream, state) {
  while (
    !state.ended &&
    !state.reading &&
    (state.length < state.highWaterMark || (state.flowing && state.length === 0))
  ) {
    const before = state.length;
    stream.read(0);
    if (state.length === before) break;
  }
  state.readingMore = false;
}

function endWritableSide(stream) {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

function endReadableNT(stream, state) {
  // An unshift() may have come in between.
  if (state.errored || state.closeEmitted || state.endEmitted || state.length > 0) return;
  state.endEmitted = true;
  stream.emit('end');

  const other = stream._writableState;
  if (stream.writable && stream.allowHalfOpen === false) process.nextTick(endWritableSide, stream);
  else if (state.autoDestroy && (!other || (other.autoDestroy && (other.finished || other.writable === false))))
    stream.destroy();
}

module.exports = ReadableState;
