import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import type { Site } from '../site.ts';

/**
 * Has a bundle import nodeglass.js from `path`, so that a page holds the runtime once. Only entry points, which stand
 * beside that file, may import it on demand.
 */
export function sharedRuntime(path: string): Plugin {
  return {
    name: 'shared runtime',
    setup: (build) =>
      build.onResolve({ filter: /\/runtime\/index\.ts$/ }, ({ kind }) => ({
        path: kind === 'dynamic-import' ? './nodeglass.js' : path,
        external: true,
      })),
  };
}

/** Writes embed.js, what it loads on demand, and the Markdown plugins. */
export async function build(site: Site): Promise<void> {
  await site.bundle({
    entryPoints: { embed: 'web/embed/index.ts' },
    outdir: site.dist,
    splitting: true,
    chunkNames: join('assets', 'embed-[name]-[hash]'),
    plugins: [sharedRuntime('../nodeglass.js')],
  });
  await site.bundle({
    entryPoints: ['web/embed/markdown/remark.ts', 'web/embed/markdown/markdown-it.ts'],
    outdir: site.dist,
  });
}
