const { clearInterval, setInterval } = require('timers');
const { kClone } = require('internal/clone');
const { illegalConstructor, invalidArgType, outOfRange } = require('internal/errors');
const { inspectAs, kInspect } = require('internal/events/interface');
const { validateInteger, validateNumber, validateObject } = require('internal/validators');
const { now } = require('./binding');
const samples = require('./samples');

const kPermit = Symbol('permit');
/** For each histogram, its { counts, highest }: a value above the highest is counted as EXCESS. */
const stateOf = new WeakMap();
const EXCESS = -1;
const NO_MINIMUM = 2n ** 63n - 1n;

const countsOf = (histogram) => samples.list(stateOf.get(histogram).counts);
const samplesOf = (histogram) =>
  countsOf(histogram)
    .filter(([value]) => value !== EXCESS)
    .sort(([a], [b]) => a - b);
const sum = (histogram, term) => samplesOf(histogram).reduce((total, [value, count]) => total + term(value) * count, 0);

function addSample(histogram, value, count = 1) {
  const { counts, highest } = stateOf.get(histogram);
  samples.add(counts, value > highest ? EXCESS : value, count);
}

class Histogram {
  constructor(permit, { counts = samples.create(), highest = Infinity } = {}) {
    if (permit !== kPermit) throw illegalConstructor();
    stateOf.set(this, { counts, highest });
  }

  [kClone]() {
    return ['internal/perf/histogram', { ...stateOf.get(this), isRecordable: this instanceof RecordableHistogram }];
  }

  [kInspect](depth, options) {
    if (depth < 0) return `[${this.constructor.name}]`;
    const { min, max, mean, exceeds, stddev, count, percentiles } = this;
    return inspectAs('Histogram', { min, max, mean, exceeds, stddev, count, percentiles }, depth, options);
  }

  get minBigInt() {
    return this.count > 0 ? BigInt(this.min) : NO_MINIMUM;
  }

  get percentilesBigInt() {
    return new Map([...this.percentiles].map(([percentile, value]) => [percentile, BigInt(value)]));
  }

  get count() {
    return sum(this, () => 1);
  }

  get min() {
    return samplesOf(this)[0]?.[0] ?? Number(NO_MINIMUM);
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
    return countsOf(this).find(([value]) => value === EXCESS)?.[1] ?? 0;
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
    samples.clear(stateOf.get(this).counts);
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }
}

for (const name of ['count', 'max', 'exceeds']) {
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
    if (!(other instanceof RecordableHistogram)) throw invalidArgType('other', 'RecordableHistogram', other);
    for (const [value, count] of samplesOf(other)) addSample(this, value, count);
  }
}

class ELDHistogram extends Histogram {
  #resolution;
  #interval = null;

  constructor(permit, resolution) {
    super(permit);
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

exports.revive = (state) => new (state.isRecordable ? RecordableHistogram : Histogram)(kPermit, state);

exports.createHistogram = (options = {}) => {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  if (typeof lowest !== 'bigint') validateInteger(lowest, 'options.lowest', 1);
  if (typeof highest !== 'bigint') validateInteger(highest, 'options.highest', 2 * Number(lowest));
  validateInteger(figures, 'options.figures', 1, 5);
  return new RecordableHistogram(kPermit, { highest: Number(highest) });
};

exports.monitorEventLoopDelay = ({ resolution = 10 } = {}) => {
  validateInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(kPermit, resolution);
};
