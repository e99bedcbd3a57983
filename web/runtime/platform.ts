// The little that differs between a browser and Node.

import { codedError, messageOf } from './errors.ts';

interface NodeModules {
  'node:fs/promises': typeof import('node:fs/promises');
  'node:worker_threads': typeof import('node:worker_threads');
}

/** Returns a built-in module under Node, in a way that bundlers do not see. In a browser it returns undefined. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  return globalThis.process?.getBuiltinModule?.(name) as NodeModules[Name] | undefined;
}

/** Starts a timer that under Node does not keep the process alive. */
export function startTimer(callback: () => void, delay: number): void {
  setTimeout(callback, delay).unref?.();
}

export interface PlatformWorker {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  terminate(): void;
  /** Under Node, whether the worker keeps the process alive. */
  ref?(): void;
  unref?(): void;
}

interface WorkerListeners {
  onMessage(message: unknown): void;
  onError(reason: string): void;
}

/** Gives a Node thread the two members of a browser worker that worker.ts uses, and takes its `fs` away. */
const nodePrelude = `{
  const { parentPort } = require('node:worker_threads');
  delete globalThis.fs;
  globalThis.postMessage = (message, options) => parentPort.postMessage(message, options?.transfer);
  parentPort.on('message', (data) => globalThis.onmessage({ data }));
}`;

/** Starts a worker from `url` if there is one, and otherwise from `source`. */
export function startWorker(source: string, url: URL | undefined, listeners: WorkerListeners): PlatformWorker {
  const threads = nodeModule('node:worker_threads');
  if (threads) {
    return new threads.Worker(nodePrelude + source, { eval: true, execArgv: [], env: {} })
      .on('message', listeners.onMessage)
      .on('error', (error) => listeners.onError(error.message));
  }
  const worker = newWorker(url ?? blobUrlOf(source));
  worker.onmessage = (event) => listeners.onMessage(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    listeners.onError(event.message ?? "the browser refused it: check the page's Content-Security-Policy (worker-src)");
  };
  return worker;
}

/** A policy that requires Trusted Types refuses a worker at once, where others send an error event. */
function newWorker(url: URL | string): Worker {
  try {
    return new Worker(url, { name: 'nodeglass' });
  } catch (error) {
    throw codedError('ERR_RUNTIME_WORKER', `The browser refused the worker of nodeglass: ${messageOf(error)}`);
  }
}

let blobUrl: string | undefined;

function blobUrlOf(source: string): string {
  blobUrl ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  return blobUrl;
}
