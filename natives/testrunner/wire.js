// How a test file's process sends its events to the runner: as marked lines of JSON amid its own output.

const { inspectSafely } = require('./failure');

const MARK = '\x1enode:test\x1e';
const kInspect = Symbol.for('nodejs.util.inspect.custom');

const mapEntries = (entries, convert) => entries.map(([key, value]) => [key, convert(value)]);

/** Returns a value as [kind, ...parts]. What JSON cannot carry travels as the text that inspects it. */
function pack(value, outer = []) {
  if (value === undefined) return ['undefined'];
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return ['plain', value];
  if (typeof value === 'number') return ['number', Object.is(value, -0) ? '-0' : `${value}`];
  if (typeof value === 'bigint') return ['bigint', `${value}`];
  if (typeof value !== 'object' || outer.includes(value)) return ['text', inspectSafely(value, { depth: 0 })];

  const fields = () => mapEntries(Object.entries(value), (field) => pack(field, [...outer, value]));
  if (value instanceof Error) {
    const hidden = ['stack', 'message', 'name', 'cause', 'errors']
      .filter((key) => key in value)
      .map((key) => [key, value[key]]);
    return ['error', fields(), mapEntries(hidden, (field) => pack(field, [...outer, value]))];
  }
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Array.prototype) return ['array', fields()];
  if (prototype === Object.prototype || prototype === null) return ['object', fields(), prototype === null];
  return ['text', inspectSafely(value)];
}

function withFields(target, fields, enumerable = true) {
  for (const [key, value] of mapEntries(fields, unpack)) {
    Object.defineProperty(target, key, { value, enumerable, configurable: true, writable: true });
  }
  return target;
}

function unpackError(fields, hidden) {
  const error = withFields(withFields(new Error(), hidden, false), fields);
  const Class = globalThis[error.name];
  return Class?.prototype instanceof Error ? Object.setPrototypeOf(error, Class.prototype) : error;
}

const UNPACKERS = {
  undefined: () => undefined,
  plain: (value) => value,
  number: Number,
  bigint: BigInt,
  text: (text) => Object.defineProperty({}, kInspect, { value: () => text }),
  error: unpackError,
  array: (fields) => withFields([], fields),
  object: (fields, isBare) => withFields(isBare ? { __proto__: null } : {}, fields),
};

const unpack = ([kind, ...parts]) => UNPACKERS[kind](...parts);

exports.encode = (event) => `${MARK}${JSON.stringify(pack(event))}\n`;

/** Splits a line of a child's output into the program's own text and the event after it, if any. */
exports.decode = (line) => {
  const at = line.indexOf(MARK);
  if (at < 0) return { text: line };
  return { text: line.slice(0, at), event: unpack(JSON.parse(line.slice(at + MARK.length))) };
};
