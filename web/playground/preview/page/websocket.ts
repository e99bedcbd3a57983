import { concat, toBytes, toText } from '../../../runtime/protocol.ts';
import { mended } from './address.ts';
import { exchange } from './exchange.ts';
import { encodeMessage, opcodes, readMessages } from './frames.ts';
import { state } from './state.ts';

const states = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const noStatus = 1005;
const abnormal = 1006;

function httpUrlOf(address: string): URL {
  const url = URL.parse(mended(address), state.url);
  if (!url || !/^(ws|http)s?:$/.test(url.protocol)) {
    throw new DOMException(`The URL '${address}' is invalid.`, 'SyntaxError');
  }
  return new URL(url.href.replace(/^ws/, 'http'));
}

/** The browser's WebSocket, for the servers in the sandbox. */
export class SandboxSocket extends EventTarget {
  readonly url: string;
  readonly extensions = '';
  readonly bufferedAmount = 0;
  protocol = '';
  readyState = states.CONNECTING;
  binaryType: BinaryType = 'blob';
  readonly #ending = new AbortController();
  #write: (bytes: Uint8Array) => void = () => {};
  /** A blob takes a while to read, and what is sent after it waits. */
  #sending = Promise.resolve();

  constructor(address: string | URL, protocols: string | string[] = []) {
    super();
    const url = httpUrlOf(String(address));
    this.url = url.href.replace(/^http/, 'ws');
    for (const type of ['open', 'message', 'error', 'close']) {
      const handler: string = `on${type}`;
      Reflect.set(this, handler, null);
      this.addEventListener(type, (event) => (Reflect.get(this, handler) as EventListener | null)?.call(this, event));
    }
    this.#run(url, [protocols].flat()).then(
      (closing) => this.#end({ ...closing, wasClean: true }),
      (error: Error) => {
        console.error(`WebSocket connection to '${this.url}' failed: ${error.message}`);
        this.#end({ code: abnormal });
      },
    );
  }

  send(data: string | Blob | BufferSource): void {
    if (this.readyState === states.CONNECTING)
      throw new DOMException('Still in CONNECTING state.', 'InvalidStateError');
    if (this.readyState !== states.OPEN) return;
    const isBinary = data instanceof Blob || data instanceof ArrayBuffer || ArrayBuffer.isView(data);
    if (isBinary) this.#send(opcodes.binary, new Blob([data]));
    else this.#send(opcodes.text, toBytes(String(data)));
  }

  close(code?: number, reason = ''): void {
    if (this.readyState >= states.CLOSING) return;
    if (this.readyState === states.CONNECTING) this.#ending.abort(new Error('It was closed before it had opened.'));
    const status = code ?? (reason ? 1000 : undefined);
    this.#send(opcodes.close, concat(status ? [Uint8Array.of(status >> 8, status), toBytes(reason)] : []));
    this.readyState = states.CLOSING;
  }

  #send(opcode: number, data: Blob | Uint8Array): void {
    this.#sending = this.#sending.then(async () => {
      const payload = new Uint8Array(data instanceof Blob ? await data.arrayBuffer() : data.slice());
      this.#write(encodeMessage({ opcode, payload }));
    });
  }

  async #run(url: URL, protocols: string[]): Promise<CloseEventInit> {
    const headers = Object.entries({
      connection: 'Upgrade',
      upgrade: 'websocket',
      origin: new URL(state.url).origin,
      'sec-websocket-version': '13',
      'sec-websocket-key': btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(16)))),
      ...(protocols.length > 0 && { 'sec-websocket-protocol': protocols.join(', ') }),
    });
    const response = await exchange('upgrade', { url: url.href, method: 'GET', headers }, this.#ending.signal);
    if (response.status !== 101) throw new Error(`The server answered ${response.status}, and did not upgrade.`);
    this.#write = response.write;
    this.protocol = new Headers(response.headers).get('sec-websocket-protocol') ?? '';
    this.readyState = states.OPEN;
    this.dispatchEvent(new Event('open'));
    for await (const { opcode, payload } of readMessages(response.body)) {
      if (opcode === opcodes.close) return this.#answerClose(payload);
      if (opcode === opcodes.ping) this.#send(opcodes.pong, payload);
      if (opcode >= opcodes.close || this.readyState !== states.OPEN) continue;
      const binary = () => (this.binaryType === 'blob' ? new Blob([payload]) : payload.buffer);
      const data = opcode === opcodes.text ? toText(payload) : binary();
      this.dispatchEvent(new MessageEvent('message', { data, origin: new URL(this.url).origin }));
    }
    return {};
  }

  async #answerClose(payload: Uint8Array<ArrayBuffer>): Promise<CloseEventInit> {
    const code = payload.length < 2 ? undefined : new DataView(payload.buffer).getUint16(0);
    const reason = toText(payload.subarray(2));
    this.close(code, reason);
    await this.#sending;
    return { code: code ?? noStatus, reason };
  }

  #end(closing: CloseEventInit): void {
    this.readyState = states.CLOSED;
    this.#ending.abort();
    if (!closing.wasClean) this.dispatchEvent(new Event('error'));
    this.dispatchEvent(new CloseEvent('close', closing));
  }
}

Object.assign(SandboxSocket, states);
Object.assign(SandboxSocket.prototype, states);
