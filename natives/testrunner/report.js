// Turns the course of a run into the events that reporters read, in the order the tests were defined.

const Readable = require('internal/stream/readable');
const { isCancellation } = require('./failure');

class TestsStream extends Readable {
  constructor() {
    super({ objectMode: true, highWaterMark: Number.MAX_SAFE_INTEGER });
  }

  _read() {}

  send(type, fields) {
    const data = { __proto__: null, ...fields };
    this.emit(type, data);
    this.push({ __proto__: null, type, data });
  }
}

function directiveOf({ skip, todo, expectation }) {
  if (skip !== undefined) return { skip };
  if (todo !== undefined) return { todo };
  return expectation && { expectFailure: expectation.label ?? true };
}

function outcomeOf(test, extraDetails) {
  const { name, nesting, number: testNumber, id: testId, duration, type, error } = test;
  const details = { __proto__: null, duration_ms: duration, type, ...(error && { error }), ...extraDetails };
  return { name, nesting, testNumber, testId, details, ...test.location, ...directiveOf(test) };
}

const queueDataOf = ({ nesting, name, type, id: testId, location }) => ({ nesting, name, type, testId, ...location });

class Report {
  stream = new TestsStream();
  counts = {
    __proto__: null,
    tests: 0,
    failed: 0,
    passed: 0,
    cancelled: 0,
    skipped: 0,
    todo: 0,
    topLevel: 0,
    suites: 0,
  };
  success = true;

  enqueued(test) {
    this.number(test);
    this.stream.send('test:enqueue', queueDataOf(test));
  }

  dequeued(test) {
    this.stream.send('test:dequeue', queueDataOf(test));
  }

  /** Gives a test its number among those of its siblings that are shown. */
  number(test) {
    test.parent.shownCount ??= 0;
    test.number ??= ++test.parent.shownCount;
  }

  completed(test) {
    this.number(test);
    this.stream.send('test:complete', outcomeOf(test, { passed: test.error === null }));
  }

  /** Reports the subtests whose turn has come, and tells whether that was all of them. */
  advance(test) {
    for (test.reportedCount ??= 0; test.reportedCount < test.subtests.length; test.reportedCount++) {
      const subtest = test.subtests[test.reportedCount];
      subtest.relay?.();
      if (!this.advance(subtest) || !subtest.settled) return false;
      if (!subtest.filtered && !subtest.isSilent?.()) this.#finished(subtest);
    }
    return true;
  }

  #started(test) {
    if (test.announced || test.parent === null) return;
    test.announced = true;
    this.#started(test.parent);
    this.stream.send('test:start', { nesting: test.nesting, name: test.name, testId: test.id, ...test.location });
  }

  #finished(test) {
    const { nesting, location, shownCount } = test;
    if (shownCount > 0) this.stream.send('test:plan', { nesting: nesting + 1, count: shownCount, ...location });
    this.#started(test);
    this.outcome(outcomeOf(test));
    for (const message of test.diagnostics) this.diagnostic(message, nesting, location);
  }

  /** Counts and announces a test that has passed or failed, here or in a child process. */
  outcome(data) {
    const { counts } = this;
    const { error, type } = data.details;
    if (data.nesting === 0) counts.topLevel++;
    if (error && data.todo === undefined && data.skip === undefined) this.success = false;

    if (type === 'suite') counts.suites++;
    else if (data.skip !== undefined) counts.skipped++;
    else if (data.todo !== undefined) counts.todo++;
    else if (error) counts[isCancellation(error) ? 'cancelled' : 'failed']++;
    else counts.passed++;
    if (type !== 'suite') counts.tests++;
    this.stream.send(error ? 'test:fail' : 'test:pass', data);
  }

  diagnostic(message, nesting = 0, location = undefined) {
    this.stream.send('test:diagnostic', { nesting, message, level: 'info', ...location });
  }

  /** `file` is the one that the process ran, and undefined for a whole run. */
  summarize(root, file) {
    const { counts } = this;
    this.stream.send('test:plan', { nesting: 0, count: counts.topLevel });
    for (const message of root.diagnostics) this.diagnostic(message);
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo } = counts;
    const totals = { tests, suites, pass, fail, cancelled, skipped, todo, duration_ms: root.duration };
    for (const [label, total] of Object.entries(totals)) this.diagnostic(`${label} ${total}`);
    this.stream.send('test:summary', { success: this.success, counts, duration_ms: root.duration, file });
    this.stream.push(null);
  }
}

module.exports = { Report };
