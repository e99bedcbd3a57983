// What the function of a test or a suite is handed.

const { callerLocation } = require('internal/test_runner/binding');

class SuiteContext {
  #suite;

  constructor(suite) {
    this.#suite = suite;
  }

  get signal() {
    return this.#suite.signal;
  }

  get name() {
    return this.#suite.name;
  }

  get filePath() {
    return this.#suite.entryFile ?? this.#suite.harness.entryFile;
  }

  get fullName() {
    return this.#suite.names().join(' > ') || this.name;
  }

  get passed() {
    return this.#suite.error === null;
  }

  get attempt() {
    return 0;
  }

  diagnostic(message) {
    this.#suite.diagnostics.push(message);
  }
}

class TestContext extends SuiteContext {
  #test;
  #assert;

  constructor(test) {
    super(test);
    this.#test = test;
  }

  get error() {
    return this.#test.error;
  }

  get workerId() {
    return Number(process.env.NODE_TEST_WORKER_ID) || undefined;
  }

  get assert() {
    this.#assert ??= require('./assertions').assertionsFor(this.#test);
    return this.#assert;
  }

  get mock() {
    this.#test.mock ??= new (require('./mock/tracker'))();
    return this.#test.mock;
  }

  plan(count, options = {}) {
    if (this.#test.plan) throw require('./failure').testFailure('cannot set plan more than once', 'testCodeFailure');
    this.#test.plan = new (require('./waiting').Plan)(count, options);
  }

  runOnly(value) {
    this.#test.runsOnly = Boolean(value);
  }

  skip(message) {
    this.#test.skip = message || true;
  }

  todo(message) {
    this.#test.todo = message || true;
  }

  test(name, options, fn) {
    this.#test.plan?.count();
    return this.#test.addSubtest(require('./test').Test, [name, options, fn], {}, callerLocation()).start();
  }

  before(fn, options) {
    this.#test.hooks.add('before', fn, options, callerLocation());
  }

  after(fn, options) {
    this.#test.hooks.add('after', fn, options, callerLocation());
  }

  beforeEach(fn, options) {
    this.#test.hooks.add('beforeEach', fn, options, callerLocation());
  }

  afterEach(fn, options) {
    this.#test.hooks.add('afterEach', fn, options, callerLocation());
  }

  waitFor(condition, options = {}) {
    return require('./waiting').waitFor(condition, options);
  }
}

module.exports = { SuiteContext, TestContext };
