// Streams of the oldest kind: emitters of 'data' and 'end' that keep no buffer.

const { fail } = require('./lifecycle');
const { callOnce, prependListener } = require('./members');

exports.pipe = (source, destination, options) => {
  const listeners = [];
  const listen = (emitter, type, listener) => {
    listeners.push([emitter, type, listener]);
    if (type === 'error') prependListener(emitter, type, listener);
    else emitter.on(type, listener);
  };
  const disconnect = () => {
    for (const [emitter, type, listener] of listeners) emitter.removeListener(type, listener);
  };
  function onError(error) {
    disconnect();
    if (this.listenerCount?.('error') === 0) this.emit('error', error);
  }

  listen(source, 'data', (chunk) => {
    if (destination.writable && destination.write(chunk) === false) source.pause?.();
  });
  listen(destination, 'drain', () => {
    if (source.readable) source.resume?.();
  });
  if (!destination._isStdio && options?.end !== false) {
    const finishWith = callOnce((method) => destination[method]?.());
    listen(source, 'end', () => finishWith('end'));
    listen(source, 'close', () => finishWith('destroy'));
  }
  listen(source, 'error', onError);
  listen(destination, 'error', onError);
  listen(source, 'end', disconnect);
  listen(source, 'close', disconnect);
  listen(destination, 'close', disconnect);

  destination.emit('pipe', source);
  return destination;
};

/** Makes an old stream the source of a readable one, which also takes on its methods. */
exports.wrap = (readable, source) => {
  let paused = false;
  source.on('data', (chunk) => {
    if (readable.push(chunk) || !source.pause) return;
    paused = true;
    source.pause();
  });
  source.on('end', () => readable.push(null));
  source.on('error', (error) => fail(readable, error));
  source.on('close', () => readable.destroy());
  source.on('destroy', () => readable.destroy());

  readable._read = () => {
    if (!paused || !source.resume) return;
    paused = false;
    source.resume();
  };
  for (const name of Object.keys(source)) {
    if (readable[name] === undefined && typeof source[name] === 'function') readable[name] = source[name].bind(source);
  }
  return readable;
};
