// The wasm files that few programs need. Each is downloaded when Go first asks for it (wasm/extras.go).

import { runGo } from './go.ts';
import type { ExtraName } from './types.ts';
import { startStripper } from './typescript.ts';

/** Starts a compiled extra in the worker, and returns what Go will call. */
type Starter = (wasm: WebAssembly.Module, onDeath: (cause: unknown) => void) => unknown;

export const starters: Record<ExtraName, Starter> = {
  typescript: startStripper,
  async compression(wasm, onDeath) {
    await runGo(wasm, onDeath);
    return Reflect.get(globalThis, 'nodeglassCompression');
  },
};
