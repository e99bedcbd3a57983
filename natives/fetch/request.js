const { inspectAs, kInspect } = require('internal/events/interface');
const { isToken } = require('internal/http/binding');
const { defineMessage, setBody, stateOf } = require('./body');
const { Headers } = require('./headers');

/** The options that only a browser acts on are kept for the program to read back. */
const DEFAULTS = {
  destination: '',
  referrer: 'about:client',
  referrerPolicy: '',
  mode: 'cors',
  credentials: 'same-origin',
  cache: 'default',
  redirect: 'follow',
  integrity: '',
  keepalive: false,
  isReloadNavigation: false,
  isHistoryNavigation: false,
};

function parseUrl(input) {
  let url;
  try {
    url = new URL(input);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${input}`, { cause });
  }
  if (url.username || url.password)
    throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${input}`);
  return url.href;
}

function readMethod(method) {
  if (!isToken(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(connect|trace|track)$/i.test(method)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return /^(delete|get|head|options|post|put)$/i.test(method) ? method.toUpperCase() : method;
}

class Request {
  constructor(input, options = undefined) {
    const init = options ?? {};
    const base =
      input instanceof Request ? stateOf.get(input) : { ...DEFAULTS, method: 'GET', url: parseUrl(input), body: null };
    const state = { ...base, method: readMethod(`${init.method ?? base.method}`), duplex: 'half' };
    for (const name in DEFAULTS) state[name] = init[name] ?? base[name];
    state.headers = new Headers(init.headers ?? base.headers);
    state.followed = init.signal === undefined ? base.followed : init.signal;
    state.signal = undefined;
    stateOf.set(this, state);

    if ((init.body ?? base.body) !== null && (state.method === 'GET' || state.method === 'HEAD')) {
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    }
    if (init.body != null) {
      setBody(state, init.body);
      if (state.body.length === undefined && !init.duplex)
        throw new TypeError('RequestInit: duplex option is required when sending a body.');
    } else if (base.body) {
      if (!base.body.isUsable)
        throw new TypeError('Cannot construct a Request with a Request object that has already been used.');
      state.body = base.body.move();
    }
  }

  get signal() {
    const state = stateOf.get(this);
    state.signal ??= AbortSignal.any(state.followed ? [state.followed] : []);
    return state.signal;
  }

  clone() {
    const state = stateOf.get(this);
    if (state.body && !state.body.isUsable) throw new TypeError('unusable');
    const copy = Object.create(Request.prototype);
    stateOf.set(copy, {
      ...state,
      headers: new Headers(state.headers),
      body: state.body?.clone() ?? null,
      signal: undefined,
    });
    return copy;
  }

  [kInspect](depth, options) {
    const shown = ['method', 'url', 'headers', ...Object.keys(DEFAULTS), 'signal'];
    return inspectAs('Request', Object.fromEntries(shown.map((name) => [name, this[name]])), depth, options);
  }
}

defineMessage(Request, ['method', 'url', 'headers', ...Object.keys(DEFAULTS), 'duplex']);

module.exports = { Request, parseUrl };
