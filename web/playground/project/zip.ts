import { type Entry, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import crc32 from 'crc-32';
import { deflateSync, Zip, type ZipInputFile } from 'fflate';
import * as v from 'valibot';
import type { FileEntry } from '../../runtime/file-types.ts';
import { checkedEntries, checkImportSize, type Entries, guessCommand, type Project, Refusal } from './project.ts';
import { textFile } from './text.ts';
import { contentsOf, methods } from './zip-entry.ts';

const unix = 3;
const typeBits = { file: 0o100000, directory: 0o040000, symlink: 0o120000 };

/** The archive's comment holds what is not a file. Archives from other tools have none. */
const Comment = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ nodeglass: v.literal(1), name: v.string(), command: v.string() }),
);

/** Returns a function that lets the page draw and take input, ten times a second however often it is awaited. */
function pacer(): () => Promise<void> {
  let due = performance.now() + 100;
  return async () => {
    if (performance.now() < due) return;
    // A timer would be held back in a hidden tab.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    port1.close();
    due = performance.now() + 100;
  };
}

export async function writeZip({ name, command, files }: Project): Promise<Blob> {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  const pause = pacer();
  for (const [path, entry] of files) {
    const { data, mode } = storedAs(entry);
    // A ZipDeflate would keep its buffers until the archive ends.
    const file: ZipInputFile = {
      filename: entry.type === 'directory' ? `${path}/` : path,
      size: data.length,
      crc: crc32.buf(data),
      compression: methods.deflated,
      os: unix,
      attrs: (typeBits[entry.type] | mode) << 16,
    };
    zip.add(file);
    file.ondata?.(null, deflateSync(data), true);
    await pause();
  }
  zip.end();
  const comment = textFile(JSON.stringify({ nodeglass: 1, name, command })).data;
  if (comment.length > 0xffff) throw new Error('Its name and command are too long.');
  // fflate writes no comment, so its archive ends with the comment's length.
  (pieces.at(-1) as Uint8Array).subarray(-2).set([comment.length, comment.length >> 8]);
  return new Blob([...pieces, comment] as BlobPart[], { type: 'application/zip' });
}

function storedAs(entry: FileEntry): { data: Uint8Array; mode: number } {
  if (entry.type === 'file') return { data: entry.data, mode: entry.mode ?? 0o644 };
  return entry.type === 'symlink' ? { ...textFile(entry.target), mode: 0o777 } : { ...textFile(''), mode: 0o755 };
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
  // Paths are checked below, where the message can name them.
  const zip = new ZipReader(new Uint8ArrayReader(bytes), { filenameValidation: 'tolerant' });
  const listed: Entry[] = [];
  let size = 0;
  for await (const entry of zip.getEntriesGenerator()) {
    size += entry.uncompressedSize;
    checkImportSize(listed.push(entry), size);
  }
  // Entries that share their bytes would have them unpacked over and over.
  if (listed.reduce((sum, entry) => sum + entry.compressedSize, 0) > bytes.length) throw new Error('its files overlap');
  const pause = pacer();
  const contents: [string, FileEntry][] = [];
  const comment = v.safeParse(Comment, new TextDecoder().decode(zip.comment));
  for (const entry of listed) {
    const path = comment.success ? entry.filename.replace(/\/$/, '') : foreignPath(entry.filename);
    if (path !== undefined) contents.push([path, readEntry(entry, bytes)]);
    await pause();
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

function readEntry(entry: Entry, archive: Uint8Array): FileEntry {
  if (entry.directory || entry.filename.endsWith('\\')) return { type: 'directory' };
  const data = contentsOf(entry, archive);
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
