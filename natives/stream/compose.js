const { AbortError, invalidArgValue, missingArgs } = require('internal/errors');
const destroyAny = require('./destroy_any');
const Duplex = require('./duplex');
const { Held, readFrom, writeTo } = require('./joined');
const { runPipeline } = require('./pipeline');
const status = require('./status');

const canRead = (stream) =>
  Boolean(status.isReadable(stream) || status.isReadableStream(stream) || status.isTransformStream(stream));
const canWrite = (stream) =>
  Boolean(status.isWritable(stream) || status.isWritableStream(stream) || status.isTransformStream(stream));

function toStages(streams) {
  const last = streams.length - 1;
  return streams.map((given, index) => {
    const stage = typeof given === 'function' && (index === 0 || index === last) ? Duplex.from(given) : given;
    if (!status.isNodeStream(stage) && !status.isWebStream(stage)) return stage;
    if (index < last && !canRead(stage)) throw invalidArgValue(`streams[${index}]`, given, 'must be readable');
    if (index > 0 && !canWrite(stage)) throw invalidArgValue(`streams[${index}]`, given, 'must be writable');
    return stage;
  });
}

/** Joins streams into one duplex that writes to the first and reads from the last. */
module.exports = function compose(streams) {
  if (streams.length === 0) throw missingArgs('streams');
  if (streams.length === 1) return Duplex.from(streams[0]);

  const stages = toStages(streams);
  const closing = new Held();
  const head = stages[0];
  let settled = false;
  const tail = runPipeline(stages, {}, (error) => {
    settled = true;
    if (!closing.release(error) && (error || (!readable && !writable))) duplex.destroy(error);
  });
  const [writable, readable] = [canWrite(head), canRead(tail)];

  const duplex = new Duplex({
    writableObjectMode: Boolean(head?.writableObjectMode),
    readableObjectMode: Boolean(tail?.readableObjectMode),
    writable,
    readable,
  });
  if (writable) writeTo(duplex, head, tail);
  if (readable) readFrom(duplex, tail);

  duplex._destroy = (error, callback) => {
    const reason = error || settled ? error : new AbortError();
    if (status.isNodeStream(tail)) destroyAny(tail, reason);
    if (settled) callback(reason);
    else closing.callback = callback;
  };
  return duplex;
};
