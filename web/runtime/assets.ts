// Downloads and compiles the runtime, once for the page.

import * as built from 'nodeglass:built';
import { codedError, messageOf, notify } from './errors.ts';
import { nodeModule } from './platform.ts';
import { prepare } from './pool.ts';
import { toText } from './protocol.ts';
import type { ExtraName, Progress, RuntimeAssets, SandboxOptions } from './types.ts';
import { type Bytes, unpackWasm } from './unpack.ts';

export interface Runtime {
  module: Promise<WebAssembly.Module>;
  workerSource: string;
  /** Where the worker's source came from, unless it was handed in. */
  workerUrl?: URL;
  extra(name: ExtraName): Promise<WebAssembly.Module>;
}

type LoadOptions = Pick<SandboxOptions, 'onProgress' | 'assets'>;

const extraFiles: Record<ExtraName, built.BuiltWasm> = { typescript: built.typescript, compression: built.compression };

const progressListeners = new Set<(progress: Progress) => void>();

/** After a failure the browser's cache may hold the bad file, so a retry goes past it. */
let cache: RequestCache = 'default';

const streamOf = (bytes: Uint8Array): Bytes => new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
const collect = async (stream: Bytes) => new Uint8Array(await new Response(stream).arrayBuffer());

function loadError(code: string, problem: string, cause?: unknown) {
  cache = 'reload';
  return codedError(code, `Cannot load nodeglass: ${problem}`, cause);
}

async function open(url: URL): Promise<Bytes> {
  const fs = nodeModule('node:fs/promises');
  if (fs && url.protocol === 'file:') return streamOf(await fs.readFile(url));
  const response = await fetch(url, { cache });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  return response.body;
}

/** Reads a file of the build, and passes each piece on as it comes. */
async function download(file: built.BuiltFile, onPiece: (piece: Uint8Array<ArrayBuffer>, loaded: number) => void) {
  let loaded = 0;
  try {
    const reader = (await open(file.url())).getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      loaded += read.value.length;
      onPiece(read.value, loaded);
    }
  } catch (error) {
    const when = loaded > 0 ? `was cut off after ${loaded} of ${file.size} bytes` : 'could not be downloaded';
    throw loadError('ERR_RUNTIME_DOWNLOAD', `${file.url()} ${when}: ${messageOf(error)}`, error);
  }
  if (loaded !== file.size) {
    const problem = `${file.url()} has ${loaded} bytes instead of ${file.size}: it is truncated, or a different file`;
    throw loadError('ERR_RUNTIME_DAMAGED', problem);
  }
}

async function downloadWhole(file: built.BuiltFile): Promise<Uint8Array> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  await download(file, (piece) => pieces.push(piece));
  return collect(new Blob(pieces).stream());
}

async function compile(compressed: Bytes, file: built.BuiltWasm, name: string): Promise<WebAssembly.Module> {
  // The response is our own, so neither the host's type nor its compression matters.
  const response = new Response(unpackWasm(compressed), { headers: { 'content-type': 'application/wasm' } });
  const module = await WebAssembly.compileStreaming(response).catch((error) => {
    const cause = /unsafe-eval|CSP/.test(messageOf(error)) ? "needs 'wasm-unsafe-eval' in script-src" : 'is damaged';
    throw loadError('ERR_RUNTIME_DAMAGED', `${name} ${cause}: ${messageOf(error)}`, error);
  });
  const [section] = WebAssembly.Module.customSections(module, 'nodeglass');
  if (!section || toText(new Uint8Array(section)) !== file.hash) {
    throw loadError('ERR_RUNTIME_MISMATCH', `${name} belongs to another version of nodeglass than this script`);
  }
  return module;
}

async function loadWasm(file: built.BuiltWasm, given?: Uint8Array): Promise<WebAssembly.Module> {
  if (given) return compile(streamOf(given), file, 'the wasm in `assets`');
  const { readable, writable } = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>();
  const writer = writable.getWriter();
  const ignore = () => {};
  const compiling = compile(readable, file, file.url().href);
  // A failed download explains a failed compilation, so the download is heard first.
  compiling.catch(ignore);
  await download(file, (piece, loaded) => {
    writer.write(piece).catch(ignore);
    notify(progressListeners, { loaded: Math.min(loaded, file.size), total: file.size });
  }).finally(() => void writer.close().catch(ignore));
  return compiling;
}

/** Remembers the result of `load`, but not its failure. */
function untilLoaded<T, Args extends unknown[]>(load: (...args: Args) => Promise<T>) {
  let loading: Promise<T> | undefined;
  return (...args: Args) => {
    loading ??= load(...args).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

const loadOnce = untilLoaded(async (assets?: RuntimeAssets): Promise<Runtime> => {
  const module = loadWasm(built.wasm, assets?.wasm);
  const loaders: Partial<Record<ExtraName, () => Promise<WebAssembly.Module>>> = {};
  const extra = (name: ExtraName) => {
    loaders[name] ??= untilLoaded(() => loadWasm(extraFiles[name], assets?.extras?.[name]));
    return loaders[name]();
  };
  const startEarly = async () => {
    const workerSource = assets?.worker ?? toText(await downloadWhole(built.worker));
    const runtime = { module, workerSource, workerUrl: assets ? undefined : built.worker.url(), extra };
    prepare(runtime);
    return runtime;
  };
  const [runtime] = await Promise.all([startEarly(), module]);
  return runtime;
});

export async function loadRuntime({ onProgress, assets }: LoadOptions): Promise<Runtime> {
  const listener = (progress: Progress) => onProgress?.(progress);
  progressListeners.add(listener);
  return loadOnce(assets).finally(() => progressListeners.delete(listener));
}

/** Downloads, compiles and starts the runtime ahead of the first `createSandbox`. */
export async function preload(options: LoadOptions = {}): Promise<void> {
  await loadRuntime(options);
}

/** Returns the runtime's files, for a page that will pass them to `createSandbox` as `assets`. */
export async function downloadAssets(options: { extras?: boolean } = {}): Promise<RuntimeAssets> {
  const wanted = options.extras ? Object.entries(extraFiles) : [];
  const [worker, wasm, extras] = await Promise.all([
    downloadWhole(built.worker),
    downloadWhole(built.wasm),
    Promise.all(wanted.map(async ([name, file]) => [name, await downloadWhole(file)])),
  ]);
  return { worker: toText(worker), wasm, extras: Object.fromEntries(extras) };
}
