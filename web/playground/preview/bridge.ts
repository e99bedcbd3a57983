import type { PageRequest, Reply } from './protocol.ts';

/**
 * Runs first in every previewed page, and turns its links, forms and requests into messages to the playground.
 * It is sent as source text, so it can use nothing outside itself. It has no more rights than the page.
 */
export function bridge(): void {
  const isInline = (url: string) => /^(data|blob|javascript):/.test(url);

  async function send(kind: PageRequest['kind'], request: Request, ports: MessagePort[] = []): Promise<void> {
    const { url, method } = request;
    const headers = [...request.headers];
    const body = method === 'GET' || method === 'HEAD' ? undefined : await request.arrayBuffer();
    parent.postMessage({ kind, url, method, headers, body } satisfies PageRequest, '*', ports);
  }

  function navigate(url: string | URL, init?: RequestInit): void {
    void send('navigate', new Request(url, { ...init, headers: { accept: 'text/html,*/*;q=0.8' } }));
  }

  const nativeFetch = fetch;
  window.fetch = async (input, init) => {
    const request = new Request(input, init);
    if (isInline(request.url)) return nativeFetch(request);
    request.signal.throwIfAborted();
    const { port1, port2 } = new MessageChannel();
    const reply = await new Promise<Reply>((resolve, reject) => {
      port1.onmessage = ({ data }) => resolve(data);
      request.signal.onabort = () => reject(request.signal.reason);
      send('fetch', request, [port2]).catch(reject);
    });
    if ('error' in reply) throw new TypeError(`Failed to fetch: ${reply.error}`);
    const response = new Response([204, 205, 304].includes(reply.status) ? null : reply.body, reply);
    return Object.defineProperty(response, 'url', { value: reply.url });
  };

  // The real class reads the answer from a blob, so its events and response types all work.
  window.XMLHttpRequest = class extends XMLHttpRequest {
    request = { method: 'GET', url: '', headers: new Headers() };

    override open(method: string, url: string | URL): void {
      this.request = { method, url: String(url), headers: new Headers() };
    }

    override setRequestHeader(name: string, value: string): void {
      this.request.headers.append(name, value);
    }

    override async send(body?: XMLHttpRequestBodyInit | null): Promise<void> {
      const response = await fetch(this.request.url, { ...this.request, body }).catch(() => Response.error());
      const { status, statusText, headers } = response;
      const headerLines = [...headers].map(([name, value]) => `${name}: ${value}\r\n`).join('');
      Object.defineProperties(this, {
        status: { value: status, configurable: true },
        statusText: { value: statusText, configurable: true },
        getResponseHeader: { value: (name: string) => headers.get(name), configurable: true },
        getAllResponseHeaders: { value: () => headerLines, configurable: true },
      });
      super.open('GET', response.type === 'error' ? 'blob:' : URL.createObjectURL(await response.blob()));
      super.send();
    }
  };

  function submit(form: HTMLFormElement, submitter: HTMLElement | null = null): void {
    const option = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? '';
    const url = new URL(option('action'), document.baseURI);
    const data = new FormData(form, submitter);
    const fields = new URLSearchParams(
      [...data].map(([key, value]) => [key, value instanceof File ? value.name : value]),
    );
    if (option('method').toLowerCase() === 'post') {
      navigate(url, { method: 'POST', body: option('enctype') === 'multipart/form-data' ? data : fields });
    } else {
      url.search = String(fields);
      navigate(url);
    }
  }

  HTMLFormElement.prototype.submit = function () {
    submit(this);
  };

  addEventListener('submit', (event) => {
    const form = event.target as HTMLFormElement;
    if (event.defaultPrevented || form.getAttribute('method') === 'dialog') return;
    event.preventDefault();
    submit(form, event.submitter);
  });

  addEventListener('click', (event) => {
    const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
    if (event.defaultPrevented || !link?.href || isInline(link.href)) return;
    event.preventDefault();
    if (link.getAttribute('href')?.startsWith('#')) location.hash = link.hash;
    else navigate(link.href);
  });

  // An image that a script adds is refused by the frame's policy, and gets a second try through the sandbox.
  const retryImage = async ({ target: image }: Event) => {
    if (!(image instanceof HTMLImageElement) || isInline(image.src)) return;
    const response = await fetch(image.src);
    if (response.ok) image.src = URL.createObjectURL(await response.blob());
  };
  addEventListener('error', retryImage, true);
}
