const { spawn } = require('child_process');
const { once } = require('events');
const { resolve } = require('path');
const { testFailure } = require('./failure');
const { Test } = require('./test');
const { decode } = require('./wire');

const TOTALS = /^(tests|suites|pass|fail|cancelled|skipped|todo|duration_ms) [\d.e-]+$/;

const isOutcome = (type) => type === 'test:pass' || type === 'test:fail';

/** Calls back with each line of a stream, its end included. */
function eachLine(stream, callback) {
  let rest = '';
  stream.setEncoding('utf8').on('data', (chunk) => {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines) callback(`${line}\n`);
  });
  stream.on('end', () => rest && callback(rest));
}

/** A test file, run in a process of its own. Its tests are reported as if they were the runner's. */
class FileTest extends Test {
  #events = [];
  #outcomes = 0;
  #topLevelFailed = false;

  constructor(harness, file, launch) {
    const location = { line: 1, column: 1, file: resolve(launch.cwd, file) };
    super(harness, harness.root, {
      name: file,
      fn: () => this.#runProcess(launch),
      options: { signal: launch.signal },
      location,
    });
    this.unwanted = false;
    this.holdsOnly = true;
  }

  async #runProcess({ cwd, env, execArgv, argv }) {
    const workerId = `${((this.number - 1) % this.concurrency) + 1}`;
    const child = spawn(process.execPath, [...execArgv, this.name, ...argv], {
      cwd,
      env: { ...env, NODE_TEST_CONTEXT: 'child-v8', NODE_TEST_WORKER_ID: workerId },
      signal: this.signal,
    });
    const print = (type, message) => message && this.#receive({ type, data: { file: this.name, message } });
    eachLine(child.stderr, (line) => print('test:stderr', line));
    eachLine(child.stdout, (line) => {
      const { text, event } = decode(line);
      print('test:stdout', text);
      if (event) this.#receive(event);
    });

    const [exitCode, signal] = await once(child, 'close');
    if (exitCode === 0) return;
    const failure = testFailure('test failed', this.#topLevelFailed ? 'subtestsFailed' : 'testCodeFailure');
    throw Object.assign(failure, { exitCode, signal });
  }

  #receive(event) {
    const { type, data } = event;
    const isTotal = type === 'test:diagnostic' && data.file === undefined && TOTALS.test(data.message);
    if (isTotal || (type === 'test:plan' && data.nesting === 0)) return;
    if (isOutcome(type)) this.#outcomes++;
    if (type === 'test:fail' && data.nesting === 0 && data.todo === undefined) this.#topLevelFailed = true;
    this.#events.push(event);
    this.harness.report.advance(this.parent);
  }

  /** Called when it is this file's turn to be reported. */
  relay() {
    const { report } = this.harness;
    for (const { type, data } of this.#events.splice(0)) {
      if (!isOutcome(type)) report.stream.send(type, data);
      else report.outcome(data.nesting === 0 ? { ...data, testNumber: report.counts.topLevel + 1 } : data);
    }
  }

  /** The file itself is shown only when its tests do not tell the whole story. */
  isSilent() {
    return this.#outcomes > 0 && (this.error === null || this.error.failureType === 'subtestsFailed');
  }
}

module.exports = FileTest;
