// util.transferableAbortSignal(): a signal whose copies in other threads abort with it.

const { kTransfer } = require('internal/clone');
const { invalidArgType } = require('internal/errors');
const { AbortController, AbortSignal, signalStateOf } = require('./abort');
const { onAbort } = require('./statics');

const MODULE_ID = 'internal/events/abort_transfer';

function transfer() {
  if (this.aborted) return [MODULE_ID, { reason: this.reason }];
  const { port1, port2 } = new (require('worker_threads').MessageChannel)();
  onAbort(this, () => {
    port1.postMessage(this.reason);
    port1.close();
  });
  return [MODULE_ID, { port: port2 }, [port2]];
}

function transferableAbortSignal(signal) {
  if (!signalStateOf(signal)) throw invalidArgType('signal', 'AbortSignal', signal);
  return Object.defineProperty(signal, kTransfer, { value: transfer, configurable: true });
}

function transferableAbortController() {
  const controller = new AbortController();
  transferableAbortSignal(controller.signal);
  return controller;
}

function revive({ port, reason }) {
  if (!port) return transferableAbortSignal(AbortSignal.abort(reason));
  const controller = transferableAbortController();
  port.once('message', (received) => controller.abort(received)).unref();
  return controller.signal;
}

module.exports = { revive, transferableAbortController, transferableAbortSignal };
