import type { Sandbox } from '../../runtime/types.ts';
import { CookieJar } from './cookies.ts';
import type { Head, PageRequest, PageResponse } from './protocol.ts';
import { upgrade } from './upgrade.ts';

const mostRedirects = 20;
const loopback = new Set(['localhost', '127.0.0.1', '0.0.0.0', '[::1]']);

export const getRequest = (url: string): PageRequest => ({
  url,
  method: 'GET',
  headers: [['accept', 'text/html,*/*;q=0.8']],
});

export const contentType = ({ headers }: Head) => new Headers(headers).get('content-type') ?? '';

export const isLocal = ({ protocol, hostname }: URL) => protocol === 'http:' && loopback.has(hostname);

/** Talks to the sandbox's servers as a browser would: it follows redirects, keeps cookies and undoes compression. */
export class Client {
  readonly jar = new CookieJar();

  constructor(readonly sandbox: () => Promise<Sandbox>) {}

  async send(request: PageRequest, signal: AbortSignal, redirects = 0): Promise<PageResponse> {
    const { url, ...init } = this.#prepare(request);
    const response = await (await this.sandbox()).fetch(url, { ...init, signal });
    const { status, statusText, headers } = response;
    for (const line of headers.getSetCookie()) this.jar.keep(line, url);
    const location = headers.get('location');
    if (!location || ![301, 302, 303, 307, 308].includes(status)) {
      const visible = [...headers].filter(([name]) => name !== 'set-cookie');
      return { url, status, statusText, headers: visible, body: decoded(response) };
    }
    await response.body?.cancel();
    if (redirects === mostRedirects) throw new Error('The server redirected too many times.');
    return this.send(redirected(request, status, new URL(location, url).href), signal, redirects + 1);
  }

  async upgrade(request: PageRequest, signal: AbortSignal): Promise<PageResponse> {
    const response = await upgrade(await this.sandbox(), this.#prepare(request), signal);
    return { ...response, headers: response.headers.filter(([name]) => name !== 'set-cookie') };
  }

  #prepare({ url: address, method, headers: own, body }: PageRequest): PageRequest {
    const url = new URL(address);
    if (!isLocal(url)) throw new Error(`The preview reaches only servers in the sandbox, not ${url.href}`);
    const headers = new Headers(own);
    const cookies = this.jar.header(url.href);
    if (cookies) headers.set('cookie', cookies);
    headers.set('user-agent', navigator.userAgent);
    return { url: url.href, method, headers: [...headers], body };
  }
}

function redirected(request: PageRequest, status: number, url: string): PageRequest {
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  if (!becomesGet) return { ...request, url };
  return { url, method: 'GET', headers: request.headers.filter(([name]) => !name.startsWith('content-')) };
}

function decoded({ headers, body }: Response): PageResponse['body'] {
  const encoding = headers.get('content-encoding');
  if (!body) return new Blob().stream();
  return encoding === 'gzip' || encoding === 'deflate' ? body.pipeThrough(new DecompressionStream(encoding)) : body;
}
