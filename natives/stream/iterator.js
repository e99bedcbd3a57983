const { validateObject } = require('internal/validators');
const destroyAny = require('./destroy_any');
const { combineErrors } = require('./errors');
const { finished } = require('./finished');
const { doNothing } = require('./members');

async function* chunksOf(stream, destroyOnReturn) {
  let done = false;
  let failure = null;
  let wake = doNothing;
  const onReadable = () => wake();
  const sleep = (resolve) => {
    wake = resolve;
  };

  stream.on('readable', onReadable);
  const stopWatching = finished(stream, { writable: false }, (error) => {
    done = true;
    failure = combineErrors(failure, error) ?? null;
    wake();
  });

  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (failure) throw failure;
      else if (done) return;
      else await new Promise(sleep);
    }
  } catch (error) {
    done = true;
    failure = combineErrors(failure, error);
    throw failure;
  } finally {
    if ((failure || destroyOnReturn) && (!done || stream._readableState.autoDestroy)) {
      destroyAny(stream, null);
    } else {
      stream.off('readable', onReadable);
      stopWatching();
    }
  }
}

module.exports = function iterate(source, options) {
  if (options !== undefined) validateObject(options, 'options');
  const stream = typeof source.read === 'function' ? source : require('./readable').wrap(source, { objectMode: true });
  return Object.assign(chunksOf(stream, options?.destroyOnReturn !== false), { stream });
};
