// A wasm file is shipped as brotli, which is a third smaller than gzip, but which not every browser
// can decode for a script. So the file brings its own decoder, and gzip around both gives a checksum:
//
//   gzip(the decoder's length as 32 bits, the decoder, brotli(wasm))

import { BrotliStreamResultCode, DecompressStream, initSync } from 'brotli-dec-wasm/web';
import { concat } from './protocol.ts';

export type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

const lengthSize = 4;
const pieceSize = 1 << 20;

export function unpackWasm(packed: Bytes): Bytes {
  let head = new Uint8Array();
  let decoder: DecompressStream | undefined;

  /** Returns what follows the decoder, once all of that has come. */
  async function takeDecoder(piece: Uint8Array): Promise<Uint8Array> {
    head = concat([head, piece]);
    const end = lengthSize + (head.length < lengthSize ? 0 : new DataView(head.buffer).getUint32(0, true));
    if (head.length < end) return new Uint8Array();
    initSync({ module: await WebAssembly.compile(head.subarray(lengthSize, end)) });
    decoder = new DecompressStream();
    return head.subarray(end);
  }

  const fromBrotli = new TransformStream<Uint8Array, Uint8Array<ArrayBuffer>>({
    async transform(piece, controller) {
      let input = decoder ? piece : await takeDecoder(piece);
      for (let more = input.length > 0; decoder && more; ) {
        const result = decoder.decompress(input, pieceSize);
        controller.enqueue(result.buf as Uint8Array<ArrayBuffer>);
        input = input.subarray(result.input_offset);
        more = result.code === BrotliStreamResultCode.NeedsMoreOutput;
        result.free();
      }
    },
    flush: () => decoder?.free(),
  });
  return packed.pipeThrough(new DecompressionStream('gzip')).pipeThrough(fromBrotli);
}
