const buffer = require('buffer');

const { Buffer } = buffer;
const tagOf = (value) => value[Symbol.toStringTag];

/** The content of a request or a response. It becomes a ReadableStream only if the program asks for one. */
class Body {
  #stream;
  #isTaken = false;

  /** source is a Buffer or a Blob, which can be sent again, or else an async iterable of bytes. */
  constructor(source) {
    this.source = source;
    this.length = source instanceof Buffer ? source.length : source.size;
    if (tagOf(source) === 'ReadableStream') this.#stream = source;
  }

  /** Returns the body for what a program passes as one, and the Content-Type that goes with it. */
  static from(init) {
    if (ArrayBuffer.isView(init))
      return [new Body(Buffer.from(new Uint8Array(init.buffer, init.byteOffset, init.byteLength)))];
    if (init instanceof ArrayBuffer) return [new Body(Buffer.from(init.slice()))];
    if (tagOf(init) === 'URLSearchParams')
      return [new Body(Buffer.from(`${init}`)), 'application/x-www-form-urlencoded;charset=UTF-8'];
    if (tagOf(init) === 'FormData') return Body.from(require('./form_data').encodeMultipart(init));
    if (tagOf(init) === 'Blob' || tagOf(init) === 'File') return [new Body(init), init.type];
    if (!init[Symbol.asyncIterator]) return [new Body(Buffer.from(`${init}`)), 'text/plain;charset=UTF-8'];
    const body = new Body(init);
    if (!body.isUsable) throw new TypeError('Response body object should not be disturbed or locked');
    return [body];
  }

  get stream() {
    this.#stream ??= this.#isTaken ? spentStream() : byteStreamOf(this.replay());
    return this.#stream;
  }

  get isUsed() {
    return this.#isTaken || (this.#stream !== undefined && require('stream').isDisturbed(this.#stream));
  }

  get isUsable() {
    return !this.isUsed && !this.#stream?.locked;
  }

  /** Returns the chunks, as something that `for await` takes, and marks the body as used. */
  take() {
    this.#isTaken = true;
    return this.#stream ?? this.replay();
  }

  replay() {
    if (this.length === undefined) return this.source;
    return this.source instanceof Buffer ? [this.source] : this.source.stream();
  }

  clone() {
    if (this.length !== undefined) return new Body(this.source);
    const [kept, given] = this.stream.tee();
    this.#stream = kept;
    return new Body(given);
  }

  /** Returns a body with the content of this one, which then counts as used. */
  move() {
    const chunks = this.take();
    return new Body(this.length === undefined ? chunks : this.source);
  }
}

async function* asUint8Arrays(chunks) {
  for await (const chunk of chunks) {
    if (chunk.length > 0) yield new Uint8Array(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
  }
}

function byteStreamOf(chunks) {
  const iterator = asUint8Arrays(chunks);
  return new (require('stream/web').ReadableStream)({
    type: 'bytes',
    async pull(controller) {
      const { done, value } = await iterator.next();
      if (!done) return controller.enqueue(value);
      controller.close();
      controller.byobRequest?.respond(0);
    },
    // Not awaited: it queues behind a read that may never end.
    cancel: () => void iterator.return(),
  });
}

/** What is left of a body that was read without a stream. */
function spentStream() {
  const stream = new (require('stream/web').ReadableStream)({
    type: 'bytes',
    start: (controller) => controller.close(),
  });
  stream.getReader();
  return stream;
}

async function readAll(body) {
  if (body && !body.isUsable) throw new TypeError('Body is unusable: Body has already been read');
  const chunks = [];
  for await (const chunk of body?.take() ?? []) chunks.push(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
  if (chunks.some((chunk) => !(chunk instanceof Uint8Array))) throw new TypeError('Received non-Uint8Array chunk');
  return Buffer.concat(chunks);
}

const toText = (bytes) => bytes.toString().replace(/^\ufeff/, '');

const conversions = {
  arrayBuffer: (bytes) => new Uint8Array(bytes).buffer,
  blob: (bytes, type) => new buffer.Blob([bytes], { type: type?.replace(/;\s+/g, ';') ?? '' }),
  bytes: (bytes) => new Uint8Array(bytes),
  formData: (bytes, type) => require('./form_data').decodeForm(bytes, type),
  json: (bytes) => JSON.parse(toText(bytes)),
  text: toText,
};

/** The fields of each Request and Response. Both have `body` and `headers`. */
const stateOf = new WeakMap();

/** Gives Request or Response a getter for each of the named fields, and the members that read its body. */
function defineMessage(Class, fields) {
  const getters = { body: (state) => state.body?.stream ?? null, bodyUsed: (state) => state.body?.isUsed ?? false };
  for (const name of [...fields, ...Object.keys(getters)]) {
    Object.defineProperty(Class.prototype, name, {
      configurable: true,
      get() {
        return Object.hasOwn(getters, name) ? getters[name](stateOf.get(this)) : stateOf.get(this)[name];
      },
    });
  }
  for (const [name, convert] of Object.entries(conversions)) {
    Class.prototype[name] = async function () {
      const { body, headers } = stateOf.get(this);
      return convert(await readAll(body), headers.get('content-type'));
    };
  }
  require('internal/events/interface').defineInterface(Class);
}

/** Gives a message's state the body that a program passed, and its Content-Type unless it has one. */
function setBody(state, init) {
  const [body, type] = Body.from(init);
  state.body = body;
  if (type && !state.headers.has('content-type')) state.headers.set('content-type', type);
}

module.exports = { Body, defineMessage, setBody, stateOf };
