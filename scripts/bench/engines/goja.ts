import 'wasm_exec';
import type { Engine } from '../job.ts';

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const fs: object;

export const prepare: Engine = async ({ files }) => {
  const module = await WebAssembly.compile(await (await fetch('goja.wasm')).arrayBuffer());
  return async () => {
    let input = new TextEncoder().encode(files['app.js']);
    let output = '';
    Object.assign(fs, {
      read(
        _fd: number,
        into: Uint8Array,
        at: number,
        most: number,
        _position: null,
        done: (error: null, count: number) => void,
      ) {
        const part = input.subarray(0, most);
        into.set(part, at);
        input = input.subarray(part.length);
        done(null, part.length);
      },
      writeSync(_fd: number, bytes: Uint8Array) {
        output += new TextDecoder().decode(bytes);
        return bytes.length;
      },
    });
    const go = new Go();
    await go.run(await WebAssembly.instantiate(module, go.importObject));
    return output;
  };
};
