const { codedError, invalidArgValue } = require('internal/errors');
const { validateInteger } = require('internal/validators');
const AssertionError = require('./error');

class CallTracker {
  // By tracked function: { name, expected, calls, stack }.
  #records = new Map();

  #recordOf(tracked) {
    const record = this.#records.get(tracked);
    if (!record) throw invalidArgValue('tracked', tracked, 'is not a tracked function');
    return record;
  }

  calls(fn = Function.prototype, expected = 1) {
    if (process._exiting) {
      throw codedError(Error, 'ERR_UNAVAILABLE_DURING_EXIT', 'Cannot call function in process exit handler');
    }
    if (typeof fn === 'number') return this.calls(undefined, fn);
    validateInteger(expected, 'expected', 1, 2 ** 32 - 1);
    const record = { name: fn.name || 'calls', expected, calls: [], stack: new Error() };
    const tracked = new Proxy(fn, {
      __proto__: null,
      apply(target, thisArg, args) {
        record.calls.push(Object.freeze({ thisArg, arguments: Object.freeze(args) }));
        return Reflect.apply(target, thisArg, args);
      },
    });
    this.#records.set(tracked, record);
    return tracked;
  }

  getCalls(tracked) {
    return Object.freeze([...this.#recordOf(tracked).calls]);
  }

  reset(tracked) {
    for (const record of tracked === undefined ? this.#records.values() : [this.#recordOf(tracked)]) record.calls = [];
  }

  report() {
    const missed = [...this.#records.values()].filter(({ calls, expected }) => calls.length !== expected);
    return missed.map(({ name, expected, calls, stack }) => ({
      message: `Expected the ${name} function to be executed ${expected} time(s) but was executed ${calls.length} time(s).`,
      actual: calls.length,
      expected,
      operator: name,
      stack,
    }));
  }

  verify() {
    const details = this.report();
    if (details.length === 0) return;
    const message = details.length > 1 ? 'Functions were not called the expected number of times' : details[0].message;
    throw new AssertionError({ message, details });
  }
}

module.exports = require('util').deprecate(CallTracker, 'assert.CallTracker is deprecated.', 'DEP0173');
