// The runner's settings, from the command line.

const { invalidArgValue } = require('internal/errors');
const { optionValues } = require('internal/process');

const lastValue = (flag) => optionValues(flag).at(-1);

/** A pattern is a RegExp's source, bare or written between slashes with flags. */
function toRegExp(pattern, name) {
  const [, source = pattern, flags = ''] = /^\/(.*)\/([a-z]*)$/.exec(pattern) ?? [];
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw invalidArgValue(name, pattern, `is an invalid regular expression. ${error.message}`);
  }
}

function readConfig() {
  const isRunner = lastValue('test') === 'true';
  return {
    isRunner,
    // The runner reads this process's events from its standard output.
    isChild: process.env.NODE_TEST_CONTEXT !== undefined,
    isolation: isRunner ? (lastValue('test-isolation') ?? 'process') : undefined,
    concurrency: Number(lastValue('test-concurrency')) || undefined,
    forceExit: lastValue('test-force-exit') === 'true',
    only: lastValue('test-only') === 'true',
    shard: lastValue('test-shard'),
    timeout: Number(lastValue('test-timeout')) || undefined,
    updateSnapshots: lastValue('test-update-snapshots') === 'true',
    namePatterns: optionValues('test-name-pattern').map((pattern) => toRegExp(pattern, '--test-name-pattern')),
    skipPatterns: optionValues('test-skip-pattern').map((pattern) => toRegExp(pattern, '--test-skip-pattern')),
    reporters: optionValues('test-reporter'),
    destinations: optionValues('test-reporter-destination'),
  };
}

module.exports = { readConfig, toRegExp };
