// The worker: it runs the Go program (wasm/main.go), and carries batches between it and the page.

import { messageOf } from './errors.ts';
import { starters } from './extras.ts';
import { explainDeath, runGo } from './go.ts';
import { lent } from './intl.ts';
import type { Batch } from './protocol.ts';
import type { FromWorker, ToWorker } from './thread.ts';
import type { ExtraName } from './types.ts';

const send = (message: FromWorker, transfer: ArrayBuffer[] = []) => globalThis.postMessage(message, { transfer });

let deliver: (batch: Batch) => void;

/** The extras that have been asked for, and have not failed. */
const extras = new Map<ExtraName, Promise<unknown>>();
const onExtra = new Map<ExtraName, (answer: ToWorker & { type: 'extra' }) => void>();

async function startExtra(name: ExtraName): Promise<unknown> {
  const wasm = await new Promise<WebAssembly.Module>((resolve, reject) => {
    onExtra.set(name, ({ module, error }) => (module ? resolve(module) : reject(new Error(error))));
    send({ type: 'extra', name });
  });
  return starters[name](wasm, reportDeath);
}

/** Returns a function that runs a callback once the messages now waiting have been taken. */
function newScheduler(): (callback: () => void) => void {
  // Node would take a thousand of our own messages before it looked at the page's.
  if (typeof setImmediate === 'function') return (callback) => void setImmediate(callback);
  const { port1, port2 } = new MessageChannel();
  return (callback) => {
    port1.onmessage = () => callback();
    port2.postMessage(null);
  };
}

const nodeglassHost = {
  ...lent,
  ready(receiver: typeof deliver) {
    deliver = receiver;
    send({ type: 'ready' });
  },
  post: (batch: Batch) => send({ type: 'batch', batch }, [batch.buffer]),
  afterMessages: newScheduler(),
  loadExtra(name: ExtraName, callback: (failure: string | null, provided?: unknown) => void) {
    const extra = extras.get(name) ?? startExtra(name);
    extras.set(name, extra);
    extra
      .then(
        (provided) => callback(null, provided),
        (error) => {
          extras.delete(name);
          callback(messageOf(error));
        },
      )
      .catch(reportDeath);
  },
};

function reportDeath(cause: unknown) {
  send({ type: 'died', reason: explainDeath(cause) });
}

Object.assign(globalThis, { nodeglassHost });

globalThis.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'batch') deliver(data.batch);
  else if (data.type === 'start') runGo(data.module, reportDeath).catch(reportDeath);
  else onExtra.get(data.name)?.(data);
};
