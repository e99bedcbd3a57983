import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { BuildOptions, Metafile } from 'esbuild';
import { readExamples } from '../examples/read.ts';
import type { Site } from '../site.ts';
import { pageHtml } from './offline/page.ts';

const main = 'web/playground/main.tsx';
const terminal = 'web/playground/terminal/xterm.ts';

const sha256 = (data: string | Buffer) => createHash('sha256').update(data);

/** Writes index.html, its scripts, the same page as one script for single files, and the service worker. */
export async function build(site: Site): Promise<void> {
  const sitePath = (output: string) => relative(site.dist, output).replaceAll(sep, '/');
  const examples = JSON.stringify(readExamples().map(({ want, ...example }) => example));
  const pageScript = JSON.stringify(await buildPreviewScript(site));
  const bundle = (name: string, standaloneScript: string, options: BuildOptions) =>
    site.bundle({
      entryPoints: { [name]: main },
      outdir: join(site.dist, 'assets'),
      entryNames: '[name]-[hash]',
      chunkNames: '[name]-[hash]',
      define: { EXAMPLES: examples, PAGE_SCRIPT: pageScript, STANDALONE_SCRIPT: JSON.stringify(standaloneScript) },
      ...options,
    });

  const standalone = sitePath(entryOf(await bundle('standalone', '', { splitting: false }), main));
  const page = await bundle('playground', standalone, { splitting: true });
  const html = pageHtml(loadingTags(site, page, sitePath));
  await writeFile(join(site.dist, 'index.html'), html);

  await buildServiceWorker(site, html, [...Object.keys(page.outputs).map(sitePath), standalone, ...site.runtimeFiles]);
}

/** The script that the preview puts into each page. */
async function buildPreviewScript(site: Site): Promise<string> {
  await site.bundle({
    entryPoints: { preview: 'web/playground/preview/page/index.ts' },
    outdir: '.build',
    format: 'iife',
  });
  return readFile('.build/preview.js', 'utf8');
}

/**
 * Asks at once for all that a first run needs, with what the first screen can do without last. The runtime is only
 * fetched: unpacking it before the editor is drawn would hold that back.
 */
function loadingTags(site: Site, page: Metafile, sitePath: (output: string) => string): string {
  const script = entryOf(page, main);
  const imports = page.outputs[script]?.imports.filter(({ kind }) => kind === 'import-statement') ?? [];
  const wasm = site.runtimeFiles.find((path) => path.startsWith('assets/nodeglass-'));
  return [
    ...imports.map(({ path }) => `<link rel="modulepreload" href="${sitePath(path)}">`),
    `<script type="module" src="${sitePath(script)}"></script>`,
    `<link rel="preload" href="${wasm}" as="fetch" crossorigin fetchpriority="low">`,
    `<link rel="modulepreload" href="${sitePath(entryOf(page, terminal))}" fetchpriority="low">`,
  ].join('\n');
}

function entryOf({ outputs }: Metafile, source: string): string {
  return Object.keys(outputs).find((path) => outputs[path]?.entryPoint === source) as string;
}

async function buildServiceWorker(site: Site, html: string, paths: string[]): Promise<void> {
  const files: Record<string, string> = {};
  for (const path of paths) files[path] = `sha256-${sha256(await readFile(join(site.dist, path))).digest('base64')}`;
  const id = sha256(html + JSON.stringify(files)).digest('hex');
  await site.bundle({
    entryPoints: ['web/playground/offline/service-worker.ts'],
    outdir: site.dist,
    format: 'iife',
    splitting: false,
    define: { RELEASE: JSON.stringify({ id, html, files }) },
  });
}
