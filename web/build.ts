// Writes web/dist. `go run ./scripts/build` bundles this file and runs it in the checkout.

import { rm } from 'node:fs/promises';
import { build as buildPlayground } from './playground/build.ts';
import { buildRuntime } from './runtime/build.ts';

const dist = 'web/dist';
const [wasm = '', glue = '', registry = '', release] = process.argv.slice(2);

await rm(dist, { recursive: true, force: true });
const site = await buildRuntime(dist, { wasm, glue, registry, release: release === 'true' });
await buildPlayground(site);
