import type { FileEntry } from '../../runtime/file-types.ts';

const strictDecoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** The exact text of these bytes, BOM included, or undefined if they are not UTF-8 text. */
export function decodeText(data: Uint8Array): string | undefined {
  if (data.includes(0)) return undefined;
  try {
    return strictDecoder.decode(data);
  } catch {
    return undefined;
  }
}

export const textFile = (text: string): FileEntry & { type: 'file' } => ({
  type: 'file',
  data: new TextEncoder().encode(text),
});

export const entryText = (entry: FileEntry | undefined) =>
  entry?.type === 'file' ? decodeText(entry.data) : undefined;
