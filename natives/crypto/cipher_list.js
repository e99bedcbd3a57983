// The ciphers that there are, under OpenSSL's names and numbers.

const { invalidArgType } = require('internal/errors');
const { validateInt32, validateObject } = require('internal/validators');

/** For each mode of AES: the number of its 128-bit form, the step to the next form's, and its block and IV lengths. */
const AES_MODES = {
  cbc: [419, 4, 16, 16],
  ccm: [896, 3, 1, 12],
  cfb: [421, 4, 1, 16],
  ctr: [904, 1, 1, 16],
  ecb: [418, 4, 16, 0],
  gcm: [895, 3, 1, 12],
  ofb: [420, 4, 1, 16],
  wrap: [788, 1, 8, 8],
  'wrap-pad': [897, 3, 8, 4],
};

const ciphers = new Map();

function add(info, ...aliases) {
  for (const name of aliases) ciphers.set(name, info);
}

for (const [i, bits] of [128, 192, 256].entries()) {
  for (const [form, [first, step, blockSize, ivLength]] of Object.entries(AES_MODES)) {
    const [mode] = form.split('-');
    const [plain, id] = [`aes-${bits}-${form}`, `id-aes${bits}-${form}`];
    const name = /wrap|[cg]cm/.test(mode) ? id : plain;
    const info = { mode, name, nid: first + i * step, blockSize, ...(ivLength && { ivLength }), keyLength: bits / 8 };
    add(info, name, mode === 'wrap' ? id.slice('id-'.length) : plain);
    if (mode === 'cbc') add(info, `aes${bits}`);
  }
}

function fitsIv({ mode, ivLength = 0 }, length) {
  if (mode === 'ccm') return length >= 7 && length <= 13;
  return mode === 'gcm' ? length > 0 : length === ivLength;
}

function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid !== 'string' && typeof nameOrNid !== 'number') {
    throw invalidArgType('nameOrNid', ['string', 'number'], nameOrNid);
  }
  validateObject(options, 'options');
  const { keyLength, ivLength } = options;
  if (keyLength !== undefined) validateInt32(keyLength, 'options.keyLength');
  if (ivLength !== undefined) validateInt32(ivLength, 'options.ivLength');
  const info = ciphers.get(`${nameOrNid}`.toLowerCase()) ?? ciphers.values().find(({ nid }) => nid === nameOrNid);
  if (!info || (keyLength ?? info.keyLength) !== info.keyLength) return undefined;
  return ivLength === undefined || fitsIv(info, ivLength) ? { ...info } : undefined;
}

const getCiphers = () =>
  [...ciphers.keys()].map((name) => name.replace(/(?<=^id-.*)[cg]cm/, (mode) => mode.toUpperCase())).sort();

module.exports = { fitsIv, getCipherInfo, getCiphers };
