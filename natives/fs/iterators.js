// The parts of fs/promises that produce or consume an async iterator.
const { AbortError, codedError } = require('internal/errors');
const validators = require('internal/validators');
const binding = require('./binding');

function throwIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(undefined, { cause: signal.reason });
}

async function writeChunks(fd, chunks, encoding, signal) {
  const { Buffer } = require('buffer');
  for await (const chunk of chunks) {
    throwIfAborted(signal);
    await binding.write(fd, ArrayBuffer.isView(chunk) ? chunk : Buffer.from(chunk, encoding || 'utf8'));
    throwIfAborted(signal);
  }
}

async function* glob(pattern, options) {
  yield* await binding.glob(pattern, options);
}

async function* watch(filename, options = {}) {
  validators.validateObject(options, 'options');
  const path = binding.toPath(filename);
  const { persistent = true, recursive = false, maxQueue = 2048, overflow = 'ignore', signal } = options;
  validators.validateBoolean(persistent, 'options.persistent');
  validators.validateBoolean(recursive, 'options.recursive');
  validators.validateInteger(maxQueue, 'options.maxQueue');
  validators.validateOneOf(overflow, 'options.overflow', ['ignore', 'error']);
  validators.validateAbortSignal(signal, 'options.signal');
  throwIfAborted(signal);

  const queue = [];
  let overflowed = false;
  let wake = () => {};
  const watcher = require('./watcher').watch(path, options, (eventType, filename) => {
    if (queue.length < maxQueue) queue.push({ __proto__: null, eventType, filename });
    else if (overflow === 'error') overflowed = true;
    else process.emitWarning('fs.watch maxQueue exceeded');
    wake();
  });
  watcher.once('close', () => wake());
  try {
    for (;;) {
      throwIfAborted(signal);
      if (overflowed)
        throw codedError(Error, 'ERR_FS_WATCH_QUEUE_OVERFLOW', `fs.watch() queued more than ${maxQueue} events`);
      if (queue.length > 0) {
        yield queue.shift();
      } else {
        await new Promise((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    watcher.close();
  }
}

module.exports = { glob, watch, writeChunks };
