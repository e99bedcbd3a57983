// The MIME Sniffing Standard's media types.

const { codedError } = require('internal/errors');

const NOT_TOKEN = /[^-!#$%&'*+.^_`|~A-Za-z0-9]/;
const NOT_QUOTABLE = /[^\t -~\x80-\xff]/;
// A name, then either a quoted value, after which the rest is ignored, or a plain one.
const PARAMETER = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:\\.?|[^"\\])*)[^;]*|([^;]*)))?/gs;

function trimEnd(text) {
  let end = text.length;
  while (end > 0 && '\t\n\r '.includes(text[end - 1])) end--;
  return text.slice(0, end);
}

function syntaxError(part, source, index) {
  const place = index < 0 ? '' : ` at ${index}`;
  return codedError(
    TypeError,
    'ERR_INVALID_MIME_SYNTAX',
    `The MIME syntax for a ${part} in "${source}" is invalid${place}`,
  );
}

const isToken = (text) => text !== '' && !NOT_TOKEN.test(text);

function checkToken(part, text, source = text) {
  if (!isToken(text)) throw syntaxError(part, source, text.search(NOT_TOKEN));
  return text;
}

class MIMEParams {
  #values = new Map();

  delete(name) {
    this.#values.delete(name);
  }

  get(name) {
    return this.#values.get(name) ?? null;
  }

  has(name) {
    return this.#values.has(name);
  }

  set(name, value) {
    const [key, text] = [checkToken('parameter name', `${name}`), `${value}`];
    if (NOT_QUOTABLE.test(text)) throw syntaxError('parameter value', text, text.search(NOT_QUOTABLE));
    this.#values.set(key, text);
  }

  *entries() {
    yield* this.#values;
  }

  *keys() {
    yield* this.#values.keys();
  }

  *values() {
    yield* this.#values.values();
  }

  toString() {
    const quoted = (value) => (isToken(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`);
    return Array.from(this.#values, ([name, value]) => `${name}=${quoted(value)}`).join(';');
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  constructor(input) {
    const source = `${input}`;
    const [, type, slash, subtype, parameters] = /^[\t\n\r ]*([^/]*)(\/?)([^;]*)(.*)$/s.exec(source);
    this.#type = checkToken('type', type, source).toLowerCase();
    if (!slash) throw syntaxError('type', source, -1);
    this.#subtype = checkToken('subtype', trimEnd(subtype), source).toLowerCase();
    for (const [, name, quoted, plain = ''] of trimEnd(parameters).matchAll(PARAMETER)) {
      const value = quoted?.replace(/\\(.)/gs, '$1') ?? trimEnd(plain);
      const isValid = isToken(name) && (value !== '' || quoted === '') && !NOT_QUOTABLE.test(value);
      if (isValid && !this.#params.has(name.toLowerCase())) this.#params.set(name.toLowerCase(), value);
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = checkToken('type', `${value}`).toLowerCase();
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = checkToken('subtype', `${value}`).toLowerCase();
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const parameters = `${this.#params}`;
    return `${this.#type}/${this.#subtype}${parameters && `;${parameters}`}`;
  }
}

function alias({ prototype }, key, method) {
  Object.defineProperty(prototype, key, { value: prototype[method], writable: true, configurable: true });
}
alias(MIMEParams, Symbol.iterator, 'entries');
alias(MIMEParams, 'toJSON', 'toString');
alias(MIMEType, 'toJSON', 'toString');

module.exports = { MIMEParams, MIMEType };
