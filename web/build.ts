// Writes web/dist. `go run ./scripts/build` bundles this file and runs it in the checkout.

import { rm } from 'node:fs/promises';
import { build as buildPackage, notingInputs } from './cli/build.ts';
import { build as buildEmbed } from './embed/build.ts';
import { build as buildPlayground } from './playground/build.ts';
import { buildRuntime } from './runtime/build.ts';

const dist = 'web/dist';
const [wasm = '', compression = '', glue = '', registry = '', release] = process.argv.slice(2);

await rm(dist, { recursive: true, force: true });
const site = notingInputs(await buildRuntime(dist, { wasm, compression, glue, registry, release: release === 'true' }));
await Promise.all([buildPlayground(site), buildEmbed(site)]);
await buildPackage(site);
