// What `node --test` runs.

const { invalidArgValue } = require('internal/errors');
const { readConfig } = require('./config');
const { printReport } = require('./output');
const { run } = require('./run');

function parseShard(text) {
  if (text === undefined) return undefined;
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (index === undefined) throw invalidArgValue('--test-shard', text, 'must be in the form of <index>/<total>');
  return { index: Number(index), total: Number(total) };
}

const config = readConfig();
const { isolation, only, forceExit, timeout } = config;

run({
  isolation,
  only,
  forceExit,
  timeout,
  concurrency: isolation === 'none' ? 1 : (config.concurrency ?? true),
  globPatterns: process.argv.slice(1),
  shard: parseShard(config.shard),
  testNamePatterns: config.namePatterns,
  testSkipPatterns: config.skipPatterns,
  setup: (events) => printReport(events, { ...config, isChild: false }),
});
