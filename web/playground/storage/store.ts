import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { FileEntry } from '../../runtime/file-types.ts';
import type { Changes } from '../project/files.ts';
import type { Project } from '../project/project.ts';

export interface SavedProject {
  id: string;
  name: string;
  command: string;
  /** Milliseconds since 1970. */
  savedAt: number;
}

/** What has changed in a project. Tabs write only this, so they do not undo each other's work. */
export interface Update {
  details: Partial<Pick<Project, 'name' | 'command'>>;
  files: Changes;
}

interface Schema extends DBSchema {
  projects: { key: string; value: SavedProject };
  files: { key: [project: string, path: string]; value: FileEntry };
}

const version = 1;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** A failed or closed connection is forgotten, so that the next call tries again. */
async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    connection = undefined;
  };
  connection ??= openDB<Schema>('nodeglass', version, {
    upgrade(db) {
      db.createObjectStore('projects', { keyPath: 'id' });
      db.createObjectStore('files');
    },
    blocking(_current, _wanted, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return await connection;
}

/** Arrays sort after strings, so this spans every path. */
const filesOf = (id: string) => IDBKeyRange.bound([id, ''], [id, []]);

/** The saved projects, newest first. */
export async function listProjects(): Promise<SavedProject[]> {
  const projects = await (await database()).getAll('projects');
  return projects.sort((a, b) => b.savedAt - a.savedAt);
}

export async function loadProject(id: string): Promise<Project | undefined> {
  const transaction = (await database()).transaction(['projects', 'files']);
  const [saved, keys, entries] = await Promise.all([
    transaction.objectStore('projects').get(id),
    transaction.objectStore('files').getAllKeys(filesOf(id)),
    transaction.objectStore('files').getAll(filesOf(id)),
    transaction.done,
  ]);
  const files = new Map(keys.map(([, path], index) => [path, entries[index] as FileEntry]));
  return saved && { name: saved.name, command: saved.command, files };
}

/** What is now saved of a project's details and of these paths. */
export async function loadUpdate(id: string, paths: string[]): Promise<Update | undefined> {
  const transaction = (await database()).transaction(['projects', 'files']);
  const [saved, entries] = await Promise.all([
    transaction.objectStore('projects').get(id),
    Promise.all(paths.map((path) => transaction.objectStore('files').get([id, path]))),
    transaction.done,
  ]);
  const files = new Map(paths.map((path, index) => [path, entries[index] ?? null]));
  return saved && { details: { name: saved.name, command: saved.command }, files };
}

/** For the failure of a request, which aborts its transaction and is reported by `outcomeOf`. */
const ignore = () => {};

/** `done` alone would reject as soon as a request fails, when the transaction does not yet know the cause. */
function outcomeOf(transaction: Pick<IDBTransaction, 'error' | 'onabort'> & { done: Promise<void> }): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.done.then(resolve, ignore);
    transaction.onabort = () => reject(transaction.error ?? new Error('The transaction was aborted.'));
  });
}

/** By default a browser may report a commit that a power cut would undo, and this is the only copy of the work. */
const beginWrite = (db: IDBPDatabase<Schema>) =>
  db.transaction(['projects', 'files'], 'readwrite', { durability: 'strict' });

/** Saves all of the update or none of it. A project that the store lacks is written whole, from `current`. */
export async function saveUpdate(id: string, update: Update, current: () => Project): Promise<void> {
  const transaction = beginWrite(await database());
  const projects = transaction.objectStore('projects');
  const store = transaction.objectStore('files');
  const write = (saved: SavedProject | undefined) => {
    const { name, command, files } = saved ? { ...saved, ...update.details, files: update.files } : current();
    projects.put({ id, name, command, savedAt: Date.now() }).catch(ignore);
    for (const [path, entry] of files) (entry ? store.put(entry, [id, path]) : store.delete([id, path])).catch(ignore);
  };
  const abort = (error: unknown) => {
    transaction.abort();
    throw error;
  };
  await Promise.all([projects.get(id).then(write, ignore).catch(abort), outcomeOf(transaction)]);
}

export async function deleteProject(id: string): Promise<void> {
  const transaction = beginWrite(await database());
  await Promise.all([
    transaction.objectStore('projects').delete(id),
    transaction.objectStore('files').delete(filesOf(id)),
    transaction.done,
  ]);
}
