import { signal } from '@preact/signals';
import { notify, reporting } from '../app/notices.ts';
import type { Workspace } from '../app/workspace.ts';
import { ancestors, baseName, joinPath, parentOf, projectPath } from '../project/paths.ts';
import type { Entries } from '../project/project.ts';
import { textFile } from '../project/text.ts';

/** A path that is being typed: a new one for the entry at `path`, or that of a new entry in the folder `path`. */
export interface Naming {
  action: 'rename' | 'file' | 'folder';
  path: string;
}

/** What the file tree shows, and what can be done in it. */
export class TreeState {
  readonly expanded = signal(new Set<string>());
  /** The row that the keyboard is at. */
  readonly selected = signal('');
  readonly naming = signal<Naming | undefined>(undefined);
  readonly #undoable: (() => void)[] = [];

  constructor(readonly workspace: Workspace) {}

  /** The visible paths, from top to bottom. */
  rows(folder = ''): string[] {
    const paths = this.workspace.files.list(folder);
    return paths.flatMap((path) => (this.expanded.value.has(path) ? [path, ...this.rows(path)] : [path]));
  }

  /** The folder that something put "at" this row goes into. */
  folderAt(path: string): string {
    const { files } = this.workspace;
    return [path, parentOf(path)].find((candidate) => files.isFolder(candidate)) ?? '';
  }

  setExpanded(folders: string[], isExpanded: boolean): void {
    if (folders.every((folder) => this.expanded.peek().has(folder) === isExpanded)) return;
    const others = [...this.expanded.peek()].filter((folder) => !folders.includes(folder));
    this.expanded.value = new Set(isExpanded ? [...others, ...folders] : others);
  }

  reveal(path: string): void {
    this.setExpanded(ancestors(path), true);
    this.selected.value = path;
  }

  activate(path: string): void {
    this.selected.value = path;
    if (this.workspace.files.isFolder(path)) this.setExpanded([path], !this.expanded.value.has(path));
    else this.workspace.openFile(path);
  }

  /** Where something new goes. The keyboard may be at a closed folder merely because its neighbour was deleted. */
  get currentFolder(): string {
    const selected = this.selected.value;
    return this.folderAt(this.expanded.value.has(selected) ? selected : parentOf(selected));
  }

  startNaming(action: Naming['action']): void {
    this.naming.value = { action, path: action === 'rename' ? this.selected.value : this.currentFolder };
  }

  /** Throws if the path cannot be used. As in a shell, a final slash means a folder. */
  finishNaming({ action, path: from }: Naming, typed: string): void {
    const { workspace } = this;
    const namesFolder = typed.endsWith('/');
    let path = projectPath(typed).replace(/^\.?\/|\/$/g, '');
    if (action === 'rename') {
      if (namesFolder && path !== from) path = joinPath(path, baseName(from));
      if (path !== from) workspace.move(from, path);
    } else {
      workspace.files.checkFree(path);
      workspace.files.apply(
        new Map([[path, action === 'file' && !namesFolder ? textFile('') : { type: 'directory' }]]),
        'user',
      );
      workspace.openFile(path);
    }
    this.reveal(path);
    if (action !== 'rename' && workspace.files.isFolder(path)) this.setExpanded([path], true);
  }

  moveInto(folder: string, path: string): void {
    if (parentOf(path) === folder || path === folder) return;
    const target = joinPath(folder, baseName(path));
    void reporting(`“${path}” was not moved.`, () => this.finishNaming({ action: 'rename', path }, target));
  }

  remove(path: string): void {
    const rows = this.rows();
    const undo = this.workspace.files.apply(new Map([[path, null]]), 'user');
    this.selected.value = this.rows()[rows.indexOf(path)] ?? rows[rows.indexOf(path) - 1] ?? '';
    this.#offerUndo(`Deleted “${path}”.`, undo);
  }

  add(folder: string, reading: Promise<Entries>): Promise<void> {
    return reporting('The upload was refused.', async () => {
      const { files } = this.workspace;
      const added = new Map([...(await reading)].map(([path, entry]) => [joinPath(folder, path), entry]));
      const filePaths = [...added].filter(([, { type }]) => type === 'file').map(([path]) => path);
      const replaced = filePaths.filter((path) => files.get(path)).length;
      const undo = files.apply(added, 'user');
      this.reveal(filePaths[0] ?? folder);
      const count = filePaths.length === 1 ? `“${filePaths[0]}”` : `${filePaths.length} files`;
      this.#offerUndo(`Added ${count}${replaced > 0 ? `, replacing ${replaced}` : ''}.`, undo);
    });
  }

  /** Undoes the latest deletion or upload. */
  undo(): void {
    this.#undoable.pop()?.();
  }

  #offerUndo(text: string, undo: () => void): void {
    this.#undoable.push(undo);
    notify({ text, action: { label: 'Undo', run: undo } });
  }
}
