import {
  BlobWriter,
  type Entry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import * as v from 'valibot';
import type { FileEntry } from '../../runtime/file-types.ts';
import { checkedEntries, checkImportSize, type Entries, guessCommand, type Project, Refusal } from './project.ts';
import { textFile } from './text.ts';

const options = { useWebWorkers: false };
const typeBits = { file: 0o100000, directory: 0o040000, symlink: 0o120000 };

/** The archive's comment holds what is not a file. Archives from other tools have none. */
const Comment = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ nodeglass: v.literal(1), name: v.string(), command: v.string() }),
);

export async function writeZip({ name, command, files }: Project): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter('application/zip'), options);
  for (const [path, entry] of files) {
    if (entry.type === 'directory') {
      await zip.add(path, undefined, { directory: true });
    } else {
      const { data, mode = 0o644 } = entry.type === 'file' ? entry : { ...textFile(entry.target), mode: 0o777 };
      await zip.add(path, new Uint8ArrayReader(data), { unixMode: typeBits[entry.type] | mode });
    }
  }
  return zip.close(textFile(JSON.stringify({ nodeglass: 1, name, command })).data);
}

export async function readZip(archive: Blob, name: string): Promise<Project> {
  try {
    return await read(archive, name);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Error(`It is damaged, or is not a zip file that can be read (${(error as Error).message}).`, {
      cause: error,
    });
  }
}

async function read(archive: Blob, name: string): Promise<Project> {
  checkImportSize(0, archive.size);
  // Reading the blob piece by piece would cost several round trips for each file.
  const bytes = new Uint8Array(await archive.arrayBuffer());
  const checks = { checkCrc32: true, checkOverlappingEntry: true };
  // Paths are checked below, where the message can name them.
  const zip = new ZipReader(new Uint8ArrayReader(bytes), { ...options, ...checks, filenameValidation: 'tolerant' });
  const listed: Entry[] = [];
  let size = 0;
  for await (const entry of zip.getEntriesGenerator()) {
    size += entry.uncompressedSize;
    checkImportSize(listed.push(entry), size);
  }
  const contents: [string, FileEntry][] = [];
  const comment = v.safeParse(Comment, new TextDecoder().decode(zip.comment));
  for (const entry of listed) {
    const path = comment.success ? entry.filename.replace(/\/$/, '') : foreignPath(entry.filename);
    if (path !== undefined) contents.push([path, await readEntry(entry)]);
  }
  if (comment.success)
    return { name: comment.output.name, command: comment.output.command, files: checkedEntries(contents) };
  const files = withoutWrappingFolder(checkedEntries(contents));
  return { name, command: guessCommand(files), files };
}

/** Windows tools write backslashes, and the Finder adds a folder of its own. */
function foreignPath(filename: string): string | undefined {
  const path = filename.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '');
  return path === '' || /^__MACOSX(\/|$)/.test(path) ? undefined : path;
}

async function readEntry(entry: Entry): Promise<FileEntry> {
  if (entry.directory || entry.filename.endsWith('\\')) return { type: 'directory' };
  const data = await entry.getData(new Uint8ArrayWriter());
  if (entry.symlink) return { type: 'symlink', target: new TextDecoder().decode(data) };
  return { type: 'file', data, mode: entry.executable ? 0o755 : 0o644 };
}

/** Zipping a folder puts everything inside it. */
function withoutWrappingFolder(files: Entries): Entries {
  const [wrapper = '', ...others] = new Set([...files.keys()].map((path) => path.split('/')[0]));
  if (others.length > 0 || (files.get(wrapper)?.type ?? 'directory') !== 'directory') return files;
  files.delete(wrapper);
  return new Map([...files].map(([path, entry]) => [path.slice(wrapper.length + 1), entry]));
}
