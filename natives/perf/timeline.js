// Marks, measures and their observers.

const { setImmediate } = require('timers');
const { codedError, illegalConstructor, invalidArgType, invalidArgValue, missingArgs } = require('internal/errors');
const { defineInterface, inspectAs, kInspect } = require('internal/events/interface');
const { validateArray, validateFunction, validateNumber, validateObject } = require('internal/validators');
const { milestone, now } = require('./binding');

const OBSERVABLE = Object.freeze(['dns', 'function', 'http', 'mark', 'measure', 'net', 'resource']);
const MILESTONES = ['nodeStart', 'v8Start', 'bootstrapComplete', 'environment', 'loopStart', 'loopExit'];
const RESOURCE_FIELDS =
  `initiatorType nextHopProtocol workerStart redirectStart redirectEnd fetchStart domainLookupStart
  domainLookupEnd connectStart connectEnd secureConnectionStart requestStart responseStart responseEnd transferSize
  encodedBodySize decodedBodySize deliveryType responseStatus`.split(/\s+/);
/** Lets this file construct what programs may not. */
const kPermit = Symbol('permit');

let defineFields;

class PerformanceEntry {
  #fields;

  constructor(permit, fields) {
    if (permit !== kPermit) throw illegalConstructor();
    this.#fields = fields;
  }

  static {
    defineFields = (Class, names) => {
      for (const name of names) {
        Object.defineProperty(Class.prototype, name, {
          configurable: true,
          get() {
            return this.#fields[name];
          },
        });
      }
    };
  }

