// What the classes of web standards have in common.

const kInspect = Symbol.for('nodejs.util.inspect.custom');

/** Gives a class its string tag, and makes its members enumerable, all but the hidden ones. */
function defineInterface(Class, hidden = []) {
  const { prototype } = Class;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (name !== 'constructor' && !hidden.includes(name)) Object.defineProperty(prototype, name, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
}

/** The body of a custom inspect method: shows an object as a name and the given fields. */
function inspectAs(name, fields, depth, options) {
  if (depth < 0) return `[${name}]`;
  const nested = { ...options, depth: options.depth === null ? null : options.depth - 1 };
  return `${name} ${require('internal/util/inspect').inspect(fields, nested)}`;
}

const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

module.exports = { defineInterface, inspectAs, isObject, kInspect };
