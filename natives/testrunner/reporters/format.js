// The lines that the spec and dot reporters share.

const { causeOf, inspectSafely } = require('./failure');
const { shouldColorize } = require('internal/util/colors');

const CODES = { red: 31, green: 32, yellow: 33, blue: 34, plain: 39, gray: 90 };

/** The escape that switches to a colour, or nothing if the output has none. */
const color = (name) =>
  shouldColorize(process.stdout) || shouldColorize(process.stderr) ? `\x1b[${CODES[name]}m` : '';
const paint = (name, text) => `${color(name)}${text}${color('plain')}`;

function noteOf({ skip, todo, expectFailure }) {
  const reason = (directive, fallback) => ` # ${(typeof directive === 'string' && directive) || fallback}`;
  if (skip !== undefined) return reason(skip, 'SKIP');
  if (todo !== undefined) return reason(todo, 'TODO');
  return expectFailure === undefined ? '' : ' # EXPECTED FAILURE';
}

function markOf({ skip, todo, details }) {
  if (skip !== undefined) return ['gray', '﹣'];
  if (!details?.error) return ['green', '✔'];
  return todo === undefined ? ['red', '✖'] : ['yellow', '⚠'];
}

function formatOutcome(data) {
  const [shade, symbol] = markOf(data);
  const duration = data.details?.duration_ms ? ` ${paint('gray', `(${data.details.duration_ms}ms)`)}` : '';
  return paint(shade, `${symbol} ${data.name}${duration}${noteOf(data)}`);
}

function formatFailure(data) {
  const options = { colors: shouldColorize(process.stdout), breakLength: Number.POSITIVE_INFINITY };
  const lines = inspectSafely(causeOf(data.details.error), options).split(/\r?\n/);
  return `${formatOutcome(data)}\n  ${lines.join('\n  ')}\n`;
}

module.exports = { color, formatFailure, formatOutcome, paint };
