// What an emitter does when something goes wrong: leaks, unheard errors, rejected listeners.

const { codedError } = require('internal/errors');

// The report of an uncaught error calls this method, if there is one, in place of reading `stack`.
const kFatalStack = Symbol.for('nodeglass.fatalStack');

const inspect = (value, options) => require('internal/util/inspect').inspect(value, options);

function warnOfLeak(message, details) {
  const warning = Object.assign(new Error(message), { name: 'MaxListenersExceededWarning' }, details);
  process.emitWarning(warning);
}

function leakSummary(owner, type, count, limit) {
  return `${count} ${String(type)} listeners added to ${inspect(owner, { depth: -1 })}. MaxListeners is ${limit}.`;
}

exports.warnOfEmitterLeak = (emitter, type, count, limit) => {
  const summary = leakSummary(emitter, type, count, limit);
  const message = `Possible EventEmitter memory leak detected. ${summary} Use emitter.setMaxListeners() to increase limit`;
  warnOfLeak(message, { emitter, type, count });
};

exports.warnOfTargetLeak = (target, type, count, limit) => {
  const summary = leakSummary(target, type, count, limit);
  const message = `Possible EventTarget memory leak detected. ${summary} Use events.setMaxListeners() to increase limit`;
  warnOfLeak(message, { target, type, count });
};

/** Shortens the first run of four or more frames that the error's own stack already shows. */
function withoutRepeats(frames, shown) {
  for (let start = 0; start < frames.length - 3; start++) {
    const offset = shown.indexOf(frames[start]);
    let length = 0;
    while (offset >= 0 && start + length < frames.length && frames[start + length] === shown[offset + length]) length++;
    if (length > 3) return frames.toSpliced(start + 1, length - 2, '    [... lines matching original stack trace ...]');
  }
  return frames;
}

function rememberEmission(error, emitter, emit) {
  const site = {};
  Error.captureStackTrace(site, emit);
  const fatalStack = () => {
    const name = emitter.constructor?.name;
    const where = name && name !== 'EventEmitter' ? ` on ${name} instance` : '';
    const frames = withoutRepeats(String(site.stack).split('\n').slice(1), String(error.stack).split('\n').slice(1));
    return `${error.stack}\nEmitted 'error' event${where} at:\n${frames.join('\n')}`;
  };
  Reflect.defineProperty(error, kFatalStack, { value: fatalStack, configurable: true });
}

/** Returns what to throw for an 'error' event that nobody listens to. */
exports.unhandledError = (emitter, value, emit) => {
  if (value instanceof Error) {
    rememberEmission(value, emitter, emit);
    return value;
  }
  let text;
  try {
    text = inspect(value);
  } catch {
    text = value;
  }
  return Object.assign(codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${text})`), { context: value });
};

function reportRejection(emitter, kCapture, error, type, args) {
  const handler = emitter[Symbol.for('nodejs.rejection')];
  if (typeof handler === 'function') {
    handler.call(emitter, error, type, ...args);
    return;
  }
  // An 'error' listener that rejects must not come back here for ever.
  const capture = emitter[kCapture];
  emitter[kCapture] = false;
  try {
    emitter.emit('error', error);
  } finally {
    emitter[kCapture] = capture;
  }
}

exports.captureRejection = (emitter, kCapture, result, type, args) => {
  try {
    const then = result.then;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (error) => process.nextTick(reportRejection, emitter, kCapture, error, type, args));
  } catch (error) {
    emitter.emit('error', error);
  }
};
