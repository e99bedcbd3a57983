// Checks the arguments of the Worker constructor.

const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateArray } = require('internal/validators');
const threads = require('./threads');

const WHOLE_PROCESS_FLAG =
  /^--(title|version|help|v8-options|expose[-_]gc|stack[-_]size|max[-_](old|semi)[-_]space[-_]size)(=|$)/;

function pathError(path) {
  const hints = [
    path.startsWith('file://') && ' Wrap file:// URLs with `new URL`.',
    path.startsWith('data:text/javascript') && ' Wrap data: URLs with `new URL`.',
  ];
  const rule =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  return codedError(TypeError, 'ERR_WORKER_PATH', `${rule}${hints.filter(Boolean).join('')} Received "${path}"`);
}

/** Returns what the worker is to run, as { kind, source }. */
function checkSource(source, options) {
  if (options.eval) {
    if (typeof source === 'string') return { kind: 'eval', source };
    throw invalidArgValue('options.eval', options.eval, "must be false when 'filename' is not a string");
  }
  if (source?.href && source.protocol) {
    if (source.protocol === 'data:') return { kind: 'url', source: source.href };
    return { kind: 'file', source: require('url').fileURLToPath(source) };
  }
  if (typeof source !== 'string') throw invalidArgType('filename', ['string', 'URL'], source);
  if (!/^\.{0,2}\//.test(source)) throw pathError(source);
  return { kind: 'file', source: require('path').resolve(source) };
}

function toEnvPairs(env) {
  if (env != null && typeof env !== 'object') {
    throw invalidArgType('options.env', ['object', 'undefined', 'null', 'worker_threads.SHARE_ENV'], env);
  }
  if (env?.NODE_OPTIONS && env.NODE_OPTIONS !== process.env.NODE_OPTIONS) threads.checkOptions(`${env.NODE_OPTIONS}`);
  return Object.entries(env ?? process.env).map(([name, value]) => `${name}=${value}`);
}

function checkFlags(execArgv) {
  validateArray(execArgv, 'options.execArgv');
  const refused = execArgv.filter((flag) => WHOLE_PROCESS_FLAG.test(flag)).join(', ');
  if (refused)
    throw codedError(Error, 'ERR_WORKER_INVALID_EXEC_ARGV', `Initiated Worker with invalid execArgv flags: ${refused}`);
}

module.exports = { checkFlags, checkSource, toEnvPairs };
