const { invalidArgType, invalidArgValue } = require('internal/errors');
const { validateInteger } = require('internal/validators');
const { SuiteContext, TestContext } = require('./context');
const { causeOf, testFailure } = require('./failure');
const { isFiltered, noteTest } = require('./filter');
const { Hooks } = require('./hooks');
const { Task } = require('./task');

const doNothing = () => {};

function concurrencyOf(concurrency, parent) {
  if (concurrency === undefined || concurrency === null) return parent?.concurrency ?? 1;
  if (typeof concurrency === 'boolean') return concurrency ? Number.POSITIVE_INFINITY : 1;
  if (typeof concurrency !== 'number') throw invalidArgType('options.concurrency', ['boolean', 'number'], concurrency);
  validateInteger(concurrency, 'options.concurrency', 1, 2 ** 32 - 1);
  return concurrency;
}

/** The option is true, a label, something for assert.throws() to match, or { label, match }. */
function expectationOf(option) {
  if (option === undefined || option === null || option === false) return undefined;
  if (typeof option === 'string') return { label: option };
  if (typeof option === 'function' || option instanceof RegExp) return { match: option };
  if (typeof option !== 'object') return {};
  const keys = Object.keys(option);
  if (keys.length === 0) throw invalidArgValue('options.expectFailure', option, 'must not be an empty object');
  return keys.every((key) => key === 'label' || key === 'match') ? option : { match: option };
}

/** A directive is true or its reason, and undefined when it does not apply. */
const directiveOf = (option) =>
  option === undefined || option === false ? undefined : (typeof option === 'string' && option) || true;

class Test extends Task {
  type = 'test';
  subtests = [];
  diagnostics = [];
  hooks = new Hooks(this);
  // Set once nothing more can happen to the test. It is reported when all before it have been.
  settled = false;
  #completion = Promise.withResolvers();
  #waiting = [];
  #activeCount = 0;
  // Resolves the first time that no subtest is left to run. Later ones are not waited for.
  #idle = null;
  #context;

  constructor(harness, parent, { name, fn, options, location }) {
    super(
      typeof fn === 'function' ? fn : doNothing,
      { ...options, timeout: options.timeout ?? parent?.subtestTimeout },
      location,
    );
    this.harness = harness;
    this.parent = parent;
    this.name = (typeof name === 'string' && name) || fn?.name || '<anonymous>';
    this.nesting = parent?.parent ? parent.nesting + 1 : 0;
    this.id = harness.nextId++;
    this.subtestTimeout = this.timeout;
    this.concurrency = concurrencyOf(options.concurrency, parent);
    this.only = options.only;
    this.skip = directiveOf(options.skip);
    this.todo = directiveOf(options.todo) ?? (parent?.type === 'suite' && parent.todo !== undefined ? true : undefined);
    this.expectation = expectationOf(options.expectFailure) ?? parent?.expectation;
    if (this.skip) this.fn = doNothing;
    if (options.plan !== undefined && options.plan !== null) this.context.plan(options.plan);
    if (parent === null) return;
    parent.subtests.push(this);
    noteTest(this, harness.config);
  }

  get context() {
    this.#context ??= this.type === 'suite' ? new SuiteContext(this) : new TestContext(this);
    return this.#context;
  }

  /** Its name, after those of the tests around it. */
  names() {
    return this.parent === null ? [] : [...this.parent.names(), this.name];
  }

  /** Takes the arguments of test(), any of which may be missing. */
  addSubtest(Class, args, overrides, location) {
    let [name, options, fn] = args;
    if (typeof name === 'function') [name, fn] = [undefined, name];
    else if (typeof name === 'object' && name !== null) [name, options, fn] = [undefined, name, options];
    else if (typeof options === 'function') [options, fn] = [undefined, options];
    const definition = { name, fn, options: { ...(typeof options === 'object' && options), ...overrides }, location };

    if (this.isOpen()) return new Class(this.harness, this, definition);
    const orphan = new Class(this.harness, this.harness.root, { ...definition, name: name || fn?.name, fn: undefined });
    orphan.fail(testFailure('test could not be started because its parent finished', 'parentAlreadyFinished'));
    return orphan;
  }

  isOpen() {
    return !this.settled || this.parent === null;
  }

