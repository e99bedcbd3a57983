const { invalidArgType } = require('internal/errors');
const { abortErrorOf, onAbort } = require('internal/events/statics');
const { finished, notAStream } = require('./finished');
const { isNodeStream, isWebStream, kErrorFunction } = require('./status');

exports.addAbortSignal = (signal, stream) => {
  if (typeof signal !== 'object' || signal === null || !('aborted' in signal)) {
    throw invalidArgType('signal', 'AbortSignal', signal);
  }
  if (!isNodeStream(stream) && !isWebStream(stream)) throw notAStream(stream);

  const abort = () => stream[isNodeStream(stream) ? 'destroy' : kErrorFunction](abortErrorOf(signal));
  if (signal.aborted) abort();
  else finished(stream, onAbort(signal, abort));
  return stream;
};
