import { signal } from '@preact/signals';
import { createSandbox, type FileChange, type FileEntry, type Sandbox } from '../../runtime/index.ts';
import type { Changes, ProjectFiles } from '../project/files.ts';
import { parentOf, projectRoot } from '../project/paths.ts';
import { reporting } from './notices.ts';
import { sandboxOptions } from './preferences.ts';
import { loadRuntime } from './runtime.ts';

/** A project's sandbox. It starts when first needed, and its files and the page's are kept the same. */
export class Machine {
  readonly ports = signal<number[]>([]);
  #starting: Promise<Sandbox> | undefined;
  #box: Sandbox | undefined;
  #stops = 0;
  /** What the page has changed and the sandbox has not yet been sent. */
  #unsent: Changes = new Map();
  /** The paths that a command was the last to change. */
  readonly #byCommand = new Set<string>();
  #sending = Promise.resolve();
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(readonly files: ProjectFiles) {
    files.subscribe((changes, origin) => {
      if (origin === 'command') return;
      for (const [path, entry] of changes) {
        this.#unsent.set(path, entry);
        this.#byCommand.delete(path);
      }
      this.#send();
    });
  }

  /** The sandbox, once it has every change made so far. */
  async sandbox(): Promise<Sandbox> {
    this.#starting ??= this.#start().catch((error: unknown) => {
      this.#starting = undefined;
      throw error;
    });
    const box = await this.#starting;
    await this.#sending;
    return box;
  }

  /** The value of an expression in a fresh Node process, or undefined if that fails. Answers are remembered. */
  evaluate(expression: string): Promise<unknown> {
    const ask = async () => {
      const box = await this.sandbox();
      const { stdout } = await box.run('cd / && node -', { stdin: `console.log(JSON.stringify(${expression}))` }).done;
      return JSON.parse(stdout);
    };
    const answer = this.#answers.get(expression) ?? ask().catch(() => void this.#answers.delete(expression));
    this.#answers.set(expression, answer);
    return answer;
  }

  /** Ends every program. The next use starts a new sandbox with the page's files. */
  stop(): void {
    this.#stops++;
    this.#starting?.then((box) => box.dispose(), console.warn);
    this.#starting = undefined;
    this.#box = undefined;
    this.ports.value = [];
  }

  async #start(): Promise<Sandbox> {
    const stops = this.#stops;
    await loadRuntime();
    this.#unsent.clear();
    const box = await createSandbox({ ...sandboxOptions(), files: Object.fromEntries(this.files.entries) });
    box.fs.watch(projectRoot, (changes) => this.#box === box && this.#receive(changes));
    box.watchPorts((ports) => {
      if (this.#box === box) this.ports.value = ports;
    });
    // It may have been stopped meanwhile.
    if (stops === this.#stops) this.#box = box;
    this.#send();
    return box;
  }

  /** Changes that are made while the sandbox is busy with earlier ones go together. */
  #send(): void {
    this.#sending = this.#sending.then(async () => {
      const [box, changes] = [this.#box, this.#unsent];
      if (!box || changes.size === 0) return;
      this.#unsent = new Map();
      await reporting('Programs cannot see your last change.', () => write(box, changes));
    });
  }

  #receive(changes: FileChange[]): void {
    const news: Changes = new Map();
    for (const { path, entry, origin } of changes) {
      if (path === '' || this.#unsent.has(path)) continue;
      if (origin === 'command') this.#byCommand.add(path);
      // The echo of our own write is news only if a command's write came in while it was on its way.
      if (this.#byCommand.has(path)) news.set(path, entry);
    }
    if (news.size > 0) this.files.apply(news, 'command');
  }
}

async function write({ fs }: Sandbox, changes: Changes): Promise<void> {
  const written = [...changes].filter((change): change is [string, FileEntry] => change[1] !== null);
  // Removing a folder removes what is in it.
  const isGone = (path: string) => changes.get(path) === null;
  const isOutermost = (path: string) => !isGone(parentOf(path));
  const removed = [...changes.keys()].filter((path) => isGone(path) && isOutermost(path));
  await Promise.all([
    ...removed.map((path) => fs.rm(path, { recursive: true, force: true })),
    fs.writeTree(Object.fromEntries(written)),
  ]);
}
