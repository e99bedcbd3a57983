import 'nodeglass:wasm_exec';
import { messageOf } from './errors.ts';

/** What Go's own glue has put on the global object. */
const glue = globalThis as unknown as {
  Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
  fs: { writeSync(fd: number, bytes: Uint8Array): number };
};

/** Only the Go runtime writes here, and only as it dies. */
let lastWords = '';

glue.fs.writeSync = (_, bytes) => {
  lastWords += new TextDecoder().decode(bytes);
  return bytes.length;
};

/** Starts a Go program that is meant never to end. Its main function runs until it first blocks. */
export async function runGo(wasm: WebAssembly.Module, onDeath: (cause: unknown) => void): Promise<void> {
  const go = new glue.Go();
  go.run(await WebAssembly.instantiate(wasm, go.importObject)).then(() => onDeath('the runtime exited'), onDeath);
}

export function explainDeath(cause: unknown): string {
  return /out of memory/.test(lastWords) ? 'it ran out of memory' : lastWords.split('\n')[0] || messageOf(cause);
}
