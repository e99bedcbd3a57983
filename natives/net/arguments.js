const { codedError, describe, invalidArgType, outOfRange, systemError } = require('internal/errors');
const { validateNumber } = require('internal/validators');
const { getCached } = require('native_module');
const { afterIO } = require('internal/timers/binding');

const later = (callback) => afterIO('ConnectWrap', callback);

const isPath = (value) => typeof value === 'string' && !(Number(value) >= 0);

const MAX_SOCKET_PATH = 108;
const isTooLong = (path) => require('buffer').Buffer.byteLength(path) > MAX_SOCKET_PATH;

/** Reads (options), (path) or (port, host), each with an optional callback last. */
function normalizeArgs(args) {
  const [first, second] = args;
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : null;
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (isPath(first)) return [{ path: first }, callback];
  const options = args.length === 0 || first === callback ? {} : { port: first };
  if (typeof second === 'string') options.host = second;
  return [options, callback];
}

function toPort(port, name) {
  if (typeof port !== 'number' && typeof port !== 'string')
    throw invalidArgType('options.port', ['number', 'string'], port);
  if (String(port).trim() === '' || +port !== +port >>> 0 || port > 0xffff) {
    throw codedError(
      RangeError,
      'ERR_SOCKET_BAD_PORT',
      `${name} should be >= 0 and < 65536. Received ${describe(port)}.`,
    );
  }
  return +port;
}

function toDuration(delay, name) {
  validateNumber(delay, name);
  if (!(delay >= 0 && delay < Infinity)) throw outOfRange(name, 'a non-negative finite number', delay);
  if (delay < 2 ** 31) return delay;
  process.emitWarning(
    `${delay} does not fit into a 32-bit signed integer.\nTimer duration was truncated to 2147483647.`,
    'TimeoutOverflowWarning',
  );
  return 2 ** 31 - 1;
}

function checkBlockList(list) {
  if (list && !require('net').BlockList.isBlockList(list))
    throw invalidArgType('options.blockList', 'net.BlockList', list);
  return list;
}

/** The error for a host that is not this sandbox. */
function unreachable(code, syscall, host, origin = `https://${host}`) {
  const error = systemError(code === 'ENOTFOUND' ? 'ENETUNREACH' : code, syscall, host);
  error.message =
    `${syscall} ${code} ${host}: a program reaches only the servers of its own sandbox. ` +
    `To allow HTTP requests to ${origin}, add it to Allowed origins in the playground's Settings, ` +
    `or embed with createSandbox({ network: ['${origin}'] })`;
  return code === 'ENOTFOUND' ? Object.assign(error, { errno: -3008, code, hostname: host }) : error;
}

/** Tells a diagnostics channel's subscribers. There are none before that module is loaded. */
function publish(name, message) {
  if (getCached('diagnostics_channel')) require('diagnostics_channel').channel(name).publish(message);
}

/** Returns the function that ends a span and tells performance observers, or undefined if there can be none. */
function startTiming(entryType, name) {
  if (!getCached('internal/perf/timeline')) return undefined;
  const { now } = require('internal/perf/binding');
  const startTime = now();
  return (detail) =>
    require('internal/perf/timeline').publishTiming({
      name,
      entryType,
      startTime,
      duration: now() - startTime,
      detail,
    });
}

module.exports = {
  checkBlockList,
  isTooLong,
  later,
  normalizeArgs,
  publish,
  startTiming,
  toDuration,
  toPort,
  unreachable,
};
