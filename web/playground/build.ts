import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { BuildOptions, Metafile } from 'esbuild';
import { readExamples } from '../examples/read.ts';
import type { Site } from '../site.ts';
import { pageHtml } from './offline/page.ts';

const main = 'web/playground/main.tsx';

const sha256 = (data: string | Buffer) => createHash('sha256').update(data);

/** Writes index.html, its scripts, the same page as one script for single files, and the service worker. */
export async function build(site: Site): Promise<void> {
  const sitePath = (output: string) => relative(site.dist, output).replaceAll(sep, '/');
  const examples = JSON.stringify(readExamples().map(({ want, ...example }) => example));
  const bundle = (name: string, standaloneScript: string, options: BuildOptions) =>
    site.bundle({
      entryPoints: { [name]: main },
      outdir: join(site.dist, 'assets'),
      entryNames: '[name]-[hash]',
      chunkNames: '[name]-[hash]',
      define: { EXAMPLES: examples, STANDALONE_SCRIPT: JSON.stringify(standaloneScript) },
      ...options,
    });

  const standalone = sitePath(entryOf(await bundle('standalone', '', { splitting: false })));
  const page = await bundle('playground', standalone, { splitting: true });
  const script = entryOf(page);
  const imports = page.outputs[script]?.imports.filter(({ kind }) => kind === 'import-statement') ?? [];
  const preloads = imports.map(({ path }) => `<link rel="modulepreload" href="${sitePath(path)}">\n`).join('');
  const html = pageHtml(`${preloads}<script type="module" src="${sitePath(script)}"></script>`);
  await writeFile(join(site.dist, 'index.html'), html);

  await buildServiceWorker(site, html, [...Object.keys(page.outputs).map(sitePath), standalone, ...site.runtimeFiles]);
}

function entryOf({ outputs }: Metafile): string {
  return Object.keys(outputs).find((path) => outputs[path]?.entryPoint === main) as string;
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
