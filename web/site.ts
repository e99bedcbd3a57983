import type { BuildOptions, Metafile } from 'esbuild';

/** What the build hands to the build step of each part of the site. The working directory is the checkout. */
export interface Site {
  /** The output folder. Files with a hash in their name belong in its `assets` folder. */
  dist: string;
  /** The runtime's files, as paths below `dist`. The extras, which few programs need, are among them. */
  runtimeFiles: string[];
  /**
   * Runs esbuild for the browser (bundled, minified ES modules). Code may import `web/runtime/index.ts`,
   * provided that the chunk which holds it is written directly into `outdir`.
   */
  bundle(options: BuildOptions & { outdir: string }): Promise<Metafile>;
}
