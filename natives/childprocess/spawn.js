const { codedError } = require('internal/errors');
const { validateAbortSignal, validateObject } = require('internal/validators');
const { ChildProcess } = require('./child');
const options = require('./options');

function killOnAbort(child, signal, killSignal) {
  const { abortErrorOf, onAbort } = require('internal/events/statics');
  const abort = () => {
    if (child.kill(killSignal)) child.emit('error', abortErrorOf(signal));
  };
  if (signal.aborted) process.nextTick(abort);
  else child.once('exit', onAbort(signal, abort));
}

function spawn(file, args, given) {
  const command = options.describeCommand(file, args, given);
  const { timeout, signal } = command;
  options.checkTimeout(timeout);
  validateAbortSignal(signal, 'options.signal');
  const killSignal = options.toKillSignal(command.killSignal);

  const child = new ChildProcess();
  child.spawn(command);
  if (timeout > 0 && child.pid !== undefined) {
    const { clearTimeout, setTimeout } = require('timers');
    const timer = setTimeout(() => child.kill(killSignal), timeout);
    child.once('exit', () => clearTimeout(timer));
  }
  if (signal) killOnAbort(child, signal, killSignal);
  return child;
}

/** A child that inherited `-e script` would run that again instead of its module. */
function inheritedFlags() {
  const flags = [...process.execArgv];
  const scriptAt = process._eval == null ? -1 : flags.lastIndexOf(process._eval);
  if (scriptAt > 0) flags.splice(scriptAt - 1, 2);
  return flags;
}

function forkStdio({ stdio, silent }) {
  if (typeof stdio === 'string') return [...options.expandStdio(stdio), 'ipc'];
  if (!Array.isArray(stdio)) return forkStdio({ stdio: silent ? 'pipe' : 'inherit' });
  if (stdio.includes('ipc')) return stdio;
  const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
  throw codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
}

function fork(modulePath, args, given) {
  const file = options.toPath(modulePath, 'modulePath');
  if (args != null && typeof args === 'object' && !Array.isArray(args)) return fork(file, [], args);
  if (args != null) require('internal/validators').validateArray(args, 'args');
  if (given != null) validateObject(given, 'options');
  const own = { __proto__: null, ...given, shell: false };
  const execPath = own.execPath || process.execPath;
  const flags = own.execArgv || inheritedFlags();
  options.refuseNullBytes(execPath, 'options.execPath');
  options.checkArguments(flags, 'options.execArgv');
  own.stdio = forkStdio(own);
  return spawn(execPath, [...flags, file, ...(args ?? [])], own);
}

module.exports = { fork, spawn };
