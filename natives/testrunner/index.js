// The node:test module.

const { callerLocation } = require('internal/test_runner/binding');
const { readConfig } = require('./config');
const { Harness } = require('./harness');
const { running } = require('./task');
const { Suite, Test } = require('./test');

function currentHarness() {
  if (Harness.current === null) {
    const harness = new Harness(readConfig());
    harness.takeOverProcess();
    harness.startAfter(require('./output').printReport(harness.report.stream, harness.config));
  }
  return Harness.current;
}

/** The test or suite that the running code belongs to. */
function currentParent() {
  const task = running.getStore();
  return task?.owner ?? task ?? currentHarness().root;
}

async function startWhenReady(test) {
  if (test.harness.ready) await test.harness.ready;
  await test.start();
}

function definer(Class) {
  function define(args, overrides) {
    const parent = currentParent();
    const test = parent.addSubtest(Class, args, overrides, callerLocation());
    test.entryFile = parent.entryFile ?? test.harness.entryFile;
    return test.parent.type === 'suite' ? Promise.resolve() : startWhenReady(test);
  }
  const test = (name, options, fn) => define([name, options, fn], {});
  for (const keyword of ['expectFailure', 'skip', 'todo', 'only']) {
    test[keyword] = (name, options, fn) => define([name, options, fn], { [keyword]: true });
  }
  return test;
}

const hook = (kind) => (fn, options) => currentParent().hooks.add(kind, fn, options, callerLocation());

const test = definer(Test);
const suite = definer(Suite);

Object.assign(test, {
  after: hook('after'),
  afterEach: hook('afterEach'),
  before: hook('before'),
  beforeEach: hook('beforeEach'),
  describe: suite,
  it: test,
  run: (options = {}) => require('./run').run(options),
  suite,
  test,
});

const lazyMembers = {
  mock: () => new (require('./mock/tracker'))(),
  assert: () => ({ __proto__: null, register: require('./assertions').register }),
  snapshot() {
    const { setDefaultSnapshotSerializers, setResolveSnapshotPath } = require('./snapshot');
    return { __proto__: null, setDefaultSnapshotSerializers, setResolveSnapshotPath };
  },
};

for (const [name, create] of Object.entries(lazyMembers)) {
  let value;
  Object.defineProperty(test, name, { configurable: true, enumerable: true, get: () => (value ??= create()) });
}

module.exports = test;
