const { TextDecoder, TextEncoder } = require('util');
const { defineFace } = require('./shared');
const { TransformStream } = require('./transform');

function enqueueUnlessEmpty(controller, chunk) {
  if (chunk.length > 0) controller.enqueue(chunk);
}

class TextEncoderStream {
  #encoder = new TextEncoder();
  // The first half of a surrogate pair waits for the next chunk.
  #held = '';
  #transform = new TransformStream({
    transform: (chunk, controller) => {
      const text = `${this.#held}${chunk}`;
      const last = text.charCodeAt(text.length - 1);
      const end = last >= 0xd800 && last <= 0xdbff ? text.length - 1 : text.length;
      this.#held = text.slice(end);
      enqueueUnlessEmpty(controller, this.#encoder.encode(text.slice(0, end)));
    },
    flush: (controller) => enqueueUnlessEmpty(controller, this.#encoder.encode(this.#held)),
  });

  get encoding() {
    return this.#encoder.encoding;
  }

  get readable() {
    return this.#transform.readable;
  }

  get writable() {
    return this.#transform.writable;
  }
}

defineFace(TextEncoderStream, ({ encoding, readable, writable }) => ({ encoding, readable, writable }));

class TextDecoderStream {
  #decoder;
  #transform;

  constructor(encoding = 'utf-8', options = {}) {
    const decoder = new TextDecoder(encoding, options);
    this.#decoder = decoder;
    this.#transform = new TransformStream({
      // decode() would take a missing chunk for an empty one.
      transform: (chunk, controller) => enqueueUnlessEmpty(controller, decoder.decode(chunk ?? null, { stream: true })),
      flush: (controller) => enqueueUnlessEmpty(controller, decoder.decode()),
    });
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get fatal() {
    return this.#decoder.fatal;
  }

  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }

  get readable() {
    return this.#transform.readable;
  }

  get writable() {
    return this.#transform.writable;
  }
}

defineFace(TextDecoderStream, ({ encoding, fatal, ignoreBOM, readable, writable }) => ({
  encoding,
  fatal,
  ignoreBOM,
  readable,
  writable,
}));

module.exports = { TextEncoderStream, TextDecoderStream };
