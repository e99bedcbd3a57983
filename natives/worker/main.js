// The main script of a worker thread.

const { codedError } = require('internal/errors');
const { argv, entry } = require('./self');
const threads = require('./threads');

function disable(name, what = `process.${name}()`) {
  const refuse = () => {
    throw codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', `${what} is not supported in workers`);
  };
  return Object.assign(refuse, { disabled: true });
}

/** What belongs to the whole process is the main thread's to change. */
function restrictProcess() {
  const { umask } = process;
  const setUmask = disable('umask', 'Setting process.umask()');
  process.umask = (mask) => (mask === undefined ? umask() : setUmask());
  for (const name of [
    'abort',
    'chdir',
    'execve',
    'initgroups',
    'setegid',
    'seteuid',
    'setgid',
    'setgroups',
    'setuid',
  ]) {
    process[name] = disable(name);
  }
}

/** A clone of an error lacks its own properties, so they go beside it: each that can be cloned. */
function reportError(error) {
  const properties = {};
  for (const key of error instanceof Error ? ['name', ...Object.keys(error)] : []) {
    try {
      properties[key] = structuredClone(error[key]);
    } catch {}
  }
  try {
    threads.report({ error, properties });
  } catch {
    const lacksStack = error instanceof Error;
    const text = lacksStack ? `${error.message}` : require('internal/util/inspect').inspect(error);
    threads.report({ error: text, lacksStack, properties });
  }
}

/** An uncaught error is for the parent to report. */
function passErrorsToParent() {
  const handle = process._fatalException;
  process._fatalException = (error, fromPromise) => {
    try {
      if (handle(error, fromPromise)) return true;
      reportError(error);
    } catch (fromHandler) {
      reportError(fromHandler);
    }
    process.reallyExit(process.exitCode ?? 1);
  };
}

const runners = {
  builtin: (id) => require(id),
  eval: threads.evaluate,
  file: (path) => require('module').runMain(path),
  url: (url) => threads.evaluate(`await import(${JSON.stringify(url)})`),
};

threads.settleIn();
restrictProcess();
passErrorsToParent();
process.argv = [process.execPath, entry.kind === 'file' ? entry.source : '[worker eval]', ...argv];
threads.report('online');
runners[entry.kind](entry.source);
