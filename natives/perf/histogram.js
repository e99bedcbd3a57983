const { clearInterval, setInterval } = require('timers');
const { outOfRange } = require('internal/errors');
const { validateInteger, validateNumber } = require('internal/validators');
const { now } = require('./binding');

/** Each histogram's samples, as a Map from value to count. Unlike Node's buckets, it is exact. */
const countsOf = new WeakMap();

const samplesOf = (histogram) => [...countsOf.get(histogram)].sort(([a], [b]) => a - b);
const sum = (histogram, term) => samplesOf(histogram).reduce((total, [value, count]) => total + term(value) * count, 0);

function addSample(histogram, value, count = 1) {
  const counts = countsOf.get(histogram);
  counts.set(value, (counts.get(value) ?? 0) + count);
}

class Histogram {
  constructor() {
    countsOf.set(this, new Map());
  }

  get count() {
    return sum(this, () => 1);
  }

  get min() {
    return samplesOf(this)[0]?.[0] ?? 2 ** 63;
  }

  get max() {
    return samplesOf(this).at(-1)?.[0] ?? 0;
  }

  get mean() {
    return sum(this, (value) => value) / this.count;
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(sum(this, (value) => (value - mean) ** 2) / this.count);
  }

  get exceeds() {
    return 0;
  }

  percentile(percentile) {
    validateNumber(percentile, 'percentile');
    if (!(percentile > 0 && percentile <= 100)) throw outOfRange('percentile', '> 0 && <= 100', percentile);
    let left = Math.round((percentile / 100) * this.count);
    for (const [value, count] of samplesOf(this)) {
      left -= count;
      if (left <= 0) return value;
    }
    return 0;
  }

  percentileBigInt(percentile) {
    return BigInt(this.percentile(percentile));
  }

  /** Each step covers half of what is left, until the greatest sample is reached. */
  get percentiles() {
    const steps = new Map(this.count > 0 ? [[0, this.min]] : []);
    for (let left = 50, value = this.min; value < this.max; left /= 2) {
      value = this.percentile(100 - left);
      steps.set(100 - left, value);
    }
    return steps.set(100, this.max);
  }

  reset() {
    countsOf.get(this).clear();
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }
}

for (const name of ['count', 'min', 'max', 'exceeds']) {
  Object.defineProperty(Histogram.prototype, `${name}BigInt`, {
    get() {
      return BigInt(this[name]);
    },
  });
}

const nanosecondsSince = (time) => Math.max(1, Math.round((now() - time) * 1e6));

class RecordableHistogram extends Histogram {
  #lastDelta;

  record(value) {
    if (typeof value !== 'bigint') validateInteger(value, 'val', 1);
    addSample(this, Number(value));
  }

  recordDelta() {
    if (this.#lastDelta !== undefined) addSample(this, nanosecondsSince(this.#lastDelta));
    this.#lastDelta = now();
  }

  add(other) {
    for (const [value, count] of samplesOf(other)) addSample(this, value, count);
  }
}

class ELDHistogram extends Histogram {
  #resolution;
  #interval = null;

  constructor(resolution) {
    super();
    this.#resolution = resolution;
  }

  enable() {
    if (this.#interval) return false;
    let last = now();
    this.#interval = setInterval(() => {
      addSample(this, nanosecondsSince(last));
      last = now();
    }, this.#resolution).unref();
    return true;
  }

  disable() {
    const wasEnabled = this.#interval !== null;
    clearInterval(this.#interval);
    this.#interval = null;
    return wasEnabled;
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

exports.createHistogram = () => new RecordableHistogram();

exports.monitorEventLoopDelay = ({ resolution = 10 } = {}) => {
  validateInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(resolution);
};
