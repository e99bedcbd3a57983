const { inspectAs, isObject, kInspect } = require('internal/events/interface');
const { isToken } = require('internal/http/binding');
const { defineIterable } = require('./pairs');

/** Each Headers' fields: a Map from lower-case name to { name, values }. */
const fieldsOf = new WeakMap();
const immutable = new WeakSet();

function keyOf(method, name) {
  if (!isToken(`${name}`)) throw new TypeError(`Headers.${method}: "${name}" is an invalid header name.`);
  return `${name}`.toLowerCase();
}

function toValue(method, given) {
  const value = `${given}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  const wide = value.search(/[^\0-\xff]/);
  if (wide >= 0) {
    throw new TypeError(
      `Cannot convert argument to a ByteString because the character at index ${wide} has a value of ${value.charCodeAt(wide)} which is greater than 255.`,
    );
  }
  if (/[\0\r\n]/.test(value)) throw new TypeError(`Headers.${method}: "${value}" is an invalid header value.`);
  return value;
}

function changeable(headers) {
  if (immutable.has(headers)) throw new TypeError('immutable');
  return fieldsOf.get(headers);
}

const join = (key, values) => values.join(key === 'cookie' ? '; ' : ', ');

class Headers {
  constructor(init = undefined) {
    fieldsOf.set(this, new Map());
    if (init === undefined) return;
    if (!isObject(init)) {
      throw new TypeError(
        'Headers constructor: init could not be converted to one of: sequence<sequence<ByteString>>, record<ByteString, ByteString>.',
      );
    }
    const pairs = fieldsOf.has(init) ? rawPairs(init) : init[Symbol.iterator] ? init : Object.entries(init);
    for (const [...pair] of pairs) {
      if (pair.length !== 2)
        throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
      this.append(...pair);
    }
  }

  append(name, value) {
    const [key, text] = [keyOf('append', name), toValue('append', value)];
    const field = changeable(this).get(key);
    if (field) field.values.push(text);
    else fieldsOf.get(this).set(key, { name: `${name}`, values: [text] });
  }

  delete(name) {
    changeable(this).delete(keyOf('delete', name));
  }

  get(name) {
    const key = keyOf('get', name);
    const field = fieldsOf.get(this).get(key);
    return field ? join(key, field.values) : null;
  }

  has(name) {
    return fieldsOf.get(this).has(keyOf('has', name));
  }

  set(name, value) {
    changeable(this).set(keyOf('set', name), { name: `${name}`, values: [toValue('set', value)] });
  }

  getSetCookie() {
    return [...(fieldsOf.get(this).get('set-cookie')?.values ?? [])];
  }

  [kInspect](depth, options) {
    const fields = [...fieldsOf.get(this)].map(([key, { name, values }]) => [name, join(key, values)]);
    return inspectAs('Headers', Object.fromEntries(fields), depth, options);
  }
}

/** The fields as they are sent: in the order and the case that they were given in. */
function rawPairs(headers) {
  return [...fieldsOf.get(headers)].flatMap(([key, { name, values }]) =>
    key === 'set-cookie' ? values.map((value) => [name, value]) : [[name, join(key, values)]],
  );
}

defineIterable(Headers, (headers) =>
  rawPairs(headers)
    .map(([name, value]) => [name.toLowerCase(), value])
    .sort(([a], [b]) => (a > b) - (a < b)),
);

module.exports = { Headers, immutable, rawPairs };
