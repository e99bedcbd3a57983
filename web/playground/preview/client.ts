import type { Sandbox } from '../../runtime/types.ts';
import type { PageRequest, PageResponse } from './protocol.ts';

const mostRedirects = 20;
const loopback = new Set(['localhost', '127.0.0.1', '0.0.0.0', '[::1]']);

export const getRequest = (url: string): PageRequest => ({
  kind: 'navigate',
  url,
  method: 'GET',
  headers: [['accept', 'text/html,*/*;q=0.8']],
});

export const contentType = ({ headers }: PageResponse) => new Headers(headers).get('content-type') ?? '';

export const bodyText = ({ body }: PageResponse) => new TextDecoder().decode(body);

export const isLocal = ({ protocol, hostname }: URL) => protocol === 'http:' && loopback.has(hostname);

/** Talks to the sandbox's servers as a browser would: it follows redirects and keeps cookies. */
export class Client {
  readonly #cookies = new Map<string, { value: string; path: string; expires: number }>();

  constructor(readonly fetch: Sandbox['fetch']) {}

  async send(request: PageRequest, redirects = 0): Promise<PageResponse> {
    const url = new URL(request.url);
    if (!isLocal(url)) throw new Error(`The preview reaches only servers in the sandbox, not ${url.href}`);
    const headers = [...request.headers, ...this.#cookieHeader(url)];
    const response = await this.fetch(url, { method: request.method, headers, body: request.body });
    for (const line of response.headers.getSetCookie()) this.#keepCookie(line);
    const { status, statusText } = response;
    const body = await response.arrayBuffer();
    const location = response.headers.get('location');
    if (!location || ![301, 302, 303, 307, 308].includes(status)) {
      const visible = [...response.headers].filter(([name]) => name !== 'set-cookie');
      return { url: url.href, status, statusText, headers: visible, body };
    }
    if (redirects === mostRedirects) throw new Error('The server redirected too many times.');
    const target = new URL(location, url).href;
    return this.send(status >= 307 ? { ...request, url: target } : getRequest(target), redirects + 1);
  }

  #cookieHeader({ pathname }: URL): [string, string][] {
    const sent = [...this.#cookies].filter(
      ([, { path, expires }]) => pathname.startsWith(path) && expires > Date.now(),
    );
    return sent.length > 0 ? [['cookie', sent.map(([name, { value }]) => `${name}=${value}`).join('; ')]] : [];
  }

  #keepCookie(line: string): void {
    const [, name = '', value = ''] = /^([^=;]*)=([^;]*)/.exec(line) ?? [];
    const attribute = (key: string) => new RegExp(`;\\s*${key}=([^;]*)`, 'i').exec(line)?.[1];
    const [maxAge, date] = [attribute('max-age'), attribute('expires')];
    const fixedExpiry = date ? Date.parse(date) : Number.POSITIVE_INFINITY;
    const expires = maxAge ? Date.now() + Number(maxAge) * 1000 : fixedExpiry;
    this.#cookies.set(name.trim(), { value, path: attribute('path') ?? '/', expires });
  }
}
