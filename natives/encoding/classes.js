const native = require('internal/encoding/native');
const { invalidArgType, invalidThis } = require('internal/errors');
const { defineInterface, isObject, kInspect } = require('internal/events/interface');
const { validateString } = require('internal/validators');

const inspect = (value, options) => require('internal/util/inspect').inspect(value, options);

function checkOptions(options) {
  if (options != null && !isObject(options)) throw invalidArgType('options', 'Object', options);
}

class TextEncoder {
  #encoding = 'utf-8';

  static #check(encoder) {
    if (!isObject(encoder) || !(#encoding in encoder)) throw invalidThis('TextEncoder');
    return encoder;
  }

  get encoding() {
    return TextEncoder.#check(this).#encoding;
  }

  encode(input = '') {
    TextEncoder.#check(this);
    return native.encode(`${input}`);
  }

  encodeInto(src, dest) {
    TextEncoder.#check(this);
    validateString(src, 'src');
    if (!require('util/types').isUint8Array(dest)) throw invalidArgType('dest', 'Uint8Array', dest);
    return native.encodeInto(src, dest);
  }

  [kInspect](depth, options) {
    const { encoding } = TextEncoder.#check(this);
    return typeof depth === 'number' && depth < 0 ? this : inspect({ encoding }, options);
  }
}

class TextDecoder {
  // { encoding, fatal, ignoreBOM, decode }
  #decoder;

  constructor(encoding = 'utf-8', options = undefined) {
    const label = `${encoding}`;
    checkOptions(options);
    const [fatal, ignoreBOM] = [Boolean(options?.fatal), Boolean(options?.ignoreBOM)];
    this.#decoder = Object.assign(native.openDecoder(label, fatal, ignoreBOM), { fatal, ignoreBOM });
  }

  static #decoderOf(value) {
    if (!isObject(value) || !(#decoder in value)) throw invalidThis('TextDecoder');
    return value.#decoder;
  }

  decode(input = undefined, options = undefined) {
    const decoder = TextDecoder.#decoderOf(this);
    checkOptions(options);
    return decoder.decode(input, options?.stream);
  }

  get encoding() {
    return TextDecoder.#decoderOf(this).encoding;
  }

  get fatal() {
    return TextDecoder.#decoderOf(this).fatal;
  }

  get ignoreBOM() {
    return TextDecoder.#decoderOf(this).ignoreBOM;
  }

  [kInspect](depth, options) {
    const { encoding, fatal, ignoreBOM } = TextDecoder.#decoderOf(this);
    return typeof depth === 'number' && depth < 0
      ? this
      : `TextDecoder ${inspect({ encoding, fatal, ignoreBOM }, options)}`;
  }
}

defineInterface(TextEncoder);
defineInterface(TextDecoder);

module.exports = { TextDecoder, TextEncoder };
