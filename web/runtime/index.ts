export { downloadAssets, preload } from './assets.ts';
export type * from './file-types.ts';
export { createSandbox } from './sandbox.ts';
export { defaultLimits, defaultRegistry } from './settings.ts';
export type * from './trace.ts';
export type * from './types.ts';
