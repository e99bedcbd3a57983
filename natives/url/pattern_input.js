// What a URLPattern is made from, or matched against: a string or an object, as an object of components.

const { parse, update } = require('internal/url/native');
const { compile, escapePattern, tokenize } = require('./pattern_syntax');

const COMPONENTS = ['protocol', 'username', 'password', 'hostname', 'port', 'pathname', 'search', 'hash'];
const DEFAULT_PORTS = { __proto__: null, ftp: '21', file: undefined, http: '80', https: '443', ws: '80', wss: '443' };
const SOME_URL = 'https://host.invalid/';

function valid(value) {
  if (value == null) throw new TypeError('Invalid URL');
  return value;
}

const after = (name, value, href = SOME_URL) => update(href, name, value)[name];

/** By component: gives text the form that it has in a URL, or throws. */
const canonical = {
  protocol: (text) => valid(parse(`${text}://host.invalid`)).protocol.slice(0, -1),
  username: (text) => after('username', text),
  password: (text) => after('password', text),
  hostname: (text) => valid(after('hostname', text, 'file:///') || (/^localhost$/i.test(text) ? 'localhost' : null)),
  ipv6: (text) => valid(/^[\da-f[\]:]*$/i.exec(text))[0].toLowerCase(),
  port: (text) => valid(after('port', text, 'other://host') || null),
  pathname: (text) => (text[0] === '/' ? after('pathname', text) : after('pathname', `/-${text}`).slice(2)),
  opaquePath: (text) => valid(parse(`other:-${text}-`)).pathname.slice(1, -1),
  search: (text) => after('search', `?${text}`, 'other://host').slice(1),
  hash: (text) => after('hash', `#${text}`).slice(1),
};

const withoutMark = (name, text) => text.replace({ protocol: /:$/, search: /^\?/, hash: /^#/ }[name] ?? /^/, '');
const componentsOf = (url) => Object.fromEntries(COMPONENTS.map((name) => [name, withoutMark(name, url[name])]));
const admitsSpecialScheme = ({ regExp }) => Object.keys(DEFAULT_PORTS).some((scheme) => regExp.test(scheme));

// A component comes from the base only if it, and all that are more significant, are missing.
function inherit(init, base, isPattern) {
  const result = {};
  for (const name of COMPONENTS.filter((component) => !/username|password/.test(component))) {
    if (init[name] !== undefined) break;
    result[name] = isPattern ? escapePattern(base[name]) : base[name];
  }
  if (!isPattern && 'port' in result && init.username === undefined) {
    Object.assign(result, { username: base.username, password: base.password });
  }
  return result;
}

function canonicalize(name, text, { protocol }) {
  if (text === '') return text;
  if (name === 'pathname' && protocol && !(protocol in DEFAULT_PORTS)) return canonical.opaquePath(text);
  const value = canonical[name](text);
  return name === 'port' && value === DEFAULT_PORTS[protocol] ? '' : value;
}

/** Fills an object of components in from its baseURL. Those of a URL to match are canonicalized too. */
function resolveInit(init, isPattern) {
  const base = init.baseURL === undefined ? undefined : componentsOf(valid(parse(init.baseURL)));
  const result = base ? inherit(init, base, isPattern) : {};
  for (const name of COMPONENTS.filter((component) => init[component] !== undefined)) {
    let text = withoutMark(name, init[name]);
    if (name === 'pathname' && base?.pathname[0] === '/' && !(isPattern ? /^[\\{]?\// : /^\//).test(text)) {
      const directory = base.pathname.slice(0, base.pathname.lastIndexOf('/') + 1);
      text = (isPattern ? escapePattern(directory) : directory) + text;
    }
    result[name] = isPattern ? text : canonicalize(name, text, result);
  }
  return result;
}

// Lists the characters that may delimit components: those outside groups, and no modifiers.
function delimitersOf(text) {
  let depth = 0;
  return tokenize(text).filter(({ type, value }, i, tokens) => {
    if (type === 'open') depth++;
    if (type === 'close') depth = Math.max(depth - 1, 0);
    const isQuestion = value === '?' && type === 'modifier' && !/name|regexp|close|asterisk/.test(tokens[i - 1]?.type);
    return depth === 0 && (isQuestion || /char|escaped|invalid/.test(type));
  });
}

class Splitter {
  #text;
  #delimiters;
  position = 0;

  constructor(text) {
    this.#text = text;
    this.#delimiters = delimitersOf(text);
  }

  find(characters, before = undefined) {
    const end = before?.index ?? Infinity;
    return this.#delimiters.find(
      ({ index, value }) => index >= this.position && index < end && characters.includes(value),
    );
  }

  // Takes the text before a delimiter, or all that is left.
  takeUntil(delimiter) {
    const start = this.position;
    this.position = delimiter?.index ?? this.#text.length;
    return this.#text.slice(start, this.position);
  }

  skip(character) {
    const delimiter = this.find(character);
    if (delimiter?.index !== this.position) return false;
    this.position += delimiter.type === 'escaped' ? 2 : 1;
    return true;
  }

  // Takes the text before a delimiter that is there, and passes that.
  takePast(delimiter) {
    const text = this.takeUntil(delimiter);
    this.skip(delimiter.value);
    return text;
  }
}

function splitAuthority(splitter, init) {
  const end = splitter.find('/?#');
  const at = splitter.find('@', end);
  const colon = at && splitter.find(':', at);
  if (at) init.username = splitter.takePast(colon ?? at);
  if (colon) init.password = splitter.takePast(at);
  const bracket = splitter.find(']', end);
  const address = bracket ? splitter.takeUntil(bracket) : '';
  const portColon = splitter.find(':', end);
  init.hostname = address + (portColon ? splitter.takePast(portColon) : splitter.takeUntil(end));
  init.port = splitter.takeUntil(end);
}

/** Splits a whole pattern, such as https://*.example.com/:id, into its components. */
function splitPattern(text) {
  const [splitter, init] = [new Splitter(text), {}];
  const colon = splitter.find(':');
  let [isSpecial, hasAuthority] = [false, false];
  if (colon) {
    init.protocol = splitter.takePast(colon);
    isSpecial = admitsSpecialScheme(compile(init.protocol, { encode: canonical.protocol }));
    const start = splitter.position;
    const hasSlashes = splitter.skip('/') && splitter.skip('/');
    if (!hasSlashes) splitter.position = start;
    hasAuthority = hasSlashes || isSpecial;
    if (hasAuthority) splitAuthority(splitter, init);
    else Object.assign(init, { hostname: '', port: '' });
  }
  const end = splitter.find('?#');
  const pathname = splitter.takeUntil(end);
  if (pathname || (colon ? end || !hasAuthority : !end)) init.pathname = pathname || (isSpecial ? '/' : '');
  if (splitter.skip('?') || (end && 'pathname' in init)) init.search = splitter.takeUntil(splitter.find('#'));
  if (splitter.skip('#')) init.hash = splitter.takeUntil();
  return init;
}

module.exports = { COMPONENTS, DEFAULT_PORTS, admitsSpecialScheme, canonical, componentsOf, resolveInit, splitPattern };
