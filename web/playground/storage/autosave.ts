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
  /** The paths that other tabs have saved since the last read. Empty if they changed only the details. */
  #unread: Set<string> | undefined;
  /** Reads and writes take turns, so that a read never brings back what a write of ours has replaced. */
  #queue = Promise.resolve();

  constructor(
    readonly id: string,
    readonly current: () => Project,
    readonly onOtherTab: (update: Update) => void,
  ) {
    this.#channel = new BroadcastChannel(`nodeglass:${id}`);
    this.#channel.onmessage = ({ data: paths }: MessageEvent<string[]>) => {
      this.#unread = new Set([...(this.#unread ?? []), ...paths]);
      void this.flush();
    };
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
    this.#queue = this.#queue
      .then(() => this.#catchUp())
      .catch((error: unknown) => {
        this.state.value = { status: 'failed', error };
      });
    return this.#queue;
  }

  close(): void {
    this.#channel.close();
  }

  /** Reads even if it cannot write, and the other way round. */
  async #catchUp(): Promise<void> {
    await this.#receive().finally(() => this.#save());
    if (this.hasUnsavedWork && isEmpty(this.#unsaved)) this.state.value = { status: 'saved' };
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
  }

  async #receive(): Promise<void> {
    const paths = this.#unread;
    if (!paths) return;
    this.#unread = undefined;
    const update = await loadUpdate(this.id, [...paths]).catch((error: unknown) => {
      this.#unread = new Set([...paths, ...(this.#unread ?? [])]);
      throw error;
    });
    if (!update) return;
    for (const path of this.#unsaved.files.keys()) update.files.delete(path);
    this.onOtherTab({ details: { ...update.details, ...this.#unsaved.details }, files: update.files });
  }
}
