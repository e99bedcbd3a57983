// What `node` runs on a terminal, or with -i.

const { optionValues } = require('internal/process');
const repl = require('repl');

const DEFAULT_HISTORY_SIZE = 1000;

const { env, stdout } = process;

if (optionValues('input-type').length > 0) {
  process.stderr.write('Cannot specify --input-type for REPL\n');
  process.exit(9);
}

stdout.write(`Welcome to Node.js ${process.version}.\nType ".help" for more information.\n`);

const server = repl.start({
  useGlobal: true,
  breakEvalOnSigint: true,
  allowBlockingCompletions: true,
  terminal: Number.parseInt(env.NODE_NO_READLINE, 10) ? false : undefined,
  replMode: env.NODE_REPL_MODE?.trim().toLowerCase() === 'strict' ? repl.REPL_MODE_STRICT : undefined,
  historySize: Number(env.NODE_REPL_HISTORY_SIZE) > 0 ? Number(env.NODE_REPL_HISTORY_SIZE) : DEFAULT_HISTORY_SIZE,
});

// Its inputs may listen for 'uncaughtException', as any program may.
server.ownsProcess = true;
repl.repl = server;
Object.defineProperty(require('util').inspect, 'replDefaults', {
  configurable: true,
  enumerable: true,
  get: () => repl.writer.options,
  set: (options) => Object.assign(repl.writer.options, options),
});
if (server.terminal) server.setupHistory({ filePath: env.NODE_REPL_HISTORY });
server.on('exit', () => process.exit());

const script = optionValues('eval').at(-1);
if (script !== undefined) require('vm').runInThisContext(script, { filename: '[eval]' });
