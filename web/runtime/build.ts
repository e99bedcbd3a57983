// Writes the runtime's files under hashed names, and tells the code that loads them what they are.

import { createHash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, posix, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import * as esbuild from 'esbuild';
import type { Site } from '../site.ts';

export interface RuntimeInputs {
  wasm: string;
  /** Go's wasm_exec.js. */
  glue: string;
  registry: string;
}

interface Asset {
  /** Below the output folder. */
  path: string;
  size: number;
  hash: string;
}

const typescriptWasm = 'node_modules/@swc/wasm-typescript-esm/wasm_bg.wasm';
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

async function writeWasm(dist: string, name: string, source: string): Promise<Asset> {
  const wasm = await readFile(source);
  const hash = hashOf(wasm);
  const compressed = await promisify(gzip)(Buffer.concat([wasm, customSection('nodeglass', hash)]));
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
  const [worker, wasm, typescript] = await Promise.all([
    writeWorker(dist, inputs.glue),
    writeWasm(dist, 'nodeglass', inputs.wasm),
    writeWasm(dist, 'typescript', typescriptWasm),
  ]);
  const site: Site = {
    dist,
    runtimeFiles: [worker.path, wasm.path, typescript.path],
    async bundle(options) {
      const toDist = relative(options.outdir, dist).replaceAll(sep, '/');
      const plugins = [builtModule({ worker, wasm, typescript }, inputs.registry, toDist), ...(options.plugins ?? [])];
      return (await esbuild.build({ ...forBrowsers, format: 'esm', ...options, plugins, metafile: true })).metafile;
    },
  };
  await site.bundle({ entryPoints: { nodeglass: 'web/runtime/index.ts' }, outdir: dist });
  return site;
}
