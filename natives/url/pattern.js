const { codedError } = require('internal/errors');
const { defineInterface, isObject } = require('internal/events/interface');
const { parse } = require('internal/url/native');
const input = require('./pattern_input');
const { compile } = require('./pattern_syntax');

const { COMPONENTS, canonical } = input;

const wrongType = (message) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);

function readInit(source) {
  const given = [...COMPONENTS, 'baseURL'].map((name) => [name, source?.[name]]);
  return Object.fromEntries(given.filter(([, value]) => typeof value === 'string'));
}

function compileAll(source, baseURL, ignoreCase) {
  const isText = typeof source === 'string';
  const given = isText ? { ...input.splitPattern(source), baseURL } : source;
  if (baseURL === undefined ? isText && given.protocol === undefined : !isText) throw new TypeError('Misplaced base');
  const init = input.resolveInit(given, true);
  if (init.port !== undefined && init.port === input.DEFAULT_PORTS[init.protocol]) init.port = '';
  const protocol = compile(init.protocol ?? '*', { encode: canonical.protocol });
  const path = input.admitsSpecialScheme(protocol) ? { delimiter: '/', prefix: '/' } : { encode: canonical.opaquePath };
  const options = {
    hostname: { delimiter: '.', encode: /^[\\{]?\[./.test(init.hostname) ? canonical.ipv6 : canonical.hostname },
    pathname: { ...path, ignoreCase },
    search: { ignoreCase },
    hash: { ignoreCase },
  };
  return new Map(
    COMPONENTS.map((name) => [name, compile(init[name] ?? '*', { encode: canonical[name], ...options[name] })]),
  );
}

// Gives nothing for what is no URL.
function componentsToMatch(source, baseURL) {
  if (typeof source === 'string') {
    const url = parse(source, baseURL);
    return url && input.componentsOf(url);
  }
  if (baseURL !== undefined) throw codedError(TypeError, 'ERR_OPERATION_FAILED', 'Failed to exec URLPattern');
  try {
    return input.resolveInit(source, false);
  } catch {
    return null;
  }
}

class URLPattern {
  #components;

  constructor(source = {}, second = undefined, third = undefined) {
    if (typeof source !== 'string' && typeof source !== 'object')
      throw wrongType('Input must be an object or a string');
    const hasBase = typeof second === 'string' || third !== undefined;
    const options = hasBase ? third : second;
    if (options != null && !isObject(options)) {
      throw wrongType(hasBase ? 'options must be an object' : 'second argument must be a string or object');
    }
    const [init, ignoreCase] = [typeof source === 'string' ? source : readInit(source), Boolean(options?.ignoreCase)];
    try {
      this.#components = compileAll(init, hasBase ? `${second}` : undefined, ignoreCase);
    } catch {
      throw codedError(TypeError, 'ERR_INVALID_URL_PATTERN', 'Failed to construct URLPattern');
    }
  }

  static #componentsOf(pattern) {
    if (!isObject(pattern) || !(#components in pattern)) throw new TypeError('Illegal invocation');
    return pattern.#components;
  }

  static {
    for (const name of COMPONENTS) {
      const get = function () {
        return URLPattern.#componentsOf(this).get(name).pattern;
      };
      Object.defineProperty(URLPattern.prototype, name, { get, configurable: true });
    }
  }

  get hasRegExpGroups() {
    return [...URLPattern.#componentsOf(this).values()].some((component) => component.hasRegExpGroups);
  }

  exec(source = {}, baseURL = undefined) {
    const components = URLPattern.#componentsOf(this);
    if (typeof source !== 'string' && typeof source !== 'object') {
      throw wrongType('URLPattern input needs to be a string or an object');
    }
    if (baseURL !== undefined && typeof baseURL !== 'string') throw wrongType('baseURL must be a string');
    const subject = typeof source === 'string' ? source : readInit(source);
    const values = componentsToMatch(subject, baseURL);
    if (!values) return null;
    const result = { __proto__: null, inputs: baseURL === undefined ? [subject] : [subject, baseURL] };
    for (const [component, { regExp, names }] of components) {
      const match = regExp.exec(values[component] ?? '');
      if (!match) return null;
      const groups = Object.fromEntries(names.map((name, i) => [name, match[i + 1]]));
      result[component] = { __proto__: null, input: match.input, groups: { __proto__: null, ...groups } };
    }
    return result;
  }

  test(source = undefined, baseURL = undefined) {
    return URLPattern.prototype.exec.call(this, source, baseURL) !== null;
  }
}

defineInterface(URLPattern);

module.exports = { URLPattern };
