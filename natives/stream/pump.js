// Writes what an iterable yields to a stream, minding backpressure. Each calls `done` with any error.

const { combineErrors } = require('./errors');
const { finished } = require('./finished');
const { doNothing } = require('./members');
const { isTransformStream } = require('./status');

exports.pumpToNode = async (iterable, writable, end, done) => {
  let failure;
  let wake = doNothing;
  const onChange = (error) => {
    failure = error || failure;
    wake();
  };
  const change = () =>
    new Promise((resolve, reject) => {
      wake = () => (failure ? reject(failure) : resolve());
      if (failure) wake();
    });

  writable.on('drain', onChange);
  const stopWatching = finished(writable, { readable: false }, onChange);
  try {
    if (writable.writableNeedDrain) await change();
    for await (const chunk of iterable) {
      if (!writable.write(chunk)) await change();
    }
    if (end) {
      writable.end();
      await change();
    }
    done();
  } catch (error) {
    done(combineErrors(failure, error));
  } finally {
    stopWatching();
    writable.off('drain', onChange);
  }
};

exports.pumpToWeb = async (iterable, stream, end, done) => {
  const writer = (isTransformStream(stream) ? stream.writable : stream).getWriter();
  try {
    for await (const chunk of iterable) {
      await writer.ready;
      writer.write(chunk).catch(doNothing);
    }
    await writer.ready;
    if (end) await writer.close();
    done();
  } catch (error) {
    writer.abort(error).then(() => done(error), done);
  }
};