  toJSON() {
    return { ...this.#fields };
  }

  [kInspect](depth, options) {
    return inspectAs(this.constructor.name, this.toJSON(), depth, options);
  }
}

const cloneDetail = (detail) => (detail == null ? null : structuredClone(detail));

function checkTime(time, name) {
  validateNumber(time, name);
  if (time < 0) throw codedError(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${time} is not a valid timestamp`);
  return time;
}

class PerformanceMark extends PerformanceEntry {
  constructor(name, options = undefined) {
    if (arguments.length === 0) throw missingArgs('name');
    if (MILESTONES.includes(`${name}`)) throw invalidArgValue('name', `${name}`);
    if (options != null) validateObject(options, 'options');
    const startTime = checkTime(options?.startTime ?? now(), 'startTime');
    super(kPermit, {
      name: `${name}`,
      entryType: 'mark',
      startTime,
      duration: 0,
      detail: cloneDetail(options?.detail),
    });
  }
}

class PerformanceMeasure extends PerformanceEntry {}
class PerformanceNodeEntry extends PerformanceEntry {}
class PerformanceResourceTiming extends PerformanceEntry {}

defineFields(PerformanceEntry, ['name', 'entryType', 'startTime', 'duration', 'detail']);
defineFields(PerformanceResourceTiming, RESOURCE_FIELDS);

function select(entries, type, name) {
  const matches = (entry) =>
    (type === undefined || entry.entryType === type) && (name === undefined || entry.name === `${name}`);
  return entries.filter(matches).sort((a, b) => a.startTime - b.startTime);
}

class PerformanceObserverEntryList {
  #entries;

  constructor(permit, entries) {
    if (permit !== kPermit) throw illegalConstructor();
    this.#entries = entries;
  }

  getEntries() {
    return select(this.#entries);
  }

  getEntriesByType(type) {
    return select(this.#entries, type);
  }

  getEntriesByName(name, type = undefined) {
    return select(this.#entries, type, name);
  }

  [kInspect](depth, options) {
    return inspectAs('PerformanceObserverEntryList', this.#entries, depth, options);
  }
}

let timeline = [];
/** When each mark was last set. */
const markTimes = new Map();
/** For each observer that is connected, the function that offers it an entry. */
const observers = new Map();

class PerformanceObserver {
  #callback;
  #types = new Set();
  #waiting = [];

  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  static get supportedEntryTypes() {
    return OBSERVABLE;
  }

  observe(options = {}) {
    validateObject(options, 'options');
    const { entryTypes, type, buffered } = options;
    if (entryTypes === undefined && type === undefined) throw missingArgs('options.entryTypes', 'options.type');
    if (entryTypes != null && type != null) {
      throw invalidArgValue(
        'options.entryTypes',
        entryTypes,
        'options.entryTypes can not set with options.type together',
      );
    }
    if (entryTypes !== undefined) validateArray(entryTypes, 'options.entryTypes');
    this.#types = new Set(entryTypes ?? [...this.#types, type]);
    if (this.#types.has('http')) require('./http_entries');
    observers.set(this, (entry) => this.#offer(entry));
    if (buffered && type) for (const entry of select(timeline, type)) this.#offer(entry);
  }

  #offer(entry) {
    if (!this.#types.has(entry.entryType) || this.#waiting.push(entry) > 1) return;
    setImmediate(() => {
      if (this.#waiting.length > 0) this.#callback(new PerformanceObserverEntryList(kPermit, this.takeRecords()), this);
    });
  }

  takeRecords() {
    return this.#waiting.splice(0);
  }

  disconnect() {
    observers.delete(this);
    this.#types.clear();
    this.takeRecords();
  }
}

const keep = (entry) => timeline.push(entry);

function notify(entry) {
  for (const offer of observers.values()) offer(entry);
}

function publish(entry) {
  if (!(entry instanceof PerformanceNodeEntry)) keep(entry);
  notify(entry);
  return entry;
}

function timeOf(mark) {
  if (typeof mark === 'number') return checkTime(mark, 'mark');
  if (MILESTONES.includes(mark)) return milestone(mark);
  if (mark === undefined || markTimes.has(`${mark}`)) return mark === undefined ? mark : markTimes.get(`${mark}`);
  throw new DOMException(`The "${mark}" performance mark has not been set`, 'SyntaxError');
}

function readSpan(startOrOptions, endMark) {
  const hasOptions = typeof startOrOptions === 'object' && startOrOptions !== null;
  const { start, end, duration, detail } = hasOptions ? startOrOptions : { start: startOrOptions };
  const refuse = (message) => codedError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);
  if (hasOptions && (start ?? end) !== undefined && endMark !== undefined)
    throw refuse('endMark must not be specified');
  if (![start, end, duration].includes(undefined)) {
    throw refuse('Must not have options.start, options.end, and options.duration specified');
  }
  const endTime =
    timeOf(endMark ?? end) ?? (start !== undefined && duration !== undefined ? timeOf(start) + duration : now());
  const startTime = timeOf(start) ?? (duration !== undefined && end !== undefined ? endTime - duration : 0);
  return { startTime, duration: endTime - startTime, detail: cloneDetail(detail) };
}

function clear(type, name) {
  timeline = timeline.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== `${name}`));
}

function timerify(fn, { histogram } = {}) {
  validateFunction(fn, 'fn');
  if (histogram !== undefined && typeof histogram?.record !== 'function')
    throw invalidArgType('options.histogram', 'RecordableHistogram', histogram);
  function timerified(...args) {
    const startTime = now();
    const report = () => {
      const duration = now() - startTime;
      histogram?.record(Math.ceil(duration * 1e6) || 1);
      const fields = { name: fn.name, entryType: 'function', startTime, duration, detail: args };
      publish(Object.assign(new PerformanceNodeEntry(kPermit, fields), args));
    };
    const result = new.target ? Reflect.construct(fn, args) : Reflect.apply(fn, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(report);
    report();
    return result;
  }
  return Object.defineProperties(timerified, {
    length: { value: fn.length },
    name: { value: `timerified ${fn.name}` },
  });
}

/** The methods of `performance`. */
const methods = {
  mark(...args) {
    const mark = new PerformanceMark(...args);
    markTimes.set(mark.name, mark.startTime);
    return publish(mark);
  },
  measure(name, startOrOptions, endMark) {
    if (name === undefined) throw missingArgs('name');
    return publish(
      new PerformanceMeasure(kPermit, { name: `${name}`, entryType: 'measure', ...readSpan(startOrOptions, endMark) }),
    );
  },
  clearMarks(name) {
    clear('mark', name);
    if (name === undefined) markTimes.clear();
    else markTimes.delete(`${name}`);
  },
  clearMeasures: (name) => clear('measure', name),
  getEntries: () => select(timeline),
  getEntriesByName(...args) {
    if (args.length === 0) throw missingArgs('name');
    return select(timeline, args[1], `${args[0]}`);
  },
  getEntriesByType(...args) {
    if (args.length === 0) throw missingArgs('type');
    return select(timeline, `${args[0]}`);
  },
  timerify,
};

const classes = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  PerformanceResourceTiming,
};
for (const Class of Object.values(classes)) defineInterface(Class);

module.exports = {
  ...classes,
  MILESTONES,
  clear,
  keep,
  methods,
  notify,
  makeResourceEntry: (fields) => new PerformanceResourceTiming(kPermit, fields),
  publishTiming: (fields) => publish(new PerformanceNodeEntry(kPermit, fields)),
};
