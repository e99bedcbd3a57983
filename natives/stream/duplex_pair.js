const Duplex = require('./duplex');

/** One of two streams, each of which reads what is written to the other. */
class DuplexSide extends Duplex {
  #other;
  #releaseWriter = null;

  static pair(options) {
    const sides = [new DuplexSide(options), new DuplexSide(options)];
    [sides[0].#other, sides[1].#other] = [sides[1], sides[0]];
    return sides;
  }

  _read() {
    const release = this.#releaseWriter;
    this.#releaseWriter = null;
    release?.();
  }

  _write(chunk, _encoding, callback) {
    if (chunk.length === 0) {
      process.nextTick(callback);
      return;
    }
    this.#other.push(chunk);
    this.#other.#releaseWriter = callback;
  }

  _final(callback) {
    this.#other.on('end', callback);
    this.#other.push(null);
  }
}

module.exports = DuplexSide.pair;
