/** Yields `count` damaged copies of `seed`, the same ones every time. `pieces` are what may be spliced in. */
export function* mutations(seed: Uint8Array, pieces: string[], count: number): Generator<Buffer> {
  let state = 1;
  const below = (bound: number) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
  const insertions = ['', ...pieces].map((piece) => Buffer.from(piece, 'latin1'));
  for (let made = 0; made < count; made++) {
    let bytes = Buffer.from(seed);
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const at = below(bytes.length);
      const inserted = insertions[below(insertions.length)] as Buffer;
      // Half of the edits keep the length, so that a binary format's offsets still hold.
      const removed = below(2) ? inserted.length : below(4);
      bytes = Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
    }
    yield bytes;
  }
}
