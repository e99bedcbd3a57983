// The YAML blocks of TAP. Each function returns lines.

const { inspectSafely, isTestFailure } = require('./failure');

// Failures of these types only wrap the error that matters.
const WRAPPERS = ['testCodeFailure', 'hookFailed', 'uncaughtException', 'unhandledRejection'];
const ERROR_KEYS = ['cause', 'code'];

const indented = (lines) => lines.map((line) => `  ${line}`);
const block = (name, lines) => [`${name}: |-`, ...indented(lines)];
const isComparison = (value) => typeof value === 'object' && value !== null && 'expected' in value && 'actual' in value;

function field(name, value, outer) {
  if (value === undefined) return [];
  if (value === null) return [`${name}: ~`];
  if (typeof value === 'string' && value.includes('\n')) return block(name, value.split(/\r?\n/));
  if (typeof value !== 'object') return [`${name}: ${inspectSafely(value, { breakLength: Number.POSITIVE_INFINITY })}`];
  if (outer.includes(value)) return [`${name}: <Circular>`];
  return [`${name}:${value instanceof Date ? ` ${value.toISOString()}` : ''}`, ...indented(toYaml(value, outer))];
}

function errorFields(error, outer) {
  const wrapped = isTestFailure(error) && WRAPPERS.includes(error.failureType) ? error.cause : undefined;
  const pick = (key) => wrapped?.[key] ?? error[key];
  const comparison = [wrapped, error].find(isComparison);
  const fields = {
    error:
      (error.failureType === 'hookFailed' || wrapped?.message ? pick('message') : error.message) ?? '<unknown error>',
    code: pick('code') || undefined,
    name: pick('name') === 'Error' ? undefined : pick('name'),
    ...(comparison && { expected: comparison.expected, actual: comparison.actual, operator: comparison.operator }),
  };
  const stack = pick('stack');
  const frames = typeof stack === 'string' ? stack.split(/\r?\n/).filter((line) => /^\s+at /.test(line)) : [];
  const lines = Object.entries(fields).flatMap(([name, value]) => field(name, value, outer));
  return frames.length === 0
    ? lines
    : [
        ...lines,
        ...block(
          'stack',
          frames.map((frame) => frame.replace(/^\s+at /, '')),
        ),
      ];
}

function toYaml(object, outer = []) {
  const path = [...outer, object];
  const isError = object instanceof Error;
  const entries = Object.entries(object).filter(([key]) => !isError || !ERROR_KEYS.includes(key));
  return [...entries.flatMap(([key, value]) => field(key, value, path)), ...(isError ? errorFields(object, path) : [])];
}

module.exports = { toYaml };
