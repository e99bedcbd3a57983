// Checks the arguments of the Worker constructor.

const { codedError, invalidArgType, invalidArgValue, unsupported } = require('internal/errors');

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
  if (env === require('worker_threads').SHARE_ENV) {
    throw unsupported('SHARE_ENV', 'a worker has a copy of the environment; leave `env` out');
  }
  if (env != null && typeof env !== 'object') {
    throw invalidArgType('options.env', ['object', 'undefined', 'null', 'worker_threads.SHARE_ENV'], env);
  }
  return Object.entries(env ?? process.env).map(([name, value]) => `${name}=${value}`);
}

module.exports = { checkSource, toEnvPairs };
