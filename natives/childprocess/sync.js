const { codedError, invalidArgType, unsupported } = require('internal/errors');
const binding = require('internal/child_process/binding');
const options = require('./options');

function toInput(input, encoding) {
  if (!input || ArrayBuffer.isView(input)) return input;
  if (typeof input === 'string') return require('buffer').Buffer.from(input, encoding === 'buffer' ? 'utf8' : encoding);
  throw invalidArgType('options.stdio[0]', ['Buffer', 'TypedArray', 'DataView', 'string'], input);
}

function toDescriptors({ stdio, input }) {
  const descriptors = options.expandStdio(stdio || 'pipe').map(options.toDescriptor);
  if (descriptors.includes('ipc')) {
    throw codedError(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
  }
  if (descriptors.some((descriptor) => typeof descriptor === 'object')) {
    throw unsupported('A socket in the stdio of a synchronous child', 'use spawn');
  }
  if (input) descriptors[0] = 'pipe';
  return descriptors;
}

function spawnSync(file, args, given) {
  const command = {
    __proto__: null,
    maxBuffer: options.defaultMaxBuffer,
    ...options.describeCommand(file, args, given),
  };
  const { encoding } = command;
  options.checkTimeout(command.timeout);
  options.checkMaxBuffer(command.maxBuffer);
  command.killSignal = options.toKillSignal(command.killSignal);
  command.input = toInput(command.input, encoding);

  const result = binding.spawnSync(command, toDescriptors(command));
  if (result.output && encoding && encoding !== 'buffer') {
    result.output = result.output.map((bytes) => bytes?.toString(encoding) ?? null);
  }
  result.stdout = result.output?.[1];
  result.stderr = result.output?.[2];
  if (result.error) Object.assign(result.error, { path: command.file, spawnargs: command.args.slice(1) });
  return result;
}

/** Returns the output of a command that succeeds, and throws all that is known of one that does not. */
function outputOf(file, args, given) {
  const result = spawnSync(file, args, given);
  if (!given.stdio && result.stderr?.length) process.stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const command = [given.argv0 || file, ...args].join(' ');
  const complaint = result.stderr?.length ? `\n${result.stderr}` : '';
  throw Object.assign(result.error ?? new Error(`Command failed: ${command}${complaint}`), result);
}

function execFileSync(file, args, given) {
  const sorted = options.sortFileArguments(args, given);
  return outputOf(file, sorted.args, sorted.options);
}

function execSync(command, given) {
  return outputOf(command, [], options.shellOptions(command, given));
}

module.exports = { execFileSync, execSync, spawnSync };
