const { AbortError } = require('internal/errors');
const status = require('./status');

function announceClose(stream, error) {
  if (error) stream.emit('error', error);
  if (error) process.nextTick(announceClose, stream);
  else stream.emit('close');
}

/** Destroys any kind of stream, in whichever way it offers. */
module.exports = function destroyAny(stream, error) {
  if (!stream || status.isDestroyed(stream)) return;
  const unfinished = !status.isNodeStream(stream) || status.isReadable(stream) || status.isWritable(stream);
  const reason = !error && unfinished ? new AbortError() : error;

  if (status.isServerRequest(stream)) {
    // The socket is spared, so that the server can still respond.
    stream.socket = null;
    stream.destroy(reason);
  } else if (status.isClientRequest(stream)) stream.abort();
  else if (status.isClientRequest(stream.req)) stream.req.abort();
  else if (typeof stream.destroy === 'function') stream.destroy(reason);
  else if (typeof stream.close === 'function') stream.close();
  else process.nextTick(announceClose, stream, reason);

  if (!stream.destroyed) stream[status.kIsDestroyed] = true;
};
