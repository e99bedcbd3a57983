/** Made by the build: see web/build.ts. */
declare module 'nodeglass:built' {
  export interface BuiltFile {
    url(): URL;
    size: number;
  }
  export interface BuiltWasm extends BuiltFile {
    /** What the module's `nodeglass` section holds. */
    hash: string;
  }
  export const worker: BuiltFile;
  export const wasm: BuiltWasm;
  export const typescript: BuiltWasm;
  export const compression: BuiltWasm;
  export const registry: string;
}

/** The glue of the Go toolchain that built the runtime. */
declare module 'nodeglass:wasm_exec' {}
