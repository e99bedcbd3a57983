const { Buffer } = require('buffer');
const { kClone } = require('internal/clone');
const { codedError, invalidArgType, invalidArgValue, invalidThis, missingArgs } = require('internal/errors');
const { defineInterface, inspectAs, isObject, kInspect } = require('internal/events/interface');
const { isAnyArrayBuffer } = require('util/types');

// A blob's content is a list of chunks that never change, so joining and slicing copy nothing.
let isBlob;
let contentOf;

function cleanType(type) {
  const text = `${type}`;
  return /[^ -~]/.test(text) ? '' : text.toLowerCase();
}

function chunksOf(part, endings) {
  if (isBlob(part)) return contentOf(part).chunks;
  if (isAnyArrayBuffer(part)) return [new Uint8Array(part).slice()];
  if (ArrayBuffer.isView(part)) return [new Uint8Array(part.buffer, part.byteOffset, part.byteLength).slice()];
  return [Buffer.from(endings === 'native' ? part.replaceAll('\r\n', '\n') : part)];
}

function toParts(sources) {
  if (!isObject(sources) || typeof sources[Symbol.iterator] !== 'function') {
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'Value can not be converted to sequence.');
  }
  return Array.from(sources, (part) =>
    isBlob(part) || isAnyArrayBuffer(part) || ArrayBuffer.isView(part) ? part : `${part}`,
  );
}

function bytesOf(blob) {
  const { chunks, size } = contentOf(blob);
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

function position(value, size) {
  const number = Number.isFinite(+value) ? Math.trunc(value) : 0;
  return number < 0 ? Math.max(size + number, 0) : Math.min(number, size);
}

class Blob {
  #content;

  static {
    isBlob = (value) => isObject(value) && #content in value;
    contentOf = (blob) => {
      if (!isBlob(blob)) throw invalidThis('Blob');
      return blob.#content;
    };
  }

  constructor(sources = [], options = undefined) {
    const parts = toParts(sources);
    if (options != null && !isObject(options)) throw invalidArgType('options', 'a dictionary', options);
    const { endings: given = 'transparent', type = '' } = options ?? {};
    const endings = `${given}`;
    if (endings !== 'transparent' && endings !== 'native') throw invalidArgValue('options.endings', endings);
    const chunks = parts.flatMap((part) => chunksOf(part, endings)).filter((chunk) => chunk.length > 0);
    this.#content = { chunks, size: chunks.reduce((sum, chunk) => sum + chunk.length, 0), type: cleanType(type) };
  }

  get type() {
    return contentOf(this).type;
  }

  get size() {
    return contentOf(this).size;
  }

  slice(start = 0, end = undefined, type = '') {
    const { chunks, size } = contentOf(this);
    let [from, to] = [position(start, size), end === undefined ? size : position(end, size)];
    const slice = new Blob([], { type });
    slice.#content.size = Math.max(to - from, 0);
    for (const chunk of chunks) {
      const part = chunk.subarray(Math.max(from, 0), Math.max(to, 0));
      if (part.length > 0) slice.#content.chunks.push(part);
      from -= chunk.length;
      to -= chunk.length;
    }
    return slice;
  }

  async arrayBuffer() {
    return bytesOf(this).buffer;
  }

  async text() {
    return new (require('util').TextDecoder)().decode(bytesOf(this));
  }

  async bytes() {
    return bytesOf(this);
  }

  stream() {
    const chunks = contentOf(this).chunks.values();
    return new (require('stream/web').ReadableStream)({
      type: 'bytes',
      pull(controller) {
        const { value, done } = chunks.next();
        if (!done) return controller.enqueue(new Uint8Array(value));
        controller.close();
        return controller.byobRequest?.respond(0);
      },
    });
  }

  [kClone]() {
    if (!isBlob(this)) return undefined;
    return ['internal/blob/blob', { bytes: bytesOf(this), type: this.type }];
  }

  [kInspect](depth, options) {
    return depth < 0 ? this : inspectAs('Blob', { size: this.size, type: this.type }, depth, options);
  }
}

class File extends Blob {
  #details;

  constructor(fileBits, fileName, options = {}) {
    if (arguments.length < 2) throw missingArgs('fileBits', 'fileName');
    super(fileBits, options);
    const { lastModified = Date.now() } = options ?? {};
    this.#details = { name: `${fileName}`.toWellFormed(), lastModified: +lastModified || 0 };
  }

  static #detailsOf(file) {
    if (!isObject(file) || !(#details in file)) throw invalidThis('File');
    return file.#details;
  }

  get name() {
    return File.#detailsOf(this).name;
  }

  get lastModified() {
    return File.#detailsOf(this).lastModified;
  }

  [kClone]() {
    if (!(#details in this)) return undefined;
    const [id, data] = super[kClone]();
    return [id, { ...data, ...this.#details }];
  }

  [kInspect](depth, options) {
    return depth < 0 ? this : inspectAs('File', { size: this.size, type: this.type, ...this.#details }, depth, options);
  }
}

defineInterface(Blob);
defineInterface(File);

const revive = ({ bytes, name, ...options }) =>
  name === undefined ? new Blob([bytes], options) : new File([bytes], name, options);

const resolveObjectURL = (url) => require('./object_urls').resolve(`${url}`);

module.exports = { Blob, File, isBlob, resolveObjectURL, revive };
