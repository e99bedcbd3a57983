import type { Runtime } from './assets.ts';
import { codedError, messageOf } from './errors.ts';
import { type PlatformWorker, startWorker } from './platform.ts';
import type { Batch } from './protocol.ts';
import type { ExtraName } from './types.ts';

export type ToWorker =
  | { type: 'start'; module: WebAssembly.Module }
  | { type: 'batch'; batch: Batch }
  | { type: 'extra'; name: ExtraName; module?: WebAssembly.Module; error?: string };

export type FromWorker =
  | { type: 'ready' }
  | { type: 'extra'; name: ExtraName }
  | { type: 'batch'; batch: Batch }
  | { type: 'died'; reason: string };

export interface ThreadListener {
  receive(batch: Batch): void;
  died(reason: string): void;
}

/** A worker that runs the Go program. It serves one sandbox at a time. */
export class Thread {
  listener?: ThreadListener;
  dead = false;
  readonly #runtime: Runtime;
  readonly #worker: PlatformWorker;
  readonly #ready: Promise<void>;

  static async start(runtime: Runtime): Promise<Thread> {
    const startFrom = async (url?: URL) => {
      const thread = new Thread(runtime, url);
      await thread.#ready;
      return thread;
    };
    // A strict policy allows only a URL of the page's origin. Other origins, and being offline, allow only a blob.
    const { workerUrl } = runtime;
    const isOwn = workerUrl && workerUrl.origin === globalThis.origin;
    return isOwn ? startFrom(workerUrl).catch(() => startFrom()) : startFrom();
  }

  private constructor(runtime: Runtime, url?: URL) {
    let settle!: { resolve(): void; reject(error: Error): void };
    this.#ready = new Promise((resolve, reject) => {
      settle = { resolve, reject };
    });
    const die = (reason: string) => {
      if (this.dead) return;
      this.terminate();
      settle.reject(codedError('ERR_RUNTIME_WORKER', `Cannot start the worker of nodeglass: ${reason}`));
      this.listener?.died(reason);
    };
    const onMessage = (data: unknown) => {
      const message = data as FromWorker;
      if (this.dead) return;
      if (message.type === 'batch') this.listener?.receive(message.batch);
      else if (message.type === 'died') die(message.reason);
      else if (message.type === 'extra') this.#sendExtra(message.name);
      else settle.resolve();
    };
    this.#runtime = runtime;
    this.#worker = startWorker(runtime.workerSource, url, { onMessage, onError: die });
    runtime.module.then((module) => this.#post({ type: 'start', module })).catch((error) => die(messageOf(error)));
  }

  send(batch: Batch): void {
    this.#post({ type: 'batch', batch }, [batch.buffer]);
  }

  /** Says whether someone is waiting for this thread, which under Node keeps the process alive. */
  setAwaited(awaited: boolean): void {
    if (awaited) this.#worker.ref?.();
    else this.#worker.unref?.();
  }

  terminate(): void {
    this.dead = true;
    this.#worker.terminate();
  }

  #sendExtra(name: ExtraName): void {
    this.#runtime.extra(name).then(
      (module) => this.#post({ type: 'extra', name, module }),
      (error) => this.#post({ type: 'extra', name, error: messageOf(error) }),
    );
  }

  #post(message: ToWorker, transfer: ArrayBuffer[] = []): void {
    this.#worker.postMessage(message, transfer);
  }
}
