import { signal } from '@preact/signals';
import type { Project } from '../project/project.ts';
import { loadUpdate, saveUpdate, type Update } from './store.ts';

/** A draft is a project that has been opened but not changed, so there is nothing to keep. */
export type SaveState = { status: 'draft' | 'saving' | 'saved' } | { status: 'failed'; error: unknown };

const emptyUpdate = (): Update => ({ details: {}, files: new Map() });

const isEmpty = ({ details, files }: Update) => files.size === 0 && Object.keys(details).length === 0;

/** Keeps one project saved, and in step with other tabs that have it open. */
export class Autosave {
  readonly state = signal<SaveState>({ status: 'draft' });
  readonly #channel: BroadcastChannel;
  #unsaved = emptyUpdate();
  /** Reads and writes take turns, so that a read never brings back what a write of ours has replaced. */
  #queue = Promise.resolve();

  constructor(
    readonly id: string,
    readonly current: () => Project,
    readonly onOtherTab: (update: Update) => void,
  ) {
    this.#channel = new BroadcastChannel(`nodeglass:${id}`);
    this.#channel.onmessage = ({ data: paths }: MessageEvent<string[]>) => this.#enqueue(() => this.#receive(paths));
  }

  get hasUnsavedWork(): boolean {
    return this.state.value.status === 'saving' || this.state.value.status === 'failed';
  }

  add({ details = {}, files = new Map() }: Partial<Update>): void {
    Object.assign(this.#unsaved.details, details);
    for (const [path, entry] of files) this.#unsaved.files.set(path, entry);
    if (this.state.value.status !== 'failed') this.state.value = { status: 'saving' };
    void this.flush();
  }

  /** Settles when everything so far has been saved, or has failed to be. */
  flush(): Promise<void> {
    return this.#enqueue(() => this.#save());
  }

  close(): void {
    this.#channel.close();
  }

  #enqueue(task: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(task).catch((error: unknown) => {
      this.state.value = { status: 'failed', error };
    });
    return this.#queue;
  }

  async #save(): Promise<void> {
    const update = this.#unsaved;
    if (isEmpty(update)) return;
    this.#unsaved = emptyUpdate();
    try {
      await saveUpdate(this.id, update, this.current);
    } catch (error) {
      const { details, files } = this.#unsaved;
      this.#unsaved = { details: { ...update.details, ...details }, files: new Map([...update.files, ...files]) };
      throw error;
    }
    this.#channel.postMessage([...update.files.keys()]);
    if (isEmpty(this.#unsaved)) this.state.value = { status: 'saved' };
  }

  async #receive(paths: string[]): Promise<void> {
    const update = await loadUpdate(this.id, paths);
    if (!update) return;
    for (const path of this.#unsaved.files.keys()) update.files.delete(path);
    this.onOtherTab({ details: { ...update.details, ...this.#unsaved.details }, files: update.files });
  }
}
