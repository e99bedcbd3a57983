// One run of tests: the root of their tree, and what ties it to the process.

const { relative } = require('path');
const { clearImmediate, clearInterval, setImmediate, setInterval } = require('timers');
const { MAX_DELAY } = require('./clock');
const { causeOf, inspectSafely, testFailure } = require('./failure');
const { HookRun } = require('./hooks');
const { Report } = require('./report');
const { running } = require('./task');
const { Test } = require('./test');

const UNSETTLED = 'Promise resolution is still pending but the event loop has already resolved';

function describeLateError(task, error, event) {
  const shown = error instanceof Error ? `${error}` : inspectSafely(error);
  const activity = `generated asynchronous activity after the test ended. This activity created the error "${shown}"`;
  if (!task) return `Error: A resource ${activity} which triggered an ${event} event, caught by the test runner.`;
  const { file = '', line, column } = task.location ?? {};
  const who = task instanceof HookRun ? `Test hook "${task.kind}"` : `Test "${task.name}"`;
  const where = `${relative(process.cwd(), file)}:${line}:${column}`;
  return `Error: ${who} at ${where} ${activity} and would have caused the test to fail, but instead triggered an ${event} event.`;
}

class Harness {
  /** The harness that test() and describe() add to. */
  static current = null;

  nextId = 0;
  report = new Report();
  entryFile = process.argv[1];
  // Functions to call before the summary.
  atEnd = [];
  suitesBuilding = null;
  // What top-level tests wait for, until it has resolved.
  ready = null;
  // While this is set, more tests are to come even if all so far are over.
  expectsMore = false;
  #tearDown = null;
  #ended = false;
  #listeners = {};

  constructor(config, options = {}) {
    this.config = config;
    this.root = new Test(this, null, { name: '<root>', options });
    this.root.subtestTimeout = config.timeout;
    this.root.runsOnly = config.only;
    this.root.begin();
  }

  /** Holds the tests back until `promise` resolves and every suite so far has listed its tests. */
  startAfter(promise) {
    this.suitesBuilding = [];
    this.ready = (async () => {
      await promise;
      while (this.suitesBuilding.length > 0) await this.suitesBuilding.pop();
      this.ready = this.suitesBuilding = null;
    })();
  }

  /** Makes this the harness of the tests that the process defines. */
  takeOverProcess() {
    Harness.current = this;
    const endBySignal = () => {
      this.end();
      setImmediate(() => process.exit(1));
    };
    this.#listeners = {
      uncaughtException: (error) => this.#onStrayError(error, 'uncaughtException'),
      unhandledRejection: (error) => this.#onStrayError(error, 'unhandledRejection'),
      beforeExit: () => this.finish(),
      ...(this.config.isRunner && { SIGINT: endBySignal, SIGTERM: endBySignal }),
    };
    for (const [event, listener] of Object.entries(this.#listeners)) process.on(event, listener);
  }

  /** An error that nothing caught fails the test that it came from, if that is still running. */
  #onStrayError(error, event) {
    if (this.ready && !running.getStore()) {
      this.#releaseProcess();
      throw error;
    }
    const task = running.getStore();
    if (task?.endTime === null) {
      task.fail(testFailure(error, event));
      task.stop();
      return;
    }
    this.root.diagnostics.push(describeLateError(task, error, event));
    this.report.success = false;
  }

  #releaseProcess() {
    for (const [event, listener] of Object.entries(this.#listeners)) process.removeListener(event, listener);
  }

  onSettled(test) {
    if (!test.filtered) this.report.completed(test);
    if (!this.report.advance(this.root) || this.expectsMore) return;
    // The global after() hooks may close what keeps the process alive, so they cannot wait for its end.
    if (this.config.forceExit) this.finish();
    else this.#runAfterHooks();
  }

  #runAfterHooks() {
    const { root } = this;
    const run = async () => {
      await root.attempt(root.hookStep(root, 'before'));
      await root.attempt(root.hookStep(root, 'after'));
    };
    this.#tearDown = Promise.resolve(this.#tearDown).then(run);
    return this.#tearDown;
  }

  /** Ends the run after its last hooks. */
  async finish() {
    if (this.finishing) return this.end();
    this.finishing = true;
    const keepAlive = setInterval(() => {}, MAX_DELAY);
    await this.root.idle;
    clearInterval(keepAlive);
    this.root.settleSubtests(testFailure(UNSETTLED, 'cancelledByParent'));
    // If a hook hangs, the loop runs dry once more and this is called again.
    const lastTurn = setImmediate(() => {});
    await this.#runAfterHooks();
    clearImmediate(lastTurn);
    this.end();
  }

  end() {
    if (this.#ended) return;
    this.#ended = true;
    const { root, report } = this;
    root.settleSubtests(testFailure(UNSETTLED, 'cancelledByParent'));
    this.#reportHookFailure();
    for (const callback of this.atEnd) callback();
    root.end();
    this.#releaseProcess();
    report.summarize(root, this.config.isChild ? this.entryFile : undefined);
  }

  /** A global after() hook has no test to fail, so it is shown as one. */
  #reportHookFailure() {
    const run = this.root.hooks.failedRun;
    if (run?.kind !== 'after') return;
    const error = testFailure(causeOf(run.error), 'hookFailed');
    const { counts, stream } = this.report;
    const details = { __proto__: null, duration_ms: run.duration, error };
    stream.send('test:fail', {
      name: run.location?.file,
      nesting: 0,
      testNumber: counts.topLevel + 1,
      details,
      ...run.location,
    });
    this.report.success = false;
  }
}

module.exports = { Harness };
