// Converts files between the API's form and the protocol's.

import type { FileEntry, FileTree } from './file-types.ts';
import { concat, noBytes, toBytes, type WireEntry } from './protocol.ts';

export interface StoredEntry {
  wire: WireEntry;
  data: Uint8Array;
}

export function pack(stored: StoredEntry[]): { entries: WireEntry[]; payload: Uint8Array } {
  const seen = new Set<number>();
  const packed = stored.map(({ wire, data }) => {
    const own = wire.link && seen.has(wire.link) ? noBytes : data;
    if (wire.link) seen.add(wire.link);
    return { wire: { ...wire, size: own.length }, data: own };
  });
  return { entries: packed.map(({ wire }) => wire), payload: concat(packed.map(({ data }) => data)) };
}

export function unpack(entries: WireEntry[], payload: Uint8Array): StoredEntry[] {
  const dataOf = new Map<number | undefined, Uint8Array>();
  let offset = 0;
  return entries.map((wire) => {
    const start = offset;
    offset += wire.size ?? 0;
    // A copy, or one small file would keep its whole batch in memory.
    const data = dataOf.get(wire.link) ?? payload.slice(start, offset);
    if (wire.shared) dataOf.set(wire.link, data);
    return { wire, data };
  });
}

export function fromTree(tree: FileTree): StoredEntry[] {
  return Object.entries(tree).map(([path, content]) => {
    const isData = typeof content === 'string' || ArrayBuffer.isView(content);
    const entry: FileEntry = isData ? { type: 'file', data: checkData(content, path) } : content;
    switch (entry?.type) {
      case 'file': {
        const data = checkData(entry.data, path);
        return { wire: { path, type: 'file', mode: entry.mode }, data };
      }
      case 'directory':
        return { wire: { path, type: 'directory', mode: entry.mode }, data: noBytes };
      case 'symlink':
        return { wire: { path, type: 'symlink', target: entry.target }, data: noBytes };
      default:
        throw new TypeError(`The content of ${path} must be a string, a Uint8Array or a file entry`);
    }
  });
}

export function toEntry({ wire: { type, mode, target = '' }, data }: StoredEntry): FileEntry | null {
  if (type === 'file') return { type, data, mode };
  if (type === 'directory') return { type, mode };
  return type === 'symlink' ? { type, target } : null;
}

export function checkData(data: unknown, name: string): Uint8Array {
  if (typeof data === 'string') return toBytes(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw new TypeError(`The content of ${name} must be a string or a Uint8Array`);
}
