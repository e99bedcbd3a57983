// Transferring a stream: it stays where it is, and a stand-in on the other side talks to it through a port.
// Messages are { type, value }: 'chunk' and 'close' go downstream, 'pull' upstream, and 'error' either way.

const { MessageChannel } = require('worker_threads');
const { ReadableStream } = require('./readable');
const { doNothing } = require('./shared');
const { TransformStream } = require('./transform');
const { WritableStream } = require('./writable');

const MODULE_ID = 'internal/webstreams/transfer';

function listen(port, handlers) {
  port.on('message', ({ type, value }) => handlers[type](value));
  port.on('messageerror', handlers.error);
  port.unref();
}

function sendError(port, error) {
  try {
    port.postMessage({ type: 'error', value: error });
  } catch (cloneError) {
    port.postMessage({ type: 'error', value: cloneError });
  }
  port.close();
}

/** With `isStandIn`, here and below, the port keeps the thread alive while an operation waits for it. */
function readableFrom(port, isStandIn = false) {
  function start(controller) {
    const closing = (end) => (value) => {
      end(value);
      port.close();
    };
    listen(port, {
      chunk(value) {
        port.unref();
        controller.enqueue(value);
      },
      close: closing(() => controller.close()),
      error: closing((error) => controller.error(error)),
    });
  }
  function pull() {
    if (isStandIn) port.ref();
    port.postMessage({ type: 'pull' });
  }
  return new ReadableStream({ start, pull, cancel: (reason) => sendError(port, reason) }, { highWaterMark: 0 });
}

function writableTo(port, isStandIn = false) {
  let pulled = Promise.withResolvers();
  function start(controller) {
    const error = (reason) => {
      controller.error(reason);
      pulled.resolve();
    };
    listen(port, { pull: () => pulled.resolve(), error });
  }
  async function write(value) {
    if (isStandIn) port.ref();
    await pulled.promise;
    port.unref();
    pulled = Promise.withResolvers();
    try {
      port.postMessage({ type: 'chunk', value });
    } catch (error) {
      sendError(port, error);
      throw error;
    }
  }
  function close() {
    port.postMessage({ type: 'close' });
    port.close();
  }
  return new WritableStream({ start, write, close, abort: (reason) => sendError(port, reason) });
}

function checkUnlocked(stream) {
  if (stream.locked) throw new DOMException(`Cannot transfer a locked ${stream[Symbol.toStringTag]}`, 'DataCloneError');
}

function send(stream, kind, connect) {
  checkUnlocked(stream);
  const { port1, port2 } = new MessageChannel();
  connect(port1).catch(doNothing);
  return [MODULE_ID, { [kind]: port2 }, [port2]];
}

exports.sendReadable = (stream) => send(stream, 'source', (port) => stream.pipeTo(writableTo(port)));
exports.sendWritable = (stream) => send(stream, 'sink', (port) => readableFrom(port).pipeTo(stream));

exports.sendTransform = ({ readable, writable }) => {
  checkUnlocked(readable);
  checkUnlocked(writable);
  return [MODULE_ID, { readable, writable }, [readable, writable]];
};

exports.revive = ({ source, sink, readable, writable }) => {
  if (source) return readableFrom(source, true);
  if (sink) return writableTo(sink, true);
  // Its transformer stays behind, so only the two sides are of use.
  return Object.defineProperties(new TransformStream(), {
    readable: { value: readable },
    writable: { value: writable },
  });
};
