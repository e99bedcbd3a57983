// Each public class is a thin face that checks arguments. The standard's algorithms are methods of
// a core object behind it, out of reach of whatever a program patches.

const { markAsUncloneable } = require('internal/clone');
const { codedError, invalidArgValue, invalidThis } = require('internal/errors');
const { defineInterface, inspectAs, kInspect } = require('internal/events/interface');
const { validateFunction, validateObject } = require('internal/validators');

const kState = Symbol('kState');

const doNothing = () => {};
const invalidState = (message) => codedError(TypeError, 'ERR_INVALID_STATE', `Invalid state: ${message}`);
const invalidRange = (name, value) => invalidArgValue(name, value, undefined, RangeError);

/** Returns the function that finds the core behind a `this`, or throws. `role` tells a core's two faces apart. */
function coreFinder(Core, className, role) {
  return (face) => {
    const core = face?.[kState];
    if (core instanceof Core && (role === undefined || core[role] === face)) return core;
    throw invalidThis(className);
  };
}

/** Gives a core a face without running the face's constructor. */
function createFace(Class, core) {
  const face = Object.create(Class.prototype);
  face[kState] = core;
  return face;
}

/** Finishes a public class. `fieldsOf` gives what inspecting an instance shows. */
function defineFace(Class, fieldsOf = () => ({})) {
  defineInterface(Class);
  markAsUncloneable(Class.prototype);
  function value(depth, options) {
    if (!(this instanceof Class)) throw invalidThis(Class.name);
    return depth < 0 ? this : inspectAs(Class.name, fieldsOf(this), depth, options);
  }
  Object.defineProperty(Class.prototype, kInspect, { value, configurable: true, writable: true });
}

/** The body of a method that returns a promise: what it throws becomes a rejection. */
function promising(body) {
  try {
    return body();
  } catch (error) {
    return Promise.reject(error);
  }
}

/** A promise that says how a stream fares. Nobody has to handle its rejection. */
class Status {
  pending = true;

  constructor() {
    this.#renew();
  }

  #renew() {
    this.deferred = Promise.withResolvers();
    this.promise = this.deferred.promise;
  }

  resolve() {
    this.pending = false;
    this.deferred.resolve();
    return this;
  }

  /** If the promise has settled already, a rejected one takes its place. */
  reject(error) {
    if (!this.pending) this.#renew();
    this.pending = false;
    this.deferred.reject(error);
    this.promise.catch(doNothing);
    return this;
  }
}

/** Turns an optional method of a source, a sink or a transformer into a function that returns a promise. */
function algorithmOf(object, owner, name) {
  const method = object[name];
  if (method === undefined) return async () => {};
  validateFunction(method, `${owner}.${name}`);
  return async (...args) => Reflect.apply(method, object, args);
}

/** Returns the start method as a function. Unlike the others it may throw. */
function starterOf(object, owner) {
  const { start } = object;
  if (start === undefined) return doNothing;
  validateFunction(start, `${owner}.start`);
  return (controller) => start.call(object, controller);
}

/** Checks a dictionary argument, which may be missing, and returns something to read it from. */
function dictionary(value, name) {
  if (value === undefined || value === null) return {};
  if (typeof value !== 'function' && !Array.isArray(value)) validateObject(value, name);
  return value;
}

const countOne = () => 1;

function readStrategy(strategy, name, defaultMark) {
  const { size = countOne, highWaterMark = defaultMark } = dictionary(strategy, name);
  validateFunction(size, 'strategy.size');
  const mark = +highWaterMark;
  if (!(mark >= 0)) throw invalidRange('strategy.highWaterMark', mark);
  return { size, highWaterMark: mark };
}

/** A queue that keeps the total of its values' sizes. */
class SizedQueue {
  entries = [];
  total = 0;

  push(value, givenSize) {
    const size = +givenSize;
    if (!(size >= 0 && size < Number.POSITIVE_INFINITY)) throw invalidRange('size', size);
    this.entries.push({ value, size });
    this.total += size;
  }

  shift() {
    const { value, size } = this.entries.shift();
    this.total = Math.max(0, this.total - size);
    return value;
  }

  clear() {
    this.entries = [];
    this.total = 0;
  }
}

module.exports = {
  SizedQueue,
  Status,
  algorithmOf,
  coreFinder,
  countOne,
  createFace,
  defineFace,
  dictionary,
  doNothing,
  invalidRange,
  invalidState,
  kState,
  promising,
  readStrategy,
  starterOf,
};
