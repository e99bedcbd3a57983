// Checks the arguments that all ways of starting a child share.

const { codedError, invalidArgType, invalidArgValue, outOfRange } = require('internal/errors');
const { validateBoolean, validateObject, validateString } = require('internal/validators');
const binding = require('internal/child_process/binding');

const defaultMaxBuffer = 1024 * 1024;
let warnedOfShellArguments = false;

function refuseNullBytes(text, name) {
  if (typeof text === 'string' && text.includes('\0')) {
    throw invalidArgValue(name, text, 'must be a string without null bytes');
  }
}

function checkText(text, name) {
  validateString(text, name);
  refuseNullBytes(text, name);
}

function checkArguments(args, name) {
  for (const [index, arg] of args.entries()) refuseNullBytes(arg, `${name}[${index}]`);
}

function toPath(path, name) {
  const isUrl = path?.href && path.protocol;
  const plain = isUrl ? require('url').fileURLToPath(path) : path;
  if (typeof plain !== 'string' && !(plain instanceof Uint8Array)) {
    throw invalidArgType(name, ['string', 'Buffer', 'URL'], path);
  }
  const text = typeof plain === 'string' ? plain : require('buffer').Buffer.from(plain).toString();
  if (text.includes('\0'))
    throw invalidArgValue(name, plain, 'must be a string, Uint8Array, or URL without null bytes');
  return text;
}

function checkFields(options) {
  for (const name of ['detached', 'windowsHide', 'windowsVerbatimArguments']) {
    if (options[name] != null) validateBoolean(options[name], `options.${name}`);
  }
  for (const name of ['uid', 'gid']) {
    const id = options[name];
    if (id != null && id !== (id | 0)) throw invalidArgType(`options.${name}`, 'int32', id);
  }
  const { shell, argv0 } = options;
  if (shell != null && typeof shell !== 'boolean' && typeof shell !== 'string') {
    throw invalidArgType('options.shell', ['boolean', 'string'], shell);
  }
  refuseNullBytes(shell, 'options.shell');
  if (argv0 != null) checkText(argv0, 'options.argv0');
}

function toPairs(env) {
  const pairs = [];
  // Inherited variables count too.
  for (const name in env) {
    if (env[name] === undefined) continue;
    refuseNullBytes(name, `options.env['${name}']`);
    refuseNullBytes(env[name], `options.env['${name}']`);
    pairs.push(`${name}=${env[name]}`);
  }
  return pairs;
}

function throughShell(shell, words) {
  if (words.length > 1 && !warnedOfShellArguments) {
    warnedOfShellArguments = true;
    process.emitWarning(
      'Passing args to a child process with shell option true can lead to security vulnerabilities, ' +
        'as the arguments are not escaped, only concatenated.',
      'DeprecationWarning',
      'DEP0190',
    );
  }
  return [shell === true ? '/bin/sh' : shell, '-c', words.join(' ')];
}

/** Turns (file, args?, options?) into the options of ChildProcess.prototype.spawn. */
function describeCommand(file, args, options) {
  checkText(file, 'file');
  if (file === '') throw invalidArgValue('file', file, 'cannot be empty');
  if (args != null && typeof args !== 'object') throw invalidArgType('args', 'object', args);
  if (args != null && !Array.isArray(args)) return describeCommand(file, [], args);
  checkArguments(args ?? [], 'args');
  if (options !== undefined) validateObject(options, 'options');
  const own = { __proto__: null, ...options };
  const cwd = own.cwd == null ? undefined : toPath(own.cwd, 'options.cwd');
  checkFields(own);

  const words = [file, ...(args ?? [])];
  const [program, ...rest] = own.shell ? throughShell(own.shell, words) : words;
  const envPairs = toPairs(own.env || process.env);
  return Object.assign(own, { file: program, args: [own.argv0 ?? program, ...rest], cwd, envPairs });
}

/** Sorts out the optional arguments of execFile and execFileSync: (file, args?, options?, callback?). */
function sortFileArguments(...given) {
  const args = Array.isArray(given[0]) || given[0] == null ? given.shift() : undefined;
  const options = typeof given[0] === 'function' ? undefined : given.shift();
  const [callback] = given;
  if (options != null) validateObject(options, 'options');
  if (callback != null && typeof callback !== 'function') throw invalidArgType('callback', 'Function', callback);
  return { args: args ?? [], options: { __proto__: null, ...options }, callback };
}

/** Returns the options with which exec and execSync run their command. */
function shellOptions(command, options) {
  checkText(command, 'command');
  return { __proto__: null, ...options, shell: typeof options?.shell === 'string' ? options.shell : true };
}

function checkTimeout(timeout) {
  if (timeout != null && !(Number.isInteger(timeout) && timeout >= 0)) {
    throw outOfRange('timeout', 'an unsigned integer', timeout);
  }
}

function checkMaxBuffer(maxBuffer) {
  if (maxBuffer != null && !(typeof maxBuffer === 'number' && maxBuffer >= 0)) {
    throw outOfRange('options.maxBuffer', 'a positive number', maxBuffer);
  }
}

/** Returns the number of a signal, or undefined for none. */
function toKillSignal(signal) {
  if (signal == null) return undefined;
  if (typeof signal === 'string' || typeof signal === 'number') return binding.signalNumber(signal);
  throw invalidArgType('options.killSignal', ['string', 'number'], signal);
}

const stdioShorthands = ['pipe', 'overlapped', 'ignore', 'inherit'];

/** Returns options.stdio as an array with at least three entries. */
function expandStdio(stdio) {
  if (stdioShorthands.includes(stdio)) return [stdio, stdio, stdio];
  if (!Array.isArray(stdio)) throw invalidArgValue('stdio', stdio);
  return Array.from({ length: Math.max(stdio.length, 3) }, (_, fd) => stdio[fd]);
}

/** Returns one entry of options.stdio as the binding takes it, or as it is if it is a stream without a descriptor. */
function toDescriptor(entry, fd) {
  if (entry == null) return fd < 3 ? 'pipe' : 'ignore';
  if (entry === 'overlapped' || entry < 0) return 'pipe';
  if (entry === 'inherit') return fd;
  if (entry === 'pipe' || entry === 'ignore' || entry === 'ipc' || typeof entry === 'number') return entry;
  if (typeof entry.fd === 'number') return entry.fd;
  if (entry instanceof require('net').Socket) return entry;
  if (typeof entry === 'string' || ArrayBuffer.isView(entry)) {
    const shown = require('internal/util/inspect').inspect(entry);
    const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ${shown}`;
    throw codedError(TypeError, 'ERR_INVALID_SYNC_FORK_INPUT', message);
  }
  throw invalidArgValue('stdio', entry);
}

module.exports = {
  checkArguments,
  checkMaxBuffer,
  checkTimeout,
  defaultMaxBuffer,
  describeCommand,
  expandStdio,
  refuseNullBytes,
  shellOptions,
  sortFileArguments,
  toDescriptor,
  toKillSignal,
  toPath,
};
