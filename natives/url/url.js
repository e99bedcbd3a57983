const { markAsUncloneable } = require('internal/clone');
const { invalidArgType, missingArgs } = require('internal/errors');
const { defineInterface, kInspect } = require('internal/events/interface');
const { invalidURL, parse, update } = require('internal/url/native');

const SHOWN = 'href origin protocol username password host hostname port pathname search searchParams hash'.split(' ');

function parseArguments(count, input, base) {
  if (count === 0) throw missingArgs('url');
  return parse(`${input}`, base === undefined ? base : `${base}`);
}

class URL {
  #parts;
  // The URLSearchParams, once asked for, and the way to replace its contents.
  #query;
  // Set while the parameters are ahead of the parts, so that many appends cost one serialization.
  #stale = false;

  constructor(input, base = undefined) {
    this.#parts = parseArguments(arguments.length, input, base);
    if (this.#parts !== null) return;
    const error = invalidURL(`${input}`);
    if (base !== undefined) error.base = `${base}`;
    throw error;
  }

  static parse(input, base = undefined) {
    const parts = parseArguments(arguments.length, input, base);
    return parts && new URL(parts.href);
  }

  static canParse(input, base = undefined) {
    return parseArguments(arguments.length, input, base) !== null;
  }

  static createObjectURL(blob) {
    return require('internal/blob/object_urls').create(blob);
  }

  static revokeObjectURL(url) {
    if (arguments.length === 0) throw missingArgs('url');
    require('internal/blob/object_urls').revoke(`${url}`);
  }

  #current() {
    if (this.#stale) {
      this.#stale = false;
      const text = this.#query.serialize();
      this.#parts = update(this.#parts.href, 'search', text && `?${text}`);
    }
    return this.#parts;
  }

  toString() {
    return this.#current().href;
  }

  get href() {
    return this.#current().href;
  }

  set href(value) {
    const query = this.#query;
    const text = `${value}`;
    const parts = parse(text);
    if (parts === null) throw invalidURL(text);
    this.#parts = parts;
    this.#stale = false;
    query?.replace(parts.search);
  }

  get origin() {
    return this.#parts.origin;
  }

  // Defines the other parts here, so that they are listed in the standard's order.
  static {
    const defineParts = (names) => {
      for (const name of names) {
        const accessors = {
          get [name]() {
            return name === 'search' ? this.#current().search : this.#parts[name];
          },
          set [name](value) {
            const query = this.#query;
            const text = `${value}`;
            this.#parts = update(this.#current().href, name, text);
            if (name === 'search') query?.replace(this.#parts.search);
          },
        };
        Object.defineProperties(URL.prototype, Object.getOwnPropertyDescriptors(accessors));
      }
    };
    defineParts(SHOWN.slice(2, -2));
    const members = {
      get searchParams() {
        this.#query ??= require('./search_params').link(this.#parts.search, () => {
          this.#stale = true;
        });
        return this.#query.params;
      },
    };
    Object.defineProperties(URL.prototype, Object.getOwnPropertyDescriptors(members));
    defineParts(['hash']);
    Object.assign(URL.prototype, {
      toJSON() {
        return this.#current().href;
      },
    });
  }

  [kInspect](depth, options) {
    if (typeof depth === 'number' && depth < 0) return this;
    const fields = Object.fromEntries(SHOWN.map((name) => [name, this[name]]));
    if (options.showHidden) fields[Symbol('context')] = new (require('./context').URLContext)(this);
    return `${this.constructor.name} ${require('internal/util/inspect').inspect(fields, options)}`;
  }
}

defineInterface(URL);
markAsUncloneable(URL.prototype);
for (const name of ['parse', 'canParse', 'createObjectURL', 'revokeObjectURL']) {
  Object.defineProperty(URL, name, { enumerable: true });
}

function urlToHttpOptions(url) {
  if (Object(url) !== url) throw invalidArgType('url', 'Object', url);
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options = { __proto__: null, ...url, protocol, hostname: hostname?.replace(/^\[(.*)]$/, '$1'), hash, search };
  Object.assign(options, { pathname, path: `${pathname || ''}${search || ''}`, href });
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

module.exports = { URL, urlToHttpOptions };
