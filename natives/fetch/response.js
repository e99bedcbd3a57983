const { inspectAs, kInspect } = require('internal/events/interface');
const { defineMessage, setBody, stateOf } = require('./body');
const { Headers, immutable } = require('./headers');

const BODILESS_STATUSES = [101, 204, 205, 304];
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

const blank = { type: 'default', url: '', redirected: false, status: 200, statusText: '', body: null };

/** Returns a response whose headers the program cannot change. */
function sealedResponse(fields) {
  const response = Object.create(Response.prototype);
  stateOf.set(response, { ...blank, ...fields });
  immutable.add(fields.headers);
  return response;
}

class Response {
  constructor(body = null, init = undefined) {
    const status = (init?.status ?? 200) & 0xffff;
    if (status < 200 || status > 599)
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    const state = { ...blank, status, statusText: `${init?.statusText ?? ''}`, headers: new Headers(init?.headers) };
    if (/[^\t\x20-\x7e\x80-\xff]/.test(state.statusText)) throw new TypeError('Invalid statusText');
    stateOf.set(this, state);
    if (body === null) return;
    if (BODILESS_STATUSES.includes(status))
      throw new TypeError(`Response constructor: Invalid response status code ${status}`);
    setBody(state, body);
  }

  static error() {
    return sealedResponse({ type: 'error', status: 0, headers: new Headers() });
  }

  static json(data, init = undefined) {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    const headers = new Headers(init?.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(text, { status: init?.status, statusText: init?.statusText, headers });
  }

  static redirect(url, status = 302) {
    const location = require('./request').parseUrl(url);
    if (!REDIRECT_STATUSES.includes(status)) throw new RangeError(`Invalid status code ${status}`);
    return sealedResponse({ status, headers: new Headers({ location }) });
  }

  get ok() {
    return this.status >= 200 && this.status <= 299;
  }

  clone() {
    const state = stateOf.get(this);
    if (state.body && !state.body.isUsable) throw new TypeError('Response.clone: Body has already been consumed.');
    const copy = sealedResponse({ ...state, headers: new Headers(state.headers), body: state.body?.clone() ?? null });
    if (!immutable.has(state.headers)) immutable.delete(copy.headers);
    return copy;
  }

  [kInspect](depth, options) {
    const shown = ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type', 'url'];
    return inspectAs('Response', Object.fromEntries(shown.map((name) => [name, this[name]])), depth, options);
  }
}

defineMessage(Response, ['type', 'url', 'redirected', 'status', 'statusText', 'headers']);

module.exports = { BODILESS_STATUSES, REDIRECT_STATUSES, Response, sealedResponse };
