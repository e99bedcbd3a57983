// The deprecated punycode module: RFC 3492.

if (!require('internal/url/native').calledFromPackage()) {
  const message = 'The `punycode` module is deprecated. Please use a userland alternative instead.';
  process.emitWarning(message, 'DeprecationWarning', 'DEP0040');
}

const DIGITS = 'abcdefghijklmnopqrstuvwxyz0123456789';
const [BASE, T_MIN, T_MAX, SKEW, DAMP, INITIAL_BIAS, FIRST_CODE] = [36, 1, 26, 38, 700, 72, 0x80];

const codePoints = (text) => Array.from(text, (character) => character.codePointAt(0));
const fromCodePoints = (codes) => codes.map((code) => String.fromCodePoint(code)).join('');
const threshold = (position, bias) => Math.min(Math.max(BASE * (position + 1) - bias, T_MIN), T_MAX);

function checked(number) {
  if (number >= 2 ** 31) throw new RangeError('Overflow: input needs wider integers to process');
  return number;
}

// Section 6.1.
function adaptBias(delta, count, isFirst) {
  let scaled = Math.floor(delta / (isFirst ? DAMP : 2));
  scaled += Math.floor(scaled / count);
  let bias = 0;
  for (; scaled > ((BASE - T_MIN) * T_MAX) / 2; bias += BASE) scaled = Math.floor(scaled / (BASE - T_MIN));
  return bias + Math.floor((BASE * scaled) / (scaled + SKEW));
}

function writeNumber(number, bias, position = 0) {
  const least = threshold(position, bias);
  if (number < least) return DIGITS[number];
  const [excess, radix] = [number - least, BASE - least];
  return DIGITS[least + (excess % radix)] + writeNumber(Math.floor(excess / radix), bias, position + 1);
}

function readNumber(characters, bias) {
  for (let [number, weight, position] = [0, 1, 0]; ; position++) {
    const character = characters.pop() ?? '-';
    if (!/[a-z\d]/i.test(character)) throw new RangeError('Invalid input');
    const [digit, least] = [DIGITS.indexOf(character.toLowerCase()), threshold(position, bias)];
    number = checked(number + digit * weight);
    if (digit < least) return number;
    weight *= BASE - least;
  }
}

function encode(text) {
  const codes = codePoints(text);
  const basic = codes.filter((code) => code < FIRST_CODE);
  let output = basic.length > 0 ? `${fromCodePoints(basic)}-` : '';
  let [previous, delta, bias, placed] = [FIRST_CODE, 0, INITIAL_BIAS, basic.length];
  for (const current of new Set(codes.filter((code) => code >= FIRST_CODE).sort((a, b) => a - b))) {
    delta += (current - previous) * (placed + 1);
    for (const code of codes) {
      if (code < current) delta++;
      if (code !== current) continue;
      output += writeNumber(checked(delta), bias);
      bias = adaptBias(delta, placed + 1, placed === basic.length);
      [delta, placed] = [0, placed + 1];
    }
    [delta, previous] = [delta + 1, current + 1];
  }
  return output;
}

function decode(text) {
  const split = Math.max(text.lastIndexOf('-'), 0);
  const codes = codePoints(text.slice(0, split));
  if (codes.some((code) => code >= FIRST_CODE)) throw new RangeError('Illegal input >= 0x80 (not a basic code point)');
  const characters = [...text.slice(split && split + 1)].reverse();
  for (let [code, index, bias] = [FIRST_CODE, 0, INITIAL_BIAS]; characters.length > 0; index++) {
    const [delta, places] = [readNumber(characters, bias), codes.length + 1];
    bias = adaptBias(delta, places, index === 0);
    code = checked(code + Math.floor((index + delta) / places));
    index = (index + delta) % places;
    codes.splice(index, 0, code);
  }
  return fromCodePoints(codes);
}

// Converts the labels of a domain, or of the domain in an email address.
function mapLabels(address, convert) {
  const start = address.indexOf('@') + 1;
  const labels = address.slice(start).split(/[.\u3002\uff0e\uff61]/);
  return address.slice(0, start) + labels.map(convert).join('.');
}

const toASCII = (address) =>
  mapLabels(address, (label) => (/[\x80-\uffff]/.test(label) ? `xn--${encode(label)}` : label));
const toUnicode = (address) =>
  mapLabels(address, (label) => (label.startsWith('xn--') ? decode(label.slice(4).toLowerCase()) : label));

module.exports = {
  version: '2.1.0',
  ucs2: { decode: codePoints, encode: fromCodePoints },
  decode,
  encode,
  toASCII,
  toUnicode,
};
