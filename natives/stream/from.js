const { Buffer } = require('buffer');
const { invalidArgType } = require('internal/errors');
const { nullValues } = require('./errors');

const isThenable = (value) => typeof value?.then === 'function';

/** Ends an iterator early: by throwing the error into it if there is one, and by return(). */
async function closeIterator(iterator, error) {
  if (error !== undefined && error !== null && typeof iterator.throw === 'function') {
    const { value, done } = await iterator.throw(error);
    await value;
    if (done) return;
  }
  if (typeof iterator.return === 'function') await (await iterator.return()).value;
}

/** Readable.from(), for any class of stream. */
module.exports = function from(Class, iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof Buffer) {
    return new Class({
      objectMode: true,
      ...options,
      read() {
        this.push(iterable);
        this.push(null);
      },
    });
  }

  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator]) throw invalidArgType('iterable', 'Iterable', iterable);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  let pumping = false;

  // It runs without a pause for as long as the iterator and its values are synchronous.
  async function pump() {
    try {
      for (;;) {
        const step = isAsync ? await iterator.next() : iterator.next();
        if (step.done) {
          stream.push(null);
          return;
        }
        const value = !isAsync && isThenable(step.value) ? await step.value : step.value;
        if (value === null) throw nullValues();
        if (!stream.push(value)) break;
      }
    } catch (error) {
      stream.destroy(error);
    }
    pumping = false;
  }

  stream._read = () => {
    if (pumping) return;
    pumping = true;
    pump();
  };
  stream._destroy = (error, callback) => {
    closeIterator(iterator, error).then(
      () => process.nextTick(callback, error),
      (failure) => process.nextTick(callback, failure || error),
    );
  };
  return stream;
};
