const { Buffer } = require('buffer');
const { StringDecoder } = require('string_decoder');
const { codedError, unsupported } = require('internal/errors');
const { validateString } = require('internal/validators');
const { authenticate, crypt, equal, newCipher } = require('./binding');
const { fitsIv, getCipherInfo } = require('./cipher_list');
const { inheritTransformLazily, nativeError, toBytes, toData } = require('./common');
const { toKeyBytes } = require('./keys');

const TAG_LENGTHS = { ccm: [4, 6, 8, 10, 12, 14, 16], gcm: [4, 8, 12, 13, 14, 15, 16] };
const FULL_TAG = 16;
const kState = Symbol('state');

function opensslError(number, reason) {
  const code = `ERR_OSSL_${reason.toUpperCase().replaceAll(' ', '_')}`;
  return Object.assign(new Error(`error:${number}:Provider routines::${reason}`), {
    library: 'Provider routines',
    reason,
    code,
  });
}

const invalidState = (operation) =>
  codedError(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state${operation ? ` for operation ${operation}` : ''}`);
const invalidTag = (length) =>
  nativeError(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', `Invalid authentication tag length: ${length}`);

const cannotAdd = () => new Error('Trying to add data in unsupported state');
const checkCcmLength = ({ iv }, length) => {
  if (length >= 2 ** (8 * (15 - iv.length)))
    throw nativeError(RangeError, 'ERR_CRYPTO_INVALID_MESSAGELEN', 'Invalid message length');
};

/** The update of each mode that is no stream. */
const WHOLE_MESSAGE = {
  wrap(state, input) {
    const output = input.length === 0 ? input : require('./whole_message').wrap(state, input);
    if (!output) throw cannotAdd();
    return output;
  },

  ccm(state, input) {
    checkCcmLength(state, input.length);
    if (state.ownTag || (state.plaintextLength ?? input.length) !== input.length) throw cannotAdd();
    const { output, tag } = require('./whole_message').ccm(state, input);
    state.ownTag = tag;
    return !state.decrypts || (state.tag && equal(state.tag, tag)) ? output : Buffer.alloc(0);
  },
};

function start(cipher, decrypts, algorithm, key, iv, options) {
  validateString(algorithm, 'cipher');
  const keyBytes = toKeyBytes(key, 'key', options?.encoding);
  const ivBytes = iv === null ? Buffer.alloc(0) : toBytes(iv, 'iv');
  const info = getCipherInfo(algorithm);
  if (!info && /^(aes-(128|192|256)-(ocb|xts|cfb\d)|aria|camellia|chacha20|des|id-aes|sm4)/i.test(algorithm)) {
    throw unsupported(`The cipher ${algorithm}`, 'crypto.getCiphers() lists those that are');
  }
  if (!info) throw nativeError(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
  if (!fitsIv(info, ivBytes.length)) {
    throw nativeError(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
  }
  if (keyBytes.length !== info.keyLength)
    throw nativeError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  const tagLength = options?.authTagLength;
  if (info.mode === 'ccm' && tagLength === undefined) {
    throw nativeError(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', `authTagLength required for ${algorithm}`);
  }
  if (tagLength !== undefined && TAG_LENGTHS[info.mode]?.includes(tagLength) === false) throw invalidTag(tagLength);

  cipher._options = options;
  cipher[kState] = {
    ...info,
    ...(info.mode in WHOLE_MESSAGE
      ? { key: Buffer.from(keyBytes), iv: Buffer.from(ivBytes) }
      : { handle: newCipher(info.mode, keyBytes, ivBytes, decrypts) }),
    decrypts,
    tagLength,
    pads: true,
    held: Buffer.alloc(0),
    additional: [],
    isOver: false,
  };
}

function decode(state, bytes, encoding, isLast) {
  if (!encoding || encoding === 'buffer') return bytes;
  const decoder = new StringDecoder(encoding);
  state.decoder ??= decoder;
  if (decoder.encoding !== state.decoder.encoding)
    throw codedError(Error, 'ERR_INTERNAL_ASSERTION', 'Cannot change encoding');
  return isLast ? state.decoder.end(bytes) : state.decoder.write(bytes);
}

/** Transforms the bytes that were held back, adding or removing the padding of PKCS #7. */
function finishBlocks({ handle, held, decrypts, pads, blockSize }) {
  if (held.length !== (decrypts && pads ? blockSize : 0) && (decrypts || !pads))
    throw opensslError('1C80006B', 'wrong final block length');
  if (!pads) return held;
  if (!decrypts)
    return crypt(handle, Buffer.concat([held, Buffer.alloc(blockSize - held.length, blockSize - held.length)]));
  const block = crypt(handle, held);
  const padding = block[blockSize - 1];
  if (padding === 0 || padding > blockSize || block.subarray(-padding).some((byte) => byte !== padding)) {
    throw opensslError('1C800064', 'bad decrypt');
  }
  return block.subarray(0, blockSize - padding);
}

function finishAuthenticated(state) {
  if (state.mode === 'ccm' && !state.ownTag) WHOLE_MESSAGE.ccm(state, Buffer.alloc(0));
  const tag = state.ownTag ?? authenticate(state.handle, Buffer.concat(state.additional));
  if (!state.decrypts) state.tag = tag.subarray(0, state.tagLength);
  else if (!state.tag || !equal(state.tag, tag.subarray(0, state.tag.length))) {
    throw new Error('Unsupported state or unable to authenticate data');
  }
}

const shared = {
  update(data, inputEncoding, outputEncoding) {
    const state = this[kState];
    const bytes = toBytes(toData(data, inputEncoding), 'data');
    if (state.isOver || bytes.length + state.blockSize >= 2 ** 31) throw cannotAdd();
    const input = Buffer.concat([state.held, bytes]);
    if (!state.handle) return decode(state, WHOLE_MESSAGE[state.mode](state, input), outputEncoding, false);
    // A decipher cannot know that a whole block is not the padded one until more comes.
    const mayBeLast = state.blockSize > 1 && state.decrypts && state.pads && input.length > 0;
    const end = input.length - (input.length % state.blockSize || (mayBeLast ? state.blockSize : 0));
    state.held = input.subarray(end);
    return decode(state, crypt(state.handle, input.subarray(0, end)), outputEncoding, false);
  },

  final(outputEncoding) {
    const state = this[kState];
    if (state.isOver) throw invalidState();
    state.isOver = true;
    if (state.mode in TAG_LENGTHS) finishAuthenticated(state);
    return decode(
      state,
      state.handle && state.blockSize > 1 ? finishBlocks(state) : Buffer.alloc(0),
      outputEncoding,
      true,
    );
  },

  setAutoPadding(pads = true) {
    if (this[kState].isOver) throw invalidState('setAutoPadding');
    this[kState].pads = Boolean(pads);
    return this;
  },

  setAAD(data, options) {
    const state = this[kState];
    if (state.isOver || state.ownTag || !(state.mode in TAG_LENGTHS)) throw invalidState('setAAD');
    if (state.mode === 'ccm') {
      state.plaintextLength = options?.plaintextLength;
      if (state.plaintextLength === undefined)
        throw nativeError(TypeError, 'ERR_MISSING_ARGS', 'options.plaintextLength required for CCM mode with AAD');
      checkCcmLength(state, state.plaintextLength);
    }
    state.additional.push(Buffer.from(toBytes(data, 'aadbuf', options?.encoding)));
    return this;
  },

  _transform(chunk, encoding, callback) {
    callback(null, this.update(chunk, encoding));
  },

  _flush(callback) {
    try {
      this.push(this.final());
    } catch (error) {
      return callback(error);
    }
    callback();
  },
};

function Cipheriv(...args) {
  if (!new.target) return new Cipheriv(...args);
  start(this, false, ...args);
}

function Decipheriv(...args) {
  if (!new.target) return new Decipheriv(...args);
  start(this, true, ...args);
}

Object.assign(Cipheriv.prototype, shared, {
  getAuthTag() {
    if (!this[kState].tag) throw invalidState('getAuthTag');
    return Buffer.from(this[kState].tag);
  },
});

Object.assign(Decipheriv.prototype, shared, {
  setAuthTag(given, encoding) {
    const state = this[kState];
    const tag = Buffer.from(toBytes(given, 'buffer', encoding));
    if (state.isOver || state.tag || !(state.mode in TAG_LENGTHS)) throw invalidState('setAuthTag');
    if (!TAG_LENGTHS[state.mode].includes(tag.length) || tag.length !== (state.tagLength ?? tag.length))
      throw invalidTag(tag.length);
    if (tag.length < FULL_TAG && state.tagLength === undefined) {
      const message =
        'Using AES-GCM authentication tags of less than 128 bits without specifying the authTagLength option when initializing decryption is deprecated.';
      process.emitWarning(message, 'DeprecationWarning', 'DEP0182');
    }
    state.tag = tag;
    return this;
  },
});

inheritTransformLazily(Cipheriv);
inheritTransformLazily(Decipheriv);

module.exports = {
  Cipheriv,
  Decipheriv,
  createCipheriv: (...args) => new Cipheriv(...args),
  createDecipheriv: (...args) => new Decipheriv(...args),
};
