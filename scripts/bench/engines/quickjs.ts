import wasmLocation from '@jitl/quickjs-wasmfile-release-sync/wasm';
import { newQuickJSWASMModule, newVariant, RELEASE_SYNC } from 'quickjs-emscripten';
import type { Engine } from '../job.ts';

export const prepare: Engine = async ({ files }) => {
  const quickjs = await newQuickJSWASMModule(newVariant(RELEASE_SYNC, { wasmLocation }));
  return async () => {
    const context = quickjs.newContext();
    context.evalCode(`var output = '', console = { log(...words) { output += words.join(' ') + '\\n' } }`);
    context.unwrapResult(context.evalCode(files['app.js'] ?? '', 'app.js', { type: 'global' }));
    context.runtime.executePendingJobs();
    return context.getString(context.getProp(context.global, 'output'));
  };
};
