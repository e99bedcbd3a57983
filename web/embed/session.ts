// Runs examples. The page and `nodeglass check` both do it here, so they agree.

import stripAnsi from 'strip-ansi';
import { createSandbox, type FileTree, type Progress, type Sandbox, type TraceEvent } from '../runtime/index.ts';
import { type Example, quote } from './example.ts';

export interface RunOptions {
  signal?: AbortSignal;
  trace?: boolean;
  onProgress?(progress: Progress): void;
  onOutput?(text: string, isError: boolean): void;
}

export interface Result {
  exitCode: number;
  /** Standard output and error in the order they were written, without colours. */
  output: string;
  events: TraceEvent[];
}

const outputLimit = 1024 * 1024;

/** What `npm install` has made of each list of packages. */
const installations = new Map<string, FileTree>();

/** Installs in a sandbox of its own, so that the example's never reaches the registry. */
async function install({ packages, registry }: Example, { signal, onProgress }: RunOptions): Promise<FileTree> {
  const key = JSON.stringify([registry, packages]);
  if (packages.length > 0 && !installations.has(key)) {
    const box = await createSandbox({ registry: registry ?? true, onProgress });
    try {
      const { exitCode, stderr } = await box.run(`npm install ${packages.map(quote).join(' ')}`, { signal }).done;
      signal?.throwIfAborted();
      if (exitCode !== 0) throw new Error(stripAnsi(stderr).trim());
      installations.set(key, await box.fs.readTree());
    } finally {
      box.dispose();
    }
  }
  return installations.get(key) ?? {};
}

/** One sandbox, and the examples that have run in it. */
export class Session {
  #box?: Promise<Sandbox>;
  #isOver = false;

  /** The first example decides whether the sandbox is deterministic. */
  async run(example: Example, options: RunOptions = {}): Promise<Result> {
    const { signal, trace, onProgress, onOutput } = options;
    const packages = await install(example, options);
    if (this.#isOver) throw new Error('The example was reset.');
    const limits = { output: outputLimit };
    this.#box ??= createSandbox({ deterministic: example.deterministic, limits, onProgress }).catch((error) => {
      this.#box = undefined; // so that the next run tries again
      throw error;
    });
    const box = await this.#box;
    signal?.throwIfAborted();
    await box.fs.writeTree({ ...packages, ...example.files });

    const job = box.run(example.command, { stdin: example.stdin, timeout: example.timeout, signal, trace });
    let output = '';
    const batches: TraceEvent[][] = [];
    for await (const event of job) {
      if (event.type === 'trace') {
        batches.push(event.events);
      } else {
        output += event.text;
        onOutput?.(stripAnsi(event.text), event.type === 'stderr');
      }
    }
    return { exitCode: (await job.done).exitCode, output: stripAnsi(output), events: batches.flat() };
  }

  dispose(): void {
    this.#isOver = true;
    this.#box?.then(
      (box) => box.dispose(),
      () => {}, // a sandbox that never started has nothing to free
    );
  }
}
