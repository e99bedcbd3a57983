import { initSync, transformSync } from '@swc/wasm-typescript-esm';

/**
 * Starts swc's type stripper, the one in Node 24, from its compiled wasm file.
 * The function returned takes and gives the JSON that loader/typescript.go describes.
 */
export function startStripper(wasm: WebAssembly.Module): (request: string) => string {
  initSync({ module: wasm });
  return (request) => {
    const { source, ...options } = JSON.parse(request);
    try {
      return JSON.stringify({ output: transformSync(source, options) });
    } catch (failure) {
      if (failure instanceof Error) throw failure;
      return JSON.stringify({ failure });
    }
  };
}
