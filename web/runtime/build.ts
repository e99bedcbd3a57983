// Writes the runtime's files under hashed names, and tells the code that loads them what they are.

import { createHash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, posix, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import type { Site } from '../site.ts';

export interface RuntimeInputs {
  wasm: string;
  /** The build of wasm/compression. */
  compression: string;
  /** Go's wasm_exec.js. */
  glue: string;
  registry: string;
  /** Whether to take a minute or two to make the smallest download. */
  release: boolean;
}

interface Asset {
  /** Below the output folder. */
  path: string;
  size: number;
  hash: string;
}

const typescriptWasm = 'node_modules/@swc/wasm-typescript-esm/wasm_bg.wasm';
const brotliDecoder = 'node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm';
const forBrowsers = { bundle: true, minify: true, target: 'es2022', logLevel: 'warning' } as const;

const hashOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex').slice(0, 16);

async function writeAsset(dist: string, path: string, bytes: Uint8Array, hash: string): Promise<Asset> {
  await writeFile(join(dist, path), bytes);
  return { path, size: bytes.length, hash };
}

/** Returns a custom section of a wasm file. Both texts must be short, for their lengths to fit in a byte. */
function customSection(name: string, content: string): Buffer {
  const body = Buffer.concat([Buffer.of(name.length), Buffer.from(name + content)]);
  return Buffer.concat([Buffer.of(0, body.length), body]);
}

/** The opposite of unpack.ts. */
async function packWasm(wasm: Buffer, release: boolean): Promise<Buffer> {
  const params = { [constants.BROTLI_PARAM_QUALITY]: release ? 11 : 5, [constants.BROTLI_PARAM_LGWIN]: 24 };
  const decoder = await readFile(brotliDecoder);
  const decoderLength = Buffer.from(Uint32Array.of(decoder.length).buffer);
  return gzipSync(Buffer.concat([decoderLength, decoder, await promisify(brotliCompress)(wasm, { params })]));
}

async function writeWasm(dist: string, name: string, source: string, release: boolean): Promise<Asset> {
  const wasm = await readFile(source);
  const hash = hashOf(wasm);
  const compressed = await packWasm(Buffer.concat([wasm, customSection('nodeglass', hash)]), release);
  // Hosts that see .gz may undo the compression, or say that the browser should.
  return writeAsset(dist, `assets/${name}-${hashOf(compressed)}.bin`, compressed, hash);
}

async function writeWorker(dist: string, glue: string): Promise<Asset> {
  const { outputFiles } = await esbuild.build({
    ...forBrowsers,
    entryPoints: ['web/runtime/worker.ts'],
    // A page on file:// can start only a classic worker.
    format: 'iife',
    alias: { 'nodeglass:wasm_exec': glue },
    write: false,
  });
  const source = Buffer.concat(outputFiles.map(({ contents }) => contents));
  const hash = hashOf(source);
  return writeAsset(dist, `assets/worker-${hash}.js`, source, hash);
}

/** Provides `nodeglass:built` to a bundle from which the output folder is at `toDist`. */
function builtModule(assets: Record<string, Asset>, registry: string, toDist: string): esbuild.Plugin {
  const lines = Object.entries(assets).map(([name, { path, size, hash }]) => {
    // Other bundlers recognise this exact form, and take the file along.
    const url = `new URL(${JSON.stringify(`./${posix.join(toDist, path)}`)}, import.meta.url)`;
    return `export const ${name} = { url: () => ${url}, size: ${size}, hash: '${hash}' };`;
  });
  const contents = [...lines, `export const registry = ${JSON.stringify(registry)};`].join('\n');
  return {
    name: 'built',
    setup(build) {
      build.onResolve({ filter: /^nodeglass:built$/ }, ({ path }) => ({ path, namespace: 'built' }));
      build.onLoad({ filter: /./, namespace: 'built' }, () => ({ contents }));
    },
  };
}

export async function buildRuntime(dist: string, inputs: RuntimeInputs): Promise<Site> {
  await mkdir(join(dist, 'assets'), { recursive: true });
  const [worker, wasm, typescript, compression] = await Promise.all([
    writeWorker(dist, inputs.glue),
    writeWasm(dist, 'nodeglass', inputs.wasm, inputs.release),
    writeWasm(dist, 'typescript', typescriptWasm, inputs.release),
    writeWasm(dist, 'compression', inputs.compression, inputs.release),
  ]);
  const assets = { worker, wasm, typescript, compression };
  const site: Site = {
    dist,
    runtimeFiles: Object.values(assets).map(({ path }) => path),
    async bundle(options) {
      const toDist = relative(options.outdir, dist).replaceAll(sep, '/');
      const plugins = [builtModule(assets, inputs.registry, toDist), ...(options.plugins ?? [])];
      return (await esbuild.build({ ...forBrowsers, format: 'esm', ...options, plugins, metafile: true })).metafile;
    },
  };
  await site.bundle({ entryPoints: { nodeglass: 'web/runtime/index.ts' }, outdir: dist });
  return site;
}
