// run(): finds test files and runs them, each in a process of its own or all in this one.

const { invalidArgType, invalidArgValue, outOfRange, unsupported } = require('internal/errors');
const { optionValues } = require('internal/process');
const validators = require('internal/validators');
const { resolve } = require('path');
const { readConfig, toRegExp } = require('./config');
const { testFailure } = require('./failure');
const { Harness } = require('./harness');
const { importFrom } = require('./output');
const { Test } = require('./test');

const { validateArray, validateBoolean, validateFunction, validateInteger, validateObject, validateString } =
  validators;

const EXTENSIONS = optionValues('strip-types').at(-1) === 'false' ? '{js,mjs,cjs}' : '{js,mjs,cjs,ts,mts,cts}';
const DEFAULT_PATTERNS = ['test', 'test/**/*', 'test-*', '*[._-]test'].map((stem) => `**/${stem}.${EXTENSIONS}`);
// Flags that are for the runner alone, or that it passes on in its own way.
const RUNNER_FLAGS =
  /^--(experimental-)?test($|-(reporter|concurrency|shard|isolation|timeout|name-pattern|skip-pattern))/;

const UNSUPPORTED = {
  watch: 'run the tests again instead',
  coverage: 'the engine is not V8',
  globalSetupPath: 'use --import, or a before() hook',
  rerunFailuresFilePath: 'choose tests with testNamePatterns',
};

function toPatterns(given, name) {
  return [given ?? []].flat().map((pattern, index) => {
    if (pattern instanceof RegExp) return pattern;
    if (typeof pattern !== 'string') throw invalidArgType(`options.${name}[${index}]`, ['string', 'RegExp'], pattern);
    return toRegExp(pattern, `options.${name}[${index}]`);
  });
}

function checkOptions(options) {
  validateObject(options, 'options');
  const checks = {
    files: validateArray,
    watch: validateBoolean,
    forceExit: validateBoolean,
    only: validateBoolean,
    globPatterns: validateArray,
    cwd: validateString,
    shard: validateObject,
    setup: validateFunction,
    argv: validateArray,
    execArgv: validateArray,
    env: validateObject,
    isolation: (value, name) => validators.validateOneOf(value, name, ['process', 'none']),
  };
  for (const [name, check] of Object.entries(checks)) {
    if (options[name] !== undefined && options[name] !== null) check(options[name], `options.${name}`);
  }
  const { files, globPatterns, shard } = options;
  if (files?.length > 0 && globPatterns?.length > 0) {
    throw invalidArgValue('options.globPatterns', globPatterns, "is not supported when specifying 'options.files'");
  }
  if (shard) {
    validateInteger(shard.total, 'options.shard.total', 1);
    validateInteger(shard.index, 'options.shard.index');
    if (shard.index < 1 || shard.index > shard.total)
      throw outOfRange('options.shard.index', `>= 1 && <= ${shard.total}`, shard.index);
  }
  for (const [name, why] of Object.entries(UNSUPPORTED)) if (options[name]) throw unsupported(`options.${name}`, why);
}

function findFiles(patterns, cwd) {
  const given = patterns?.length > 0;
  const exclude = (name) => name === 'node_modules' || name.endsWith('/node_modules');
  const files = require('fs').globSync(given ? patterns : DEFAULT_PATTERNS, { cwd, exclude });
  if (given && files.length === 0 && !patterns.some((pattern) => /[*?[{(]/.test(pattern))) {
    process.stderr.write(`Could not find '${patterns.join(', ')}'\n`);
    process.exit(1);
  }
  return files.sort();
}

/** The flags of this process that its children need too, and those that carry the run's settings. */
function flagsForChildren(config, extra = []) {
  const takesNext = (flag) => RUNNER_FLAGS.test(flag) && flag !== '--test' && !flag.includes('=');
  const inherited = process.execArgv.filter(
    (flag, index, all) => !RUNNER_FLAGS.test(flag) && !takesNext(all[index - 1] ?? ''),
  );
  return [
    ...inherited,
    ...(config.forceExit ? ['--test-force-exit'] : []),
    ...(config.only ? ['--test-only'] : []),
    ...(config.timeout ? [`--test-timeout=${config.timeout}`] : []),
    ...config.namePatterns.map((pattern) => `--test-name-pattern=${pattern}`),
    ...config.skipPatterns.map((pattern) => `--test-skip-pattern=${pattern}`),
    ...extra,
  ];
}

async function runInChildren(harness, files, { cwd, env = process.env, execArgv, argv = [], signal }) {
  const FileTest = require('./file_test');
  const launch = { cwd, env, argv, signal, execArgv: flagsForChildren(harness.config, execArgv) };
  harness.root.subtestTimeout = undefined;
  await Promise.all(files.map((file) => new FileTest(harness, file, launch).start()));
  harness.end();
}

async function runHere(harness, files, { cwd }) {
  const loaded = Promise.withResolvers();
  process.env.NODE_TEST_WORKER_ID = '1';
  harness.startAfter(loaded.promise);
  if (harness.config.isRunner) for (const specifier of optionValues('import')) await importFrom(cwd, specifier);
  for (const file of files) {
    harness.entryFile = resolve(cwd, file);
    const countBefore = harness.root.subtests.length;
    let failure;
    try {
      await importFrom(cwd, require('url').pathToFileURL(harness.entryFile).href);
    } catch (error) {
      failure = testFailure(error, 'testCodeFailure');
    }
    // A file that defines no test, or cannot be loaded, counts as a test itself.
    if (!failure && harness.root.subtests.length > countBefore) continue;
    const standIn = harness.root.addSubtest(Test, [file], {}, undefined);
    if (failure) standIn.fail(failure);
    harness.ready.then(() => standIn.start());
  }
  harness.expectsMore = false;
  loaded.resolve();
}

function run(options) {
  checkOptions(options);
  const {
    cwd = process.cwd(),
    isolation = 'process',
    only = false,
    forceExit = false,
    shard,
    setup,
    timeout,
  } = options;
  const config = {
    ...readConfig(),
    isChild: false,
    isolation,
    only,
    forceExit,
    timeout: timeout === Number.POSITIVE_INFINITY ? undefined : timeout,
    namePatterns: toPatterns(options.testNamePatterns, 'testNamePatterns'),
    skipPatterns: toPatterns(options.testSkipPatterns, 'testSkipPatterns'),
  };
  const inParallel = () => Math.max(1, require('os').availableParallelism() - 1);
  // A preloaded module may have added global hooks, and so begun the run that `node --test` is about to.
  const preloaded = config.isRunner && isolation === 'none' && options.setup ? Harness.current : null;
  const harness =
    preloaded ??
    new Harness(config, { concurrency: options.concurrency === true ? inParallel() : options.concurrency, timeout });
  const all = options.files ?? findFiles(options.globPatterns, cwd);
  let files = shard ? all.filter((_, index) => index % shard.total === shard.index - 1) : all;
  harness.expectsMore = true;

  if (isolation === 'process' && process.env.NODE_TEST_CONTEXT !== undefined) {
    process.emitWarning('node:test run() is being called recursively within a test file. skipping running files.');
    files = [];
  }
  const runFiles = isolation === 'process' ? runInChildren : runHere;
  Promise.resolve(preloaded ? preloaded.ready : setup?.(harness.report.stream)).then(() => {
    if (!preloaded && (isolation === 'none' || config.isRunner)) harness.takeOverProcess();
    return runFiles(harness, files, { ...options, cwd });
  });
  return harness.report.stream;
}

module.exports = { run };
