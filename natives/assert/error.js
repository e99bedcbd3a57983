const { validateObject } = require('internal/validators');
const { describe } = require('internal/assert/native');

const hasStack = (value) => value instanceof Error && 'stack' in value;

// A copy of an error that has no stack, which would drown the difference.
function withoutStack(error) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  Object.defineProperty(copy, 'message', { value: error.message });
  if (Object.hasOwn(error, 'cause')) {
    const { cause } = error;
    Object.defineProperty(copy, 'cause', { value: cause instanceof Error ? withoutStack(cause) : cause });
  }
  return copy;
}

function abridge(text) {
  const lines = text.split('\n', 11);
  if (lines.length > 10) return `${lines.slice(0, 10).join('\n')}\n...`;
  return text.length > 512 ? `${text.slice(512)}...` : text;
}

class AssertionError extends Error {
  constructor(options) {
    validateObject(options, 'options');
    const { message, operator, details, diff = 'simple' } = options;
    let { actual, expected } = options;
    if (message == null && hasStack(actual) && hasStack(expected)) {
      actual = withoutStack(actual);
      expected = withoutStack(expected);
    }
    super(describe(actual, expected, operator, message, diff));
    Object.assign(this, { generatedMessage: !message, code: 'ERR_ASSERTION', actual, expected, operator });
    details?.forEach((detail, index) => {
      for (const key of ['message', 'actual', 'expected', 'operator']) this[`${key} ${index}`] = detail[key];
      this[`stack trace ${index}`] = detail.stack;
    });
    // The stack is headed by the name that the error has when it is captured.
    Object.defineProperty(this, 'name', {
      __proto__: null,
      value: 'AssertionError [ERR_ASSERTION]',
      writable: true,
      configurable: true,
    });
    Error.captureStackTrace(this, options.stackStartFn ?? options.stackStartFunction ?? new.target);
    void this.stack;
    this.name = 'AssertionError';
    this.diff = diff;
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  // The message has the values already, so they are shown only in outline.
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options) {
    const { actual, expected } = this;
    if (typeof actual === 'string') this.actual = abridge(actual);
    if (typeof expected === 'string') this.expected = abridge(expected);
    const text = require('internal/util/inspect').inspect(this, { ...options, customInspect: false, depth: 0 });
    Object.assign(this, { actual, expected });
    return text;
  }
}

module.exports = AssertionError;
