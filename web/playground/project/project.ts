import type { FileEntry } from '../../runtime/file-types.ts';
import { StoredNumbers } from '../storage/local.ts';
import { isValidPath, parentOf } from './paths.ts';

/** Files, folders and links by their path below /app. */
export type Entries = Map<string, FileEntry>;

export interface Project {
  name: string;
  /** What the Run button runs. */
  command: string;
  files: Entries;
}

export const MiB = 1024 * 1024;

const defaultLimits = {
  /** The characters of a share link. Chromium refuses addresses of over 2 MiB. */
  link: MiB,
  /** What a share link may unpack to. */
  linkContents: 16 * MiB,
  /** What an archive, an HTML file or one upload may hold. */
  contents: 256 * MiB,
  entries: 100_000,
  /** Larger files are not opened in the editor. */
  text: 2 * MiB,
};

/** Bounds on what is read from outside. Sizes are in bytes. The person may change them, but a link cannot. */
export const fileLimits = new StoredNumbers('limit', defaultLimits);

export const limits: Readonly<typeof defaultLimits> = fileLimits.values;

export function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} bytes`;
  return bytes < MiB ? `${Math.round(bytes / 1024)} KiB` : `${Number((bytes / MiB).toFixed(1))} MiB`;
}

/** Says why files that could be read are not accepted. */
export class Refusal extends Error {}

/** Throws if so many files, or so many bytes, are too much to import. */
export function checkImportSize(count: number, bytes: number): void {
  if (count > limits.entries)
    throw new Refusal(`It holds more than ${limits.entries.toLocaleString('en')} files and folders.`);
  if (bytes > limits.contents) throw new Refusal(`It holds more than ${formatSize(limits.contents)}.`);
}

/** Collects entries from outside, and throws unless they make one tree that stays inside the project. */
export function checkedEntries(list: Iterable<readonly [string, FileEntry]>): Entries {
  const entries: Entries = new Map();
  for (const [path, entry] of list) {
    if (!isValidPath(path)) throw new Refusal(`“${path.slice(0, 100)}” is not a path inside the project.`);
    if (entries.has(path)) throw new Refusal(`It holds “${path}” twice.`);
    entries.set(path, entry);
  }
  // The folders that paths only imply count too: a few deep paths can imply very many.
  const implied = new Set<string>();
  for (const path of entries.keys()) {
    let folder = parentOf(path);
    for (; folder !== '' && !entries.has(folder) && !implied.has(folder); folder = parentOf(folder))
      implied.add(folder);
    checkImportSize(entries.size + implied.size, 0);
    if ((entries.get(folder)?.type ?? 'directory') !== 'directory') {
      throw new Refusal(`It holds “${folder}” as both a file and a folder.`);
    }
  }
  return entries;
}

/** The parsed contents of a JSON file, or undefined if it is missing or is not JSON. */
export function readJson(files: ReadonlyMap<string, FileEntry>, path: string): Record<string, unknown> | undefined {
  const entry = files.get(path);
  try {
    return entry?.type === 'file' ? Object(JSON.parse(new TextDecoder().decode(entry.data))) : undefined;
  } catch {
    return undefined;
  }
}

const usualEntryPoints = ['app', 'index', 'main', 'server'].flatMap((name) =>
  ['js', 'mjs', 'cjs', 'ts'].map((extension) => `${name}.${extension}`),
);

/** Picks a command for files that came without one. */
export function guessCommand(files: Entries): string {
  const manifest = readJson(files, 'package.json');
  if (Object(manifest?.scripts).start) return 'npm start';
  if (typeof manifest?.main === 'string' && files.has(manifest.main)) return 'node .';
  return `node ${usualEntryPoints.find((path) => files.has(path)) ?? 'app.js'}`;
}
