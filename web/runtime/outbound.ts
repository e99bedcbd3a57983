import { codedError, messageOf } from './errors.ts';
import type { HttpCall, HttpRequest, HttpResponse, Settings } from './protocol.ts';

interface Transfer {
  controller: AbortController;
  reader?: ReadableStreamDefaultReader<Uint8Array>;
}

export interface Answer {
  value?: HttpResponse;
  payload?: Uint8Array;
}

/** The browser has already undone the encoding that these describe. */
const spentHeaders = ['content-encoding', 'content-length', 'transfer-encoding'];

/** Makes a sandbox's requests to the outside. This is the only way out of it. */
export class Outbound {
  readonly #settings: Settings;
  readonly #transfers = new Map<number, Transfer>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async serve(id: number, call: HttpCall, payload: Uint8Array): Promise<Answer> {
    const body = call.op === 'fetch' ? id : call.body;
    try {
      if (call.op === 'fetch') return { value: await this.#fetch(id, call.request, payload, call.forNpm) };
      const piece = call.op === 'read' ? await this.#read(body) : undefined;
      if (!piece) this.#cancel(body);
      return { payload: piece };
    } catch (error) {
      this.#cancel(body);
      throw error;
    }
  }

  cancelAll(): void {
    for (const id of this.#transfers.keys()) this.#cancel(id);
  }

  async #fetch(id: number, request: HttpRequest, payload: Uint8Array, forNpm = false): Promise<HttpResponse> {
    // The origin is judged here, by the parser that the request itself will use.
    const url = new URL(request.url);
    const allowed = forNpm ? this.#settings.registry !== '' : this.#settings.network.includes(url.origin);
    if (!allowed) throw codedError('ENETUNREACH', `${url.origin} is not among the sandbox's allowed origins`);
    const transfer: Transfer = { controller: new AbortController() };
    this.#transfers.set(id, transfer);
    const response = await fetch(url, {
      method: request.method,
      headers: request.headers,
      body: payload.length > 0 ? payload.slice() : null,
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      // A browser does not say where a redirect leads until it has gone there.
      redirect: forNpm ? 'follow' : 'error',
      signal: transfer.controller.signal,
    }).catch((error) => {
      const causes = 'it is unreachable, redirects, or does not allow this page (CORS)';
      throw codedError('ECONNREFUSED', `${url.origin} did not answer (${messageOf(error)}): ${causes}`);
    });
    transfer.reader = response.body?.getReader();
    const headers = [...response.headers].filter(([name]) => !spentHeaders.includes(name));
    return { status: response.status, statusText: response.statusText, headers };
  }

  async #read(id: number): Promise<Uint8Array | undefined> {
    const piece = (await this.#transfers.get(id)?.reader?.read())?.value;
    return piece?.length === 0 ? this.#read(id) : piece;
  }

  #cancel(id: number): void {
    this.#transfers.get(id)?.controller.abort();
    this.#transfers.delete(id);
  }
}
