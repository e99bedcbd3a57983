import { checkedEntries, checkImportSize, type Entries } from './project.ts';

/** A file from the person's computer by its relative path, or null for a folder. */
type Upload = [path: string, file: File | null];

export function readPicked(files: FileList): Promise<Entries> {
  return read([...files].map((file) => [file.webkitRelativePath || file.name, file]));
}

/** Reads dropped files and folders. Call it during the drop event: the browser forgets them afterwards. */
export async function readDropped({ items }: DataTransfer): Promise<Entries> {
  const uploads: Upload[] = [];
  const roots = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  for (const root of roots) await collect(root, uploads);
  return read(uploads);
}

async function collect(entry: FileSystemEntry, uploads: Upload[]): Promise<void> {
  checkImportSize(uploads.length, 0);
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    uploads.push([path, await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]);
    return;
  }
  uploads.push([path, null]);
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const child of batch) await collect(child, uploads);
  }
}

async function read(uploads: Upload[]): Promise<Entries> {
  const size = uploads.reduce((sum, [, file]) => sum + (file?.size ?? 0), 0);
  checkImportSize(uploads.length, size);
  const entries: Entries = new Map();
  for (const [path, file] of uploads) {
    entries.set(path, file ? { type: 'file', data: new Uint8Array(await file.arrayBuffer()) } : { type: 'directory' });
  }
  return checkedEntries(entries);
}
