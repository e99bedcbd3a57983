const { Transform } = require('internal/stream/transform');
const { relative } = require('path');
const { formatFailure, formatOutcome, paint } = require('./reporters/format');

const LEVEL_COLORS = { info: 'blue', warn: 'yellow', error: 'red' };

const indent = (nesting) => '  '.repeat(nesting);

class SpecReporter extends Transform {
  // Tests that have started. All but the last turn out to be headings when an outcome arrives.
  #started = [];
  #failures = [];
  #cwd = process.cwd();

  constructor() {
    super({ writableObjectMode: true });
  }

  #outcome(data) {
    this.#started.pop();
    const headings = this.#started.splice(0).map(({ nesting, name }) => `${indent(nesting)}▶ ${name}\n`);
    return `${headings.join('')}${indent(data.nesting)}${formatOutcome(data)}\n`;
  }

  #listFailures() {
    if (this.#failures.length === 0) return '';
    const entries = this.#failures.splice(0).map((data) => {
      const place = data.file ? `test at ${relative(this.#cwd, data.file)}:${data.line}:${data.column}\n` : '';
      return place + formatFailure(data);
    });
    return [`\n${paint('red', '✖ failing tests:')}\n`, ...entries].join('\n');
  }

  #format({ type, data }) {
    switch (type) {
      case 'test:start':
        this.#started.push(data);
        return '';
      case 'test:fail':
        if (data.details.error?.failureType !== 'subtestsFailed') this.#failures.push(data);
        return this.#outcome(data);
      case 'test:pass':
        return this.#outcome(data);
      case 'test:stdout':
      case 'test:stderr':
        return data.message;
      case 'test:diagnostic':
        return `${paint(LEVEL_COLORS[data.level] ?? 'blue', `${indent(data.nesting)}ℹ ${data.message}`)}\n`;
      case 'test:summary':
        return data.file === undefined ? this.#listFailures() : '';
      default:
        return '';
    }
  }

  _transform(event, _encoding, callback) {
    callback(null, this.#format(event));
  }

  _flush(callback) {
    callback(null, this.#listFailures());
  }
}

module.exports = SpecReporter;
