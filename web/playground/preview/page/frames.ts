// The frames of a WebSocket, from the client's side: RFC 6455, section 5.
import { concat } from '../../../runtime/protocol.ts';
import type { Bytes } from '../protocol.ts';

export const opcodes = { continuation: 0, text: 1, binary: 2, close: 8, ping: 9, pong: 10 };

export interface Message {
  opcode: number;
  payload: Uint8Array<ArrayBuffer>;
}

const finalBit = 0x80;
const maskBit = 0x80;
const has16Bits = 126;
const has64Bits = 127;

/** The mask protects proxies, of which there are none here, so its key is zero and the payload stays as it is. */
export function encodeMessage({ opcode, payload }: Message): Uint8Array {
  const { length } = payload;
  const [marker, lengthSize] = length < has16Bits ? [length, 0] : length <= 0xffff ? [has16Bits, 2] : [has64Bits, 8];
  const head = new Uint8Array(2 + lengthSize + 4);
  head.set([finalBit | opcode, maskBit | marker]);
  if (marker === has16Bits) new DataView(head.buffer).setUint16(2, length);
  if (marker === has64Bits) new DataView(head.buffer).setBigUint64(2, BigInt(length));
  return concat([head, payload]);
}

/** Yields whole messages, and the control frames that may come between their fragments. It throws at the end. */
export async function* readMessages(bytes: Bytes): AsyncGenerator<Message> {
  const reader = bytes.getReader();
  let unread = new Uint8Array();
  async function take(count: number): Promise<Uint8Array<ArrayBuffer>> {
    const pieces = [unread];
    for (let size = unread.length; size < count; ) {
      const { value } = await reader.read();
      if (!value) throw new Error('The server ended the connection without closing the WebSocket.');
      size += value.length;
      pieces.push(value);
    }
    const all = pieces.length > 1 ? concat(pieces) : unread;
    unread = all.subarray(count);
    return all.slice(0, count);
  }

  let fragments: Message[] = [];
  for (;;) {
    const [first = 0, marker = 0] = await take(2);
    if (marker & maskBit) throw new Error('A server must not mask its frames.');
    const extended = marker < has16Bits ? [marker] : [...(await take(marker === has16Bits ? 2 : 8))];
    const frame = { opcode: first & 0x0f, payload: await take(extended.reduce((sum, byte) => sum * 256 + byte)) };
    if (frame.opcode >= opcodes.close) {
      yield frame;
    } else if (fragments.push(frame) && first & finalBit) {
      yield { opcode: (fragments[0] as Message).opcode, payload: concat(fragments.map(({ payload }) => payload)) };
      fragments = [];
    }
  }
}
