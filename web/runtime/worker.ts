// The worker: it runs the Go program (wasm/main.go), and carries batches between it and the page.

import 'nodeglass:wasm_exec';
import { messageOf } from './errors.ts';
import { lent } from './intl.ts';
import type { Batch } from './protocol.ts';
import type { FromWorker, ToWorker } from './thread.ts';
import { startStripper } from './typescript.ts';

/** What Go's own glue has put on the global object. */
const glue = globalThis as unknown as {
  Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
  fs: { writeSync(fd: number, bytes: Uint8Array): number };
};

const send = (message: FromWorker, transfer: ArrayBuffer[] = []) => globalThis.postMessage(message, { transfer });

let deliver: (batch: Batch) => void;
let stripper: Promise<(request: string) => string> | undefined;
let onTypeScript: (answer: ToWorker & { type: 'typescript' }) => void;

/** Only the Go runtime writes here, and only as it dies. */
let lastWords = '';

function loadStripper() {
  stripper ??= new Promise((resolve, reject) => {
    onTypeScript = ({ module, error }) => {
      if (module) return resolve(startStripper(module));
      stripper = undefined;
      reject(new Error(error));
    };
    send({ type: 'typescript' });
  });
  return stripper;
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
  stripTypes(request: string, callback: (failure: string | null, reply?: string) => void) {
    loadStripper()
      .then((strip) => strip(request))
      .then(
        (reply) => callback(null, reply),
        (error) => callback(messageOf(error)),
      )
      .catch(reportDeath);
  },
};

function reportDeath(cause: unknown) {
  const reason = /out of memory/.test(lastWords)
    ? 'it ran out of memory'
    : lastWords.split('\n')[0] || messageOf(cause);
  send({ type: 'died', reason });
}

async function start(module: WebAssembly.Module) {
  Object.assign(globalThis, { nodeglassHost });
  glue.fs.writeSync = (_, bytes) => {
    lastWords += new TextDecoder().decode(bytes);
    return bytes.length;
  };
  const go = new glue.Go();
  await go.run(await WebAssembly.instantiate(module, go.importObject));
  throw new Error('the runtime exited');
}

globalThis.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'batch') deliver(data.batch);
  else if (data.type === 'start') start(data.module).catch(reportDeath);
  else onTypeScript(data);
};
