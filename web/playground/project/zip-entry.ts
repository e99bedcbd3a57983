// zip.js takes each entry through several web streams, which for a small file costs ten times what unpacking it does.
import type { Entry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import crc32 from 'crc-32';
import { Inflate } from 'fflate';

export const methods = { stored: 0, deflated: 8 };
const localHeaderSize = 30;

/** A piece unpacks to at most a thousand times this, which is how far an entry can exceed its stated size. */
const pieceSize = 16_384;

/** The contents of an entry of an archive, if they have the stated size and checksum. */
export function contentsOf(entry: Entry, archive: Uint8Array): Uint8Array {
  const { filename, offset, compressedSize, uncompressedSize, compressionMethod } = entry;
  if (entry.encrypted) throw new Error(`${filename} has a password`);
  const header = new DataView(archive.buffer, archive.byteOffset + offset, localHeaderSize);
  const [nameSize, extraSize] = [header.getUint16(26, true), header.getUint16(28, true)];
  const packed = archive.subarray(offset + localHeaderSize + nameSize + extraSize).subarray(0, compressedSize);

  const contents = new Uint8Array(uncompressedSize);
  let size = 0;
  const add = (piece: Uint8Array) => {
    if (size + piece.length > contents.length) throw new Error(`${filename} is larger than it claims`);
    contents.set(piece, size);
    size += piece.length;
  };
  if (compressionMethod === methods.stored) {
    add(packed);
  } else if (compressionMethod === methods.deflated) {
    const inflate = new Inflate(add);
    for (let start = 0; start < packed.length; start += pieceSize) {
      inflate.push(packed.subarray(start, start + pieceSize), start + pieceSize >= packed.length);
    }
  } else {
    throw new Error(`${filename} is not compressed with Deflate`);
  }
  if (size < contents.length || crc32.buf(contents) >>> 0 !== entry.signature) {
    throw new Error(`${filename} fails its checksum`);
  }
  return contents;
}
