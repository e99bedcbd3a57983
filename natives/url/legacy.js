// url.parse and url.format. They follow no standard: each oddity here is one that programs can see in Node.

const { invalidArgType } = require('internal/errors');
const native = require('internal/url/native');
const { validateObject, validateString } = require('internal/validators');
const querystring = require('querystring');

const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');
const MAX_HOSTNAME = 255;

const hasSlashes = (protocol) => /^(https?|ftp|gopher|file|wss?):?$/.test(protocol);
const isBracketed = (hostname) => hostname.startsWith('[') && hostname.endsWith(']');
const escapeCharacter = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

const warned = new Set();
function warnOnce(code, message) {
  if (warned.has(code)) return;
  warned.add(code);
  process.emitWarning(message, 'DeprecationWarning', code);
}

// Splits text before the first match of a pattern.
function cutBefore(text, pattern) {
  const at = text.search(pattern);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at)];
}

function trim(text) {
  const isBlank = (index) => text[index] <= ' ' || text[index] === '\xa0' || text[index] === '\ufeff';
  let [start, end] = [0, text.length];
  while (start < end && isBlank(start)) start++;
  while (end > start && isBlank(end - 1)) end--;
  return text.slice(start, end);
}

function Url() {
  for (const field of FIELDS) this[field] = null;
}

function checkHostname(hostname, input) {
  if (hostname === '' || hostname.length > MAX_HOSTNAME) return '';
  const bracketed = isBracketed(hostname);
  const checked = bracketed ? hostname.toLowerCase() : native.toASCII(hostname);
  const forbidden = bracketed ? /[\0\t\n\r #%/<>?@\\^|]/ : /[\0\t\n\r #%/:<>?@[\\\]^|]/;
  if (checked === '' || forbidden.test(checked)) throw native.invalidURL(input);
  return checked;
}

// Takes the credentials, host and port from the start of text, and returns the rest.
function takeAuthority(url, text, input) {
  const [raw, tail] = cutBefore(text, /[#/?]/);
  const authority = raw.replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  const [host, spill] = cutBefore(authority.slice(at + 1), /[ "%';<>\\^`{|}]/);
  url.host = host;
  url.parseHost();
  let [hostname, rest] = [url.hostname ?? '', spill + tail];
  if (!isBracketed(hostname) && hostname.includes(':')) {
    warnOnce('DEP0170', `The URL ${input} is invalid. Future versions of Node.js will throw an error.`);
    const [name, badPort] = cutBefore(hostname, /:/);
    [hostname, rest] = [name, `/${badPort}${rest}`];
  }
  hostname = checkHostname(hostname, input);
  url.host = url.port ? `${hostname}:${url.port}` : hostname;
  url.hostname = isBracketed(hostname) ? hostname.slice(1, -1) : hostname;
  return isBracketed(hostname) && rest[0] !== '/' ? `/${rest}` : rest;
}

// Takes the protocol and the authority, if there are any, and returns the rest.
function takeOrigin(url, text, input, slashesDenoteHost) {
  const protocol = /^[a-z0-9.+-]+:/i.exec(text)?.[0] ?? '';
  url.protocol = protocol.toLowerCase() || null;
  let rest = text.slice(protocol.length);
  if (url.protocol === 'javascript:') return rest;
  if (rest.startsWith('//') && (slashesDenoteHost || protocol || /^\/\/[^@/]+@[^@/]/.test(rest))) {
    url.slashes = true;
    rest = rest.slice(2);
  }
  if (url.slashes || (protocol && !hasSlashes(protocol))) rest = takeAuthority(url, rest, input);
  return rest.replace(/[\t\n\r "'<>\\^`{|}]/g, escapeCharacter);
}

Url.prototype.parse = function parse(input, parseQueryString, slashesDenoteHost) {
  validateString(input, 'url');
  const [location, suffix] = cutBefore(trim(input), /[?#]/);
  const text = location.replaceAll('\\', '/') + suffix;
  // What a server is sent is taken as it is.
  const isPlainPath = !slashesDenoteHost && !location.includes('@') && /^\/(?!\/\/)[^#\s]*$/.test(text);
  const [resource, hash] = cutBefore(isPlainPath ? text : takeOrigin(this, text, input, slashesDenoteHost), /#/);
  const [pathname, search] = cutBefore(resource, /\?/);
  this.hash = hash || null;
  this.search = search || null;
  if (parseQueryString) this.query = querystring.parse(search.slice(1));
  else if (search) this.query = search.slice(1);
  this.pathname = pathname || (this.hostname && hasSlashes(this.protocol) ? '/' : null);
  this.path = (this.pathname ?? '') + search || null;
  this.href = isPlainPath ? text : this.format();
  return this;
};

function formatHost({ auth, host, hostname, port }) {
  if (!host && !hostname) return '';
  const credentials = auth ? `${querystring.escape(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return credentials + host;
  const name = hostname.includes(':') && !isBracketed(hostname) ? `[${hostname}]` : hostname;
  return credentials + (port ? `${name}:${port}` : name);
}

const prefixed = (mark, text) => (!text || text[0] === mark ? text : mark + text);

Url.prototype.format = function format() {
  const protocol = this.protocol ? this.protocol.replace(/:?$/, ':') : '';
  const query = typeof this.query === 'object' ? querystring.stringify(this.query) : '';
  const search = `${this.search || (query && `?${query}`)}`.replaceAll('#', '%23');
  let host = formatHost(this);
  let pathname = `${this.pathname || ''}`.replace(/[#?]/g, escapeCharacter);
  if (this.slashes || (host && hasSlashes(protocol))) {
    [host, pathname] = [`//${host}`, prefixed('/', pathname)];
  } else if (protocol === 'file:') {
    host = '//';
  }
  return protocol + host + pathname + prefixed('?', search) + prefixed('#', this.hash || '');
};

Url.prototype.resolve = function resolve(relative) {
  return this.resolveObject(parse(relative, false, true)).format();
};

Url.prototype.resolveObject = function resolveObject(relative) {
  const reference = typeof relative === 'string' ? new Url().parse(relative, false, true) : relative;
  const result = Object.assign(new Url(), this);
  require('./legacy_resolve').follow(result, reference);
  result.href = result.format();
  return result;
};

Url.prototype.parseHost = function parseHost() {
  const [hostname, port] = cutBefore(this.host, /:\d*$/);
  if (port.length > 1) this.port = port.slice(1);
  if (hostname) this.hostname = hostname;
};

function parse(url, parseQueryString, slashesDenoteHost) {
  if (!warned.has('DEP0169') && !native.calledFromPackage()) {
    warnOnce(
      'DEP0169',
      '`url.parse()` behavior is not standardized and prone to errors that have security implications. ' +
        'Use the WHATWG URL API instead. CVEs are not issued for `url.parse()` vulnerabilities.',
    );
  }
  return url instanceof Url ? url : new Url().parse(url, parseQueryString, slashesDenoteHost);
}

function format(url, options) {
  if (typeof url === 'string') return parse(url).format();
  if (typeof url !== 'object' || url === null) throw invalidArgType('urlObject', ['Object', 'string'], url);
  if (url[Symbol.toStringTag] !== 'URL') return Url.prototype.format.call(url);
  if (options) validateObject(options, 'options');
  return native.format(url.href, options);
}

const resolve = (base, relative) => parse(base, false, true).resolve(relative);
const resolveObject = (base, relative) => (base ? parse(base, false, true).resolveObject(relative) : relative);

module.exports = { Url, parse, resolve, resolveObject, format, hasSlashes };
