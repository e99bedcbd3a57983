const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');
const { clearTimeout, setTimeout } = require('timers');
const options = require('./options');
const { spawn } = require('./spawn');

const spawnOptionNames = ['argv0', 'cwd', 'env', 'gid', 'shell', 'signal', 'uid', 'windowsHide'];

/** Gathers a stream, up to `limit` bytes. Returns a function that gives what has come. */
function gather(stream, encoding, limit, onOverflow) {
  const chunks = [];
  let size = 0;
  if (encoding) stream?.setEncoding(encoding);
  stream?.on('data', (chunk) => {
    const room = limit - size;
    size += typeof chunk === 'string' ? Buffer.byteLength(chunk, stream.readableEncoding) : chunk.length;
    chunks.push(size > limit ? chunk.slice(0, Math.max(room, 0)) : chunk);
    if (size > limit) onOverflow();
  });
  return () => (encoding || stream?.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
}

function execFile(file, ...rest) {
  const { args, options: given, callback } = options.sortFileArguments(...rest);
  const defaults = { encoding: 'utf8', maxBuffer: options.defaultMaxBuffer, killSignal: 'SIGTERM' };
  const { encoding, maxBuffer, killSignal, timeout } = { __proto__: null, ...defaults, ...given };
  options.checkTimeout(timeout);
  options.checkMaxBuffer(maxBuffer);
  const signalNumber = options.toKillSignal(killSignal);
  const child = spawn(file, args, Object.fromEntries(spawnOptionNames.map((name) => [name, given[name]])));

  let failure;
  let finished = false;
  const timer = timeout > 0 ? setTimeout(stop, timeout) : undefined;
  const textEncoding = Buffer.isEncoding(encoding) ? encoding : undefined;
  const outputs = ['stdout', 'stderr'].map((name) =>
    gather(child[name], textEncoding, maxBuffer ?? Number.POSITIVE_INFINITY, () => {
      failure ??= codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`);
      stop();
    }),
  );

  function stopReading() {
    child.stdout?.destroy();
    child.stderr?.destroy();
  }

  let stopped = false;
  function stop() {
    stopReading();
    stopped = true;
    child.kill(signalNumber);
  }

  function finish(code, signal) {
    if (finished) return;
    finished = true;
    clearTimeout(timer);
    if (!callback) return;
    const [stdout, stderr] = outputs.map((output) => output());
    if (!failure && code === 0) return callback(null, stdout, stderr);
    const cmd = [file, ...args].join(' ');
    failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${stderr}`), {
      code,
      killed: child.killed || stopped,
      signal,
    });
    callback(Object.assign(failure, { cmd }), stdout, stderr);
  }

  child.on('close', finish).on('error', (error) => {
    failure = error;
    stopReading();
    finish();
  });
  return child;
}

function exec(command, given, callback) {
  if (typeof given === 'function') return exec(command, undefined, given);
  return require('child_process').execFile(command, options.shellOptions(command, given), callback);
}

for (const run of [exec, execFile]) {
  const promisified = (...args) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    promise.child = run(...args, (error, stdout, stderr) => {
      if (error) reject(Object.assign(error, { stdout, stderr }));
      else resolve({ stdout, stderr });
    });
    return promise;
  };
  Object.defineProperty(promisified, 'name', { value: run.name });
  Object.defineProperty(run, Symbol.for('nodejs.util.promisify.custom'), { value: promisified });
}

module.exports = { exec, execFile };
