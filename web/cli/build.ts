import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sharedRuntime } from '../embed/build.ts';
import type { Site } from '../site.ts';
import { thirdPartyNotices } from './notices.ts';

type NotedSite = Site & { inputs: string[] };

/** Returns the same site, which lists each source file that is bundled into it. */
export function notingInputs(site: Site): NotedSite {
  const inputs = ['node_modules/@swc/wasm-typescript-esm', 'node_modules/brotli-dec-wasm']; // in the runtime, built already
  return {
    ...site,
    inputs,
    async bundle(options) {
      const metafile = await site.bundle(options);
      inputs.push(...Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs)));
      return metafile;
    },
  };
}

/** Writes what makes the site an npm package: the command, the types and the notices. It is the last step. */
export async function build(site: NotedSite): Promise<void> {
  await site.bundle({
    entryPoints: { cli: 'web/cli/main.ts' },
    outdir: site.dist,
    platform: 'node',
    mainFields: ['module', 'main'],
    banner: { js: '#!/usr/bin/env node' },
    plugins: [sharedRuntime('./nodeglass.js')],
  });
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'web/cli/tsconfig.types.json'], {
    stdio: 'inherit',
  });
  await writeFile(join(site.dist, 'THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(site.inputs));
}
