// Sends the events of a run through the reporters that the command line names.

const { invalidArgType, invalidArgValue } = require('internal/errors');

const BUILT_IN = ['dot', 'junit', 'lcov', 'spec', 'tap'];

function openDestination(name) {
  return name === 'stdout' || name === 'stderr' ? process[name] : require('fs').createWriteStream(name);
}

/** import(), as a module in the given folder would do it. */
exports.importFrom = (folder, specifier) => {
  const importer = new (require('module'))();
  importer._compile('exports.load = (specifier) => import(specifier);', `${folder}/[test runner]`);
  return importer.exports.load(specifier);
};

async function loadReporter(name) {
  if (BUILT_IN.includes(name)) return require('test/reporters')[name];
  const exported = await exports.importFrom(process.cwd(), name);
  return exported.default ?? exported;
}

function instantiate(reporter, name) {
  const isClass = reporter?.prototype && Object.hasOwn(reporter.prototype, 'constructor');
  if (!reporter) throw invalidArgType('Reporter', ['function', 'stream'], name);
  return isClass ? new reporter() : reporter;
}

function chosenReporters({ reporters, destinations }) {
  const names = reporters.length === 0 && destinations.length === 0 ? ['spec'] : reporters;
  const targets = names.length === 1 && destinations.length === 0 ? ['stdout'] : destinations;
  if (names.length !== targets.length) {
    throw invalidArgValue(
      '--test-reporter',
      reporters,
      "must match the number of specified '--test-reporter-destination'",
    );
  }
  return names.map((name, index) => [name, targets[index]]);
}

async function connect(events, name, target) {
  const reporter = instantiate(await loadReporter(name), name);
  const text = events.compose(reporter);
  text.on('error', (error) => {
    process._rawDebug(error);
    process.exit(7);
  });
  return { text, destination: text.pipe(openDestination(target)) };
}

const flushed = ({ text, destination }) =>
  new Promise((resolve) => (destination._isStdio ? text.on('end', resolve) : destination.on('close', resolve)));

/** Resolves once the reporters listen. It also makes the run decide the process's exit code. */
exports.printReport = async (events, config) => {
  events.on('test:summary', ({ success }) => {
    if (!success) process.exitCode = 1;
  });
  events.on('test:fail', ({ todo, skip }) => {
    if (todo === undefined && skip === undefined) process.exitCode = 1;
  });

  let written;
  if (config.isChild) {
    const { encode } = require('./wire');
    events.on('data', (event) => process.stdout.write(encode(event)));
    written = new Promise((resolve) => events.on('end', resolve));
  } else {
    const outputs = await Promise.all(chosenReporters(config).map(([name, target]) => connect(events, name, target)));
    written = Promise.all(outputs.map(flushed));
  }
  if (config.forceExit) written.then(() => process.exit());
};
