import { pack, type StoredEntry, toEntry } from './entries.ts';
import { notify } from './errors.ts';
import type { FileChange } from './file-types.ts';

interface Watcher {
  prefix: string;
  listener(changes: FileChange[]): void;
}

/** The page's copy of a sandbox's files, by absolute path. It outlives any worker. */
export class Mirror {
  readonly #stored = new Map<string, StoredEntry>();
  readonly #watchers = new Set<Watcher>();

  apply(changed: StoredEntry[], origin: FileChange['origin']): void {
    for (const entry of changed) {
      if (entry.wire.type === 'removed') this.#stored.delete(entry.wire.path);
      else this.#stored.set(entry.wire.path, entry);
    }
    this.#shareData(changed);
    for (const { prefix, listener } of [...this.#watchers]) {
      const changes = changed
        .filter(({ wire }) => wire.path.startsWith(prefix))
        .map((stored) => ({ path: stored.wire.path.slice(prefix.length), entry: toEntry(stored), origin }));
      if (changes.length > 0) notify([listener], changes);
    }
  }

  /** A file is held once, or a program could fill the page's memory with links that its quota does not count. */
  #shareData(changed: StoredEntry[]): void {
    const dataOf = new Map(changed.filter(({ wire }) => wire.shared).map(({ wire, data }) => [wire.link, data]));
    if (dataOf.size === 0) return;
    for (const entry of this.#stored.values()) entry.data = dataOf.get(entry.wire.link) ?? entry.data;
  }

  watch(folder: string, listener: Watcher['listener']): () => void {
    const watcher = { prefix: prefixOf(folder), listener };
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  pack() {
    return pack([...this.#stored.values()]);
  }

  clear(): void {
    this.#stored.clear();
    this.#watchers.clear();
  }
}

/** Returns what the absolute path of everything below a folder starts with. */
function prefixOf(folder: string): string {
  const names = folder.startsWith('/') ? [] : ['app'];
  for (const name of folder.split('/')) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  return ['', ...names, ''].join('/');
}
