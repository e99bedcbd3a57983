import type { FileEntry } from '../../runtime/file-types.ts';
import { ancestors, baseName, isValidPath, isWithin, joinPath, parentOf } from './paths.ts';
import type { Entries } from './project.ts';

/** What is now at each path; null if it is gone. */
export type Changes = Map<string, FileEntry | null>;

/** Who made a change: the person at this page, a command in its sandbox, or another tab. */
export type Origin = 'user' | 'command' | 'tab';

type Listener = (changes: Changes, origin: Origin) => void;

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** The page's copy of a project's files. The editor, the sandbox and the store each follow its changes. */
export class ProjectFiles {
  readonly #entries: Entries = new Map();
  readonly #children = new Map<string, Set<string>>();
  readonly #listeners = new Set<Listener>();
  /** Counts the changes to the tree, as opposed to those within files. */
  shape = 0;

  constructor(entries: Entries) {
    this.apply(entries, 'user');
  }

  /** Entries are never modified, so a copy of this map is a snapshot. */
  get entries(): ReadonlyMap<string, FileEntry> {
    return this.#entries;
  }

  get(path: string): FileEntry | undefined {
    return this.#entries.get(path);
  }

  isFolder(path: string): boolean {
    return this.get(path)?.type === 'directory';
  }

  /** The paths directly inside a folder, folders first. */
  list(folder: string): string[] {
    const paths = [...(this.#children.get(folder) ?? [])];
    return paths.sort((a, b) => Number(this.isFolder(b)) - Number(this.isFolder(a)) || byName(a, b));
  }

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Makes the changes, with the folders they need and the removals they imply. Returns a function that undoes them. */
  apply(requested: Changes, origin: Origin): () => void {
    const before: Changes = new Map();
    const set = (path: string, entry: FileEntry | null) => {
      if (entry?.type !== 'directory') for (const child of this.#children.get(path) ?? []) set(child, null);
      if (!before.has(path)) before.set(path, this.get(path) ?? null);
      this.#set(path, entry);
    };
    for (const [path, entry] of requested) {
      if (entry && !this.isFolder(parentOf(path))) {
        for (const folder of ancestors(path)) if (!this.isFolder(folder)) set(folder, { type: 'directory' });
      }
      set(path, entry);
    }
    const after: Changes = new Map([...before.keys()].map((path) => [path, this.get(path) ?? null]));
    for (const listener of this.#listeners) listener(after, origin);
    return () => this.#undo(before, after);
  }

  /** Throws unless something new can be put at this path. */
  checkFree(path: string): void {
    if (!isValidPath(path)) throw new Error(`“${path}” is not a path inside the project.`);
    if (this.get(path)) throw new Error(`“${path}” already exists.`);
    const blocker = ancestors(path).find((folder) => this.get(folder) && !this.isFolder(folder));
    if (blocker) throw new Error(`“${blocker}” is not a folder.`);
  }

  /** The changes that move a file or folder. */
  planMove(from: string, to: string): Changes {
    this.checkFree(to);
    if (isWithin(to, from)) throw new Error(`“${from}” cannot be moved into itself.`);
    const changes: Changes = new Map();
    const copy = (source: string, target: string) => {
      changes.set(target, this.get(source) ?? null);
      for (const child of this.#children.get(source) ?? []) copy(child, joinPath(target, baseName(child)));
    };
    copy(from, to);
    return changes.set(from, null);
  }

  #set(path: string, entry: FileEntry | null): void {
    const folder = parentOf(path);
    if (entry?.type !== this.get(path)?.type) this.shape++;
    if (entry) {
      this.#entries.set(path, entry);
      this.#children.set(folder, (this.#children.get(folder) ?? new Set<string>()).add(path));
    } else {
      this.#entries.delete(path);
      this.#children.delete(path);
      this.#children.get(folder)?.delete(path);
    }
  }

  /** Whatever has changed again since is newer work, and stays. */
  #undo(before: Changes, after: Changes): void {
    const isNewer = (path: string) => (this.get(path) ?? null) !== (after.get(path) ?? null);
    const holdsNewer = (path: string): boolean =>
      isNewer(path) || [...(this.#children.get(path) ?? [])].some(holdsNewer);
    const isBlocked = (path: string) => ancestors(path).some((above) => isNewer(above) && !this.isFolder(above));
    this.apply(new Map([...before].filter(([path]) => !holdsNewer(path) && !isBlocked(path))), 'user');
  }
}
