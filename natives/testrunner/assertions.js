// t.assert: the assertions of `assert` and those registered, each counted by the test's plan.

const assert = require('assert');
const { bindAfter } = require('internal/test_runner/binding');
const { validateFunction, validateString } = require('internal/validators');

const NOT_ASSERTIONS = ['Assert', 'AssertionError', 'CallTracker', 'strict'];

const registered = new Map(Object.entries(assert).filter(([name]) => !NOT_ASSERTIONS.includes(name)));

function register(name, fn) {
  validateString(name, 'name');
  validateFunction(fn, 'fn');
  registered.set(name, fn);
}

function assertionsFor(test) {
  const all = new Map([
    ['snapshot', (value, options = {}) => require('./snapshot').assertSnapshot(test, value, options)],
    [
      'fileSnapshot',
      (value, path, options = {}) => require('./snapshot').assertFileSnapshot(test, value, path, options),
    ],
    ...registered,
  ]);
  const assertions = { __proto__: null };
  for (const [name, fn] of all) assertions[name] = bindAfter(() => test.plan?.count(), fn, test.context);
  return assertions;
}

module.exports = { assertionsFor, register };
