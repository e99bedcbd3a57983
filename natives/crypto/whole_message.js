// The modes of AES that take a message in one piece: key wrap (RFC 3394 and 5649) and CCM (RFC 3610).

const { Buffer } = require('buffer');
const { crypt, equal, newCipher } = require('./binding');

const HALF = 8;
const ROUNDS = 6;

const padTo = (size, bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / size) * size);

function bigEndian(value, size) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64BE(BigInt(value));
  return bytes.subarray(-size);
}

/** Mixes the first half block of `data` with each of the others, or undoes that. */
function mix(handle, data, undoes) {
  const count = data.length / HALF - 1;
  if (count === 1) return crypt(handle, data);
  for (let i = 0; i < ROUNDS * count; i++) {
    const step = undoes ? ROUNDS * count - i : i + 1;
    const at = (((step - 1) % count) + 1) * HALF;
    const addStep = () => data.writeInt32BE(data.readInt32BE(4) ^ step, 4);
    if (undoes) addStep();
    const block = crypt(handle, Buffer.concat([data.subarray(0, HALF), data.subarray(at, at + HALF)]));
    block.copy(data, 0, 0, HALF);
    block.copy(data, at, HALF);
    if (!undoes) addStep();
  }
  return data;
}

/** Returns undefined for input of a wrong length, or that fails its check. A short IV means the padded form. */
function wrap({ key, iv, decrypts }, input) {
  const isPadded = iv.length < HALF;
  const handle = newCipher('ecb', key, iv, decrypts);
  const least = (isPadded ? HALF : 2 * HALF) + (decrypts ? HALF : 0);
  if ((decrypts || !isPadded) && (input.length % HALF !== 0 || input.length < least)) return undefined;
  if (!decrypts)
    return mix(handle, Buffer.concat(isPadded ? [iv, bigEndian(input.length, 4), padTo(HALF, input)] : [iv, input]));
  const data = mix(handle, Buffer.from(input), true);
  const end = isPadded ? HALF + data.readUInt32BE(4) : data.length;
  const fits = end <= data.length && end > data.length - HALF && data.subarray(end).every((byte) => byte === 0);
  return equal(data.subarray(0, iv.length), iv) && fits ? data.subarray(HALF, end) : undefined;
}

/** Returns the transformed message and its tag. */
function ccm({ key, iv, decrypts, tagLength, additional }, input) {
  const lengthSize = 15 - iv.length;
  const block = (flags, number) =>
    Buffer.concat([Buffer.of(flags | (lengthSize - 1)), iv, bigEndian(number, lengthSize)]);
  const counter = newCipher('ctr', key, block(0, 0), false);
  const mask = crypt(counter, Buffer.alloc(16));
  const output = crypt(counter, input);

  const header = Buffer.concat(additional);
  const size =
    header.length < 0xff00 ? [bigEndian(header.length, 2)] : [Buffer.of(0xff, 0xfe), bigEndian(header.length, 4)];
  const signed = Buffer.concat([
    block((header.length > 0 ? 0x40 : 0) | ((tagLength - 2) << 2), input.length),
    header.length > 0 ? padTo(16, Buffer.concat([...size, header])) : header,
    padTo(16, decrypts ? output : input),
  ]);
  const mac = crypt(newCipher('cbc', key, Buffer.alloc(16), false), signed).subarray(-16);
  return { output, tag: mac.map((byte, i) => byte ^ mask[i]).subarray(0, tagLength) };
}

module.exports = { ccm, wrap };
