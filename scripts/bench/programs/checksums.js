// Bit operations over typed arrays: a sieve of primes, then a CRC of it.
const size = 300000;
const composite = new Uint8Array(size);
let primes = 0;
for (let n = 2; n < size; n++) {
  if (composite[n]) continue;
  primes++;
  for (let multiple = n * 2; multiple < size; multiple += n) composite[multiple] = 1;
}

const table = new Int32Array(256);
for (let byte = 0; byte < 256; byte++) {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  table[byte] = value;
}
let crc = -1;
for (let i = 0; i < size; i++) crc = table[(crc ^ composite[i]) & 0xff] ^ (crc >>> 8);
console.log(primes, ~crc >>> 0);
