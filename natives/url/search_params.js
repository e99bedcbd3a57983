const { markAsUncloneable } = require('internal/clone');
const { codedError, invalidThis, missingArgs } = require('internal/errors');
const { defineInterface, isObject, kInspect } = require('internal/events/interface');
const { parseQuery, serializeQuery } = require('internal/url/native');
const { validateFunction } = require('internal/validators');

const toText = (value) => `${value}`.toWellFormed();

function inspectInside(value, depth, options) {
  return require('internal/util/inspect').inspect(value, { ...options, depth: depth === null ? null : depth - 1 });
}

function pairsOfIterable(iterable) {
  return Array.from(iterable, (pair) => {
    const items = isObject(pair) && typeof pair[Symbol.iterator] === 'function' ? [...pair] : [];
    if (items.length === 2) return items.map(toText);
    throw codedError(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
  });
}

function pairsOf(init) {
  if (!isObject(init)) return parseQuery(`${init ?? ''}`);
  const iterate = init[Symbol.iterator];
  if (typeof iterate === 'function') return pairsOfIterable(init);
  if (iterate != null) throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  // Two keys may become the same name, when they differ only in lone surrogates.
  const values = new Map();
  for (const key of Reflect.ownKeys(init)) {
    if (Reflect.getOwnPropertyDescriptor(init, key)?.enumerable) values.set(toText(key), toText(init[key]));
  }
  return [...values];
}

class ParamsIterator extends Iterator {
  #state;
  #pick;
  #index = 0;

  constructor(state, pick) {
    super();
    this.#state = state;
    this.#pick = pick;
  }

  static #check(value) {
    if (!isObject(value) || !(#state in value)) throw invalidThis('URLSearchParamsIterator');
  }

  next() {
    ParamsIterator.#check(this);
    const { pairs } = this.#state;
    if (this.#index >= pairs.length) return { value: undefined, done: true };
    return { value: this.#pick(pairs[this.#index++]), done: false };
  }

  [kInspect](depth, options) {
    ParamsIterator.#check(this);
    if (typeof depth === 'number' && depth < 0) return options.stylize('[Object]', 'special');
    const items = this.#state.pairs.slice(this.#index).map(this.#pick);
    const gap = inspectInside(items, depth, options).includes('\n') ? '\n  ' : ' ';
    const texts = items.map((item) => inspectInside(item, depth, options));
    return `${this[Symbol.toStringTag]} {${gap}${texts.join(`,${gap}`)} }`;
  }
}

defineInterface(ParamsIterator);
Object.defineProperty(ParamsIterator.prototype, Symbol.toStringTag, { value: 'URLSearchParams Iterator' });
delete ParamsIterator.prototype.constructor;

// Checks the receiver, and that the named arguments are among those given.
let stateOf;

// Selects the pairs that have a name and, if one is given, a value.
function matcher(name, value) {
  const [wantedName, wantedValue] = [toText(name), value === undefined ? value : toText(value)];
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}

class URLSearchParams {
  // { pairs, onChange }
  #state;

  static {
    stateOf = (params, given = 0, ...required) => {
      if (!isObject(params) || !(#state in params)) throw invalidThis('URLSearchParams');
      if (given < required.length) throw missingArgs(...required);
      return params.#state;
    };
  }

  constructor(init = undefined) {
    this.#state = { pairs: pairsOf(init), onChange: undefined };
  }

  get size() {
    return stateOf(this).pairs.length;
  }

  append(name, value) {
    const state = stateOf(this, arguments.length, 'name', 'value');
    const pair = [toText(name), toText(value)];
    state.pairs.push(pair);
    state.onChange?.();
  }

  delete(name, value = undefined) {
    const state = stateOf(this, arguments.length, 'name');
    const matches = matcher(name, value);
    state.pairs = state.pairs.filter((pair) => !matches(pair));
    state.onChange?.();
  }

  get(name) {
    return stateOf(this, arguments.length, 'name').pairs.find(matcher(name))?.[1] ?? null;
  }

  getAll(name) {
    const { pairs } = stateOf(this, arguments.length, 'name');
    return pairs.filter(matcher(name)).map((pair) => pair[1]);
  }

  has(name, value = undefined) {
    return stateOf(this, arguments.length, 'name').pairs.some(matcher(name, value));
  }

  set(name, value) {
    const state = stateOf(this, arguments.length, 'name', 'value');
    const added = [toText(name), toText(value)];
    const matches = matcher(added[0]);
    const first = state.pairs.findIndex(matches);
    if (first >= 0) state.pairs = state.pairs.filter((pair, index) => index <= first || !matches(pair));
    state.pairs[first < 0 ? state.pairs.length : first] = added;
    state.onChange?.();
  }

  sort() {
    const state = stateOf(this);
    state.pairs.sort(([a], [b]) => (a > b) - (a < b));
    state.onChange?.();
  }

  entries() {
    return new ParamsIterator(stateOf(this), (pair) => [pair[0], pair[1]]);
  }

  forEach(callback, thisArg = undefined) {
    const state = stateOf(this);
    validateFunction(callback, 'callback');
    for (let i = 0; i < state.pairs.length; i++) callback.call(thisArg, state.pairs[i][1], state.pairs[i][0], this);
  }

  keys() {
    return new ParamsIterator(stateOf(this), (pair) => pair[0]);
  }

  values() {
    return new ParamsIterator(stateOf(this), (pair) => pair[1]);
  }

  toString() {
    return serializeQuery(stateOf(this).pairs);
  }

  [kInspect](depth, options) {
    const { pairs } = stateOf(this);
    if (typeof depth === 'number' && depth < 0) return options.stylize('[Object]', 'special');
    const { name } = this.constructor;
    if (pairs.length === 0) return `${name} {}`;
    const entries = pairs.map((pair) => pair.map((text) => inspectInside(text, depth, options)).join(' => '));
    const line = require('internal/util/inspect').stripVTControlCharacters(entries.join(', '));
    const gap = line.length > options.breakLength ? '\n  ' : ' ';
    return `${name} {${gap}${entries.join(`,${gap}`)} }`;
  }
}

defineInterface(URLSearchParams);
markAsUncloneable(URLSearchParams.prototype);
const { prototype } = URLSearchParams;
Object.defineProperty(prototype, Symbol.iterator, { value: prototype.entries, writable: true, configurable: true });

/** Returns the parameters of a URL, and the means by which the URL keeps in step with them. */
function link(search, onChange) {
  const params = new URLSearchParams(search);
  const state = Object.assign(stateOf(params), { onChange });
  return {
    params,
    serialize: () => serializeQuery(state.pairs),
    replace(text) {
      state.pairs = parseQuery(text);
    },
  };
}

module.exports = { URLSearchParams, link };
