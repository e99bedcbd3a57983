// t.plan() and t.waitFor(): two ways in which a test waits for something to happen.

const { invalidArgType } = require('internal/errors');
const { validateFunction, validateNumber, validateObject, validateUint32 } = require('internal/validators');
const { MAX_DELAY, clearTimeout, setTimeout } = require('./clock');
const { testFailure } = require('./failure');

class Plan {
  #actual = 0;
  #reached = Promise.withResolvers();

  constructor(expected, options) {
    validateUint32(expected, 'count');
    validateObject(options, 'options');
    const { wait = false } = options;
    if (typeof wait === 'number') validateNumber(wait, 'options.wait', 0, MAX_DELAY);
    else if (typeof wait !== 'boolean') throw invalidArgType('options.wait', ['boolean', 'number'], wait);
    this.expected = expected;
    this.wait = wait;
  }

  /** Counts an assertion or a subtest. */
  count() {
    if (++this.#actual === this.expected) this.#reached.resolve();
  }

  async check() {
    const { expected, wait } = this;
    if (this.#actual === expected) return;
    if (wait === false)
      throw testFailure(`plan expected ${expected} assertions but received ${this.#actual}`, 'testCodeFailure');

    const expire = () => {
      const message = `plan timed out after ${wait}ms with ${this.#actual} assertions when expecting ${expected}`;
      this.#reached.reject(testFailure(message, 'testTimeoutFailure'));
    };
    const timer = wait === true ? undefined : setTimeout(expire, wait);
    await this.#reached.promise;
    clearTimeout(timer);
  }
}

function waitFor(condition, options) {
  validateFunction(condition, 'condition');
  validateObject(options, 'options');
  const { interval = 50, timeout = 1000 } = options;
  validateNumber(interval, 'options.interval', 0, MAX_DELAY);
  validateNumber(timeout, 'options.timeout', 0, MAX_DELAY);

  const { promise, resolve, reject } = Promise.withResolvers();
  const lastFailure = {};
  let expired = false;
  let retry;
  const deadline = setTimeout(() => {
    expired = true;
    clearTimeout(retry);
    reject(Object.assign(new Error('waitFor() timed out'), lastFailure));
  }, timeout);

  async function poll() {
    try {
      resolve(await condition());
      clearTimeout(deadline);
    } catch (error) {
      lastFailure.cause = error;
      if (!expired) retry = setTimeout(poll, interval);
    }
  }

  poll();
  return promise;
}

module.exports = { Plan, waitFor };