  /** Runs the test as soon as its parent has room, and resolves when it is over. */
  start() {
    if (this.settled) return this.#completion.promise;
    if (isFiltered(this, this.harness.config)) {
      this.filtered = true;
      this.settle();
    } else {
      this.harness.report.enqueued(this);
      this.parent.#idle ??= Promise.withResolvers();
      this.parent.#waiting.push(this);
      this.parent.#runWaiting();
    }
    return this.#completion.promise;
  }

  #runWaiting() {
    while (this.#waiting.length > 0 && this.#activeCount < this.concurrency) {
      const test = this.#waiting.shift();
      this.#activeCount++;
      this.harness.report.dequeued(test);
      test.#runAndSettle();
    }
  }

  async #runAndSettle() {
    this.begin();
    await this.run();
    this.settle();
    this.parent.#activeCount--;
    this.parent.#runWaiting();
    if (this.parent.#activeCount === 0) this.parent.#idle.resolve();
  }

  get idle() {
    return this.#idle?.promise;
  }

  /** Runs the steps in turn. Each is a function, or false if it does not apply; a failure skips the rest. */
  async attempt(...steps) {
    try {
      for (const step of steps) if (step) await step();
    } catch (error) {
      this.noteThrown(error);
    }
  }

  hookStep(owner, kind, context = owner.context) {
    return owner.hooks.has(kind) && (() => owner.hooks.run(kind, context));
  }

  async run() {
    if (this.isAborted()) return;
    const { parent, context } = this;
    const skipped = this.skip !== undefined;
    await this.attempt(this.hookStep(parent, 'before'), !skipped && this.hookStep(parent, 'beforeEach', context), () =>
      this.#runBody(),
    );
    this.#judgeExpectation();
    for (const step of [!skipped && this.hookStep(parent, 'afterEach', context), this.hookStep(this, 'after')]) {
      if (step) await this.attempt(step);
    }
    this.stop();
  }

  #runBody() {
    return this.limit(async () => {
      await this.call(this.context);
      if (this.idle) await this.idle;
      if (this.plan && !this.stopped) await this.plan.check();
    });
  }

  #judgeExpectation() {
    if (!this.expectation || this.cancelled || this.skip) return;
    const { error } = this;
    this.error = error ? null : testFailure('test was expected to fail but passed', 'expectedFailure');
    if (!error || this.expectation.match === undefined) return;
    try {
      require('assert').throws(() => {
        throw causeOf(error);
      }, this.expectation.match);
    } catch (mismatch) {
      this.error = testFailure(
        'The test failed, but the error did not match the expected validation',
        'testCodeFailure',
      );
      this.error.cause = mismatch;
    }
  }

  /** Cancels the subtests that are not over, for the given reason, and fails if any has failed. */
  settleSubtests(reason) {
    this.#waiting = [];
    for (const subtest of this.subtests) {
      if (subtest.settled) continue;
      subtest.cancel(reason);
      subtest.settle(reason);
    }
    const failures = this.subtests.filter((subtest) => subtest.error && subtest.todo === undefined).length;
    if (failures > 0) this.fail(testFailure(`${failures} subtest${failures > 1 ? 's' : ''} failed`, 'subtestsFailed'));
  }

  settle(reason) {
    if (this.settled) return;
    this.end();
    if (this.filtered) this.subtests = [];
    this.settleSubtests(reason);
    this.settled = true;
    this.mock?.reset();
    this.harness.onSettled(this);
    this.#completion.resolve();
  }
}

class Suite extends Test {
  type = 'suite';
  #building = true;

  constructor(harness, parent, definition) {
    super(harness, parent, definition);
    // An inherited limit is for each test, not for all of them together.
    if (definition.options.timeout === undefined) this.timeout = undefined;
    this.built = this.#build();
    harness.suitesBuilding?.push(this.built);
  }

  async #build() {
    try {
      await this.invoke(this.context);
    } catch (error) {
      this.fail(testFailure(error, 'testCodeFailure'));
    }
    this.#building = false;
  }

  isOpen() {
    return this.#building;
  }

  async run() {
    await this.built;
    if (this.isAborted()) {
      this.subtests = [];
      return;
    }
    const runAll = () => this.limit(() => Promise.all(this.subtests.map((subtest) => subtest.start())));
    await this.attempt(this.hookStep(this.parent, 'before'), this.hookStep(this, 'before'), !this.error && runAll);
    await this.attempt(this.hookStep(this, 'after'));
  }
}

module.exports = { Suite, Test };
