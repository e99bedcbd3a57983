// Lets other streams be the two sides of a duplex. Duplex.from() and compose() build on it.

const { finished } = require('./finished');
const { doNothing } = require('./members');
const { isNodeStream, isTransformStream } = require('./status');

/** A callback that is kept until some event releases it. */
class Held {
  callback = null;

  /** Tells whether there was one. */
  release(...args) {
    const { callback } = this;
    this.callback = null;
    callback?.(...args);
    return callback !== null;
  }
}

function writeToNode(duplex, head, finishing) {
  const draining = new Held();
  duplex._write = (chunk, encoding, callback) => {
    if (head.write(chunk, encoding)) callback();
    else draining.callback = callback;
  };
  duplex._final = (callback) => {
    head.end();
    finishing.callback = callback;
  };
  head.on('drain', () => draining.release());
}

function writeToWeb(duplex, writer, finishing) {
  duplex._write = (chunk, _encoding, callback) => {
    writer.ready.then(() => {
      writer.write(chunk).catch(doNothing);
      callback();
    }, callback);
  };
  duplex._final = (callback) => {
    writer.ready.then(() => {
      writer.close().catch(doNothing);
      finishing.callback = callback;
    }, callback);
  };
}

/** Sends what is written to duplex on to `head`. It finishes when `last` is done, or else head. */
function writeTo(duplex, head, last) {
  const finishing = new Held();
  if (isNodeStream(head)) writeToNode(duplex, head, finishing);
  else writeToWeb(duplex, (isTransformStream(head) ? head.writable : head).getWriter(), finishing);

  if (last) finished(isTransformStream(last) ? last.readable : last, () => finishing.release());
  else head.on('finish', () => finishing.release());
}

function readFromNode(duplex, tail) {
  const starved = new Held();
  tail.on('readable', () => starved.release());
  tail.on('end', () => duplex.push(null));
  duplex._read = function read() {
    for (let chunk = tail.read(); chunk !== null; chunk = tail.read()) {
      if (!duplex.push(chunk)) return;
    }
    starved.callback = read;
  };
}

/** Makes duplex yield what `tail` does. The errors of tail are left to the caller. */
function readFrom(duplex, tail) {
  if (isNodeStream(tail)) {
    readFromNode(duplex, tail);
    return;
  }
  const reader = (isTransformStream(tail) ? tail.readable : tail).getReader();
  duplex._read = () => reader.read().then(({ value, done }) => duplex.push(done ? null : value), doNothing);
}

module.exports = { Held, readFrom, writeTo };
