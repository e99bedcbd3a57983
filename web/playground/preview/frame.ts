import { bridge } from './bridge.ts';
import { bodyText, type Client, contentType, getRequest, isLocal } from './client.ts';
import { dataUrl, inlineResources } from './inline.ts';
import type { PageRequest, PageResponse, Reply } from './protocol.ts';
import { shieldHtml, shieldPath } from './shield.ts';

/**
 * The origin that a previewed page takes its server to be at. Nothing is ever sent there. It is the playground's own
 * because only then does the browser tell us the whole address when a script sets `location`.
 */
const alias = location.protocol === 'file:' ? 'http://preview.invalid' : location.origin;

/** Shows the pages of the sandbox's servers in a frame that has no origin, no storage and no network. */
export class PreviewFrame {
  readonly element = Object.assign(document.createElement('iframe'), { title: 'Preview' });
  readonly #shield = new Promise<Window>((resolve) => {
    this.element.onload = () => resolve(this.#listen(this.element.contentWindow as Window));
  });
  #page: HTMLIFrameElement | undefined;
  #origin = '';
  #navigations = 0;

  constructor(
    readonly client: Client,
    readonly onNavigate: (url: string) => void,
  ) {
    if (navigator.serviceWorker?.controller) this.element.src = shieldPath;
    else this.element.srcdoc = shieldHtml;
  }

  async navigate(request: PageRequest): Promise<void> {
    const navigation = ++this.#navigations;
    const { url, page } = await this.#load(request);
    const { document: shield } = await this.#shield;
    if (navigation !== this.#navigations) return;
    if (isLocal(new URL(url))) this.#origin = new URL(url).origin;
    const srcdoc = `<!doctype html>${page.documentElement.outerHTML}`;
    this.#page = Object.assign(shield.createElement('iframe'), { title: 'Previewed page', srcdoc });
    this.#page.setAttribute('sandbox', 'allow-scripts allow-forms allow-modals');
    shield.body.replaceChildren(this.#page);
    this.onNavigate(url);
  }

  async #load(request: PageRequest): Promise<{ url: string; page: Document }> {
    try {
      const response = await this.client.send(request);
      return { url: response.url, page: await this.#prepare(response) };
    } catch (error) {
      return { url: request.url, page: textPage(`This page cannot be shown.\n\n${(error as Error).message}`) };
    }
  }

  async #prepare(response: PageResponse): Promise<Document> {
    const { origin, pathname, search } = new URL(response.url);
    const page = toDocument(response);
    const ownBase = page.querySelector('base[href]')?.getAttribute('href') ?? '';
    const base = new URL(ownBase, alias + pathname + search).href;
    await inlineResources(page, base, async (url) => {
      const request = { ...getRequest(unalias(url, origin)), headers: [] };
      const resource = await this.client.send(request).catch(() => undefined);
      return resource?.status === 200 ? resource : undefined;
    });
    page.head.prepend(
      Object.assign(page.createElement('script'), { text: `(${bridge})()` }),
      Object.assign(page.createElement('base'), { href: base }),
    );
    return page;
  }

  #listen(shield: Window): Window {
    shield.addEventListener('message', async ({ source, data, ports: [port] }: MessageEvent<PageRequest>) => {
      if (source !== this.#page?.contentWindow || !URL.canParse(data?.url)) return;
      const request = { ...data, url: unalias(data.url, this.#origin) };
      if (request.kind === 'navigate') return this.navigate(request);
      const reply: Reply = await this.client.send(request).catch((error: Error) => ({ error: error.message }));
      port?.postMessage(reply);
    });
    shield.addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) => {
      if (effectiveDirective === 'frame-src' && URL.canParse(blockedURI)) {
        void this.navigate(getRequest(unalias(blockedURI, this.#origin)));
      }
    });
    return shield;
  }
}

function unalias(address: string, origin: string): string {
  const url = new URL(address);
  return url.origin === alias ? origin + url.pathname + url.search : url.href;
}

function toDocument(response: PageResponse): Document {
  const type = contentType(response);
  const text = bodyText(response);
  if (type.includes('html') || (!type && /^\s*</.test(text))) return new DOMParser().parseFromString(text, 'text/html');
  if (!type.startsWith('image/')) return textPage(text || `${response.status} ${response.statusText}`);
  const page = textPage('');
  page.body.append(Object.assign(page.createElement('img'), { src: dataUrl(response) }));
  return page;
}

function textPage(text: string): Document {
  const page = document.implementation.createHTMLDocument('Preview');
  page.body.append(Object.assign(page.createElement('pre'), { textContent: text, style: 'white-space: pre-wrap' }));
  return page;
}
