import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

// The package's own entry for Node.js is missing from it, so its browser entry is loaded as a module.
const glue = readFileSync('wasm.js').toString('base64');
const { initSync, transformSync } = await import(`data:text/javascript;base64,${glue}`);
initSync({ module: readFileSync('wasm_bg.wasm') });

const { source, ...options } = JSON.parse(await text(process.stdin));
try {
  console.log(JSON.stringify({ output: transformSync(source, options) }));
} catch (failure) {
  if (failure instanceof Error) throw failure;
  console.log(JSON.stringify({ failure }));
}
