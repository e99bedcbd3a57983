import { sandboxFetch } from './exchange.ts';

/** The real class reads the answer from a blob, so its events and response types all work. */
export class SandboxRequest extends XMLHttpRequest {
  request = { method: 'GET', url: '', headers: new Headers() };
  #aborting = new AbortController();

  override open(method: string, url: string | URL): void {
    this.request = { method, url: String(url), headers: new Headers() };
    this.#aborting = new AbortController();
  }

  override abort(): void {
    this.#aborting.abort();
    super.abort();
  }

  override setRequestHeader(name: string, value: string): void {
    this.request.headers.append(name, value);
  }

  override async send(body?: XMLHttpRequestBodyInit | null): Promise<void> {
    const { signal } = this.#aborting;
    const load = async () => {
      const response = await sandboxFetch(this.request.url, { ...this.request, body, signal });
      return { response, url: URL.createObjectURL(await response.blob()) };
    };
    const { response, url } = await load().catch((error: Error) => {
      if (!signal.aborted) console.error(error.message);
      return { response: Response.error(), url: 'blob:' };
    });
    const { status, statusText, headers } = response;
    const headerLines = [...headers].map(([name, value]) => `${name}: ${value}\r\n`).join('');
    Object.defineProperties(this, {
      status: { value: status, configurable: true },
      statusText: { value: statusText, configurable: true },
      getResponseHeader: { value: (name: string) => headers.get(name), configurable: true },
      getAllResponseHeaders: { value: () => headerLines, configurable: true },
    });
    super.open('GET', url);
    super.send();
    URL.revokeObjectURL(url);
    if (signal.aborted) super.abort();
  }
}
