import { type Client, contentType, getRequest, isLocal } from './client.ts';
import { dataUrl, inlineResources, readWhole } from './inline.ts';
import type {
  FromServer,
  PageMessage,
  PageRequest,
  PageResponse,
  PageState,
  StorageArea,
  ToServer,
} from './protocol.ts';
import { shieldHtml, shieldPath } from './shield.ts';

/** The build defines it: page/index.ts as one script. */
declare const PAGE_SCRIPT: string;

/**
 * The origin that a previewed page takes its server to be at. Nothing is ever sent there. It is the playground's own
 * because only then does the browser tell us the whole address when a script sets `location`.
 */
const alias = location.protocol === 'file:' ? 'http://preview.invalid' : location.origin;

/** Text that goes on arriving is cut here, since every piece has the browser lay all of it out again. */
const longestText = 1024 * 1024;

export interface FrameListener {
  /** A page has been asked for. */
  loading(): void;
  shown(url: string): void;
}

/** One page, from its request until the next is asked for. Its connections end with it. */
interface Visit {
  url: string;
  leaving: AbortController;
  frame?: HTMLIFrameElement;
  hasStarted?: boolean;
}

/** Shows the pages of the sandbox's servers in a frame that has no origin, no storage and no network. */
export class PreviewFrame {
  readonly element = Object.assign(document.createElement('iframe'), { title: 'Preview' });
  #shield: Promise<Document> | undefined;
  readonly #stored: Pick<PageState, StorageArea> = { localStorage: [], sessionStorage: [] };
  /** The page on screen, and the latest that was asked for. */
  #shown: Visit | undefined;
  #wanted: Visit | undefined;

  constructor(
    readonly client: Client,
    readonly listener: FrameListener,
  ) {}

  async navigate(request: PageRequest): Promise<void> {
    if (this.#wanted !== this.#shown) this.#wanted?.leaving.abort();
    const visit: Visit = { url: request.url, leaving: new AbortController() };
    this.#wanted = visit;
    this.listener.loading();
    const shield = await this.#openShield();
    const text = Object.assign(shield.createElement('pre'), { tabIndex: 0 });
    try {
      const response = await this.client.send(request, visit.leaving.signal);
      visit.url = response.url;
      const type = await typeOf(response);
      if (/html|^image\//.test(type)) return this.#show(visit, await this.#frameFor(visit, response, shield));
      this.#show(visit, text);
      await showText(response, type, text);
    } catch (error) {
      const problem = text.hasChildNodes() ? '\n\nThe answer was cut off.' : 'This page cannot be shown.';
      text.append(`${problem}\n\n${(error as Error).message}`);
      this.#show(visit, text);
    }
  }

  /** It is taken from the service worker as soon as there is one. */
  #openShield(): Promise<Document> {
    const { element } = this;
    const isServed = Boolean(navigator.serviceWorker?.controller);
    if (this.#shield && !(isServed && element.srcdoc)) return this.#shield;
    const replaced = this.#shield;
    this.#shield = new Promise((resolve) => {
      element.onload = () => resolve(this.#listen(element.contentWindow as Window));
    });
    if (isServed) element.src = shieldPath;
    else element.srcdoc = shieldHtml;
    if (replaced) element.removeAttribute('srcdoc');
    return this.#shield;
  }

  #show(visit: Visit, element: HTMLElement): void {
    if (visit !== this.#wanted || visit === this.#shown) return;
    this.#shown?.leaving.abort();
    this.#shown = visit;
    const hadFocus = document.activeElement === this.element;
    element.ownerDocument.body.replaceChildren(element);
    // A frame can take the focus only when its page has started, so the shield holds it until then.
    if (hadFocus) this.element.contentWindow?.focus();
    this.listener.shown(visit.url);
  }

  async #frameFor(visit: Visit, response: PageResponse, shield: Document): Promise<HTMLIFrameElement> {
    const { url, leaving } = visit;
    const { pathname, search } = new URL(url);
    const whole = await readWhole(response);
    const html = whole.type.startsWith('image/') ? '<img alt="">' : new TextDecoder().decode(whole.bytes);
    const page = new DOMParser().parseFromString(html, 'text/html');
    if (whole.type.startsWith('image/')) page.querySelector('img')?.setAttribute('src', dataUrl(whole));
    const ownBase = page.querySelector('base[href]')?.getAttribute('href') ?? '';
    const base = new URL(ownBase, alias + pathname + search).href;
    await inlineResources(page, base, (address) =>
      this.client
        .send(requestBy(visit, { url: address, method: 'GET', headers: [] }), leaving.signal)
        .then(async (resource) => (resource.status === 200 ? readWhole(resource) : void resource.body.cancel()))
        .catch(() => undefined),
    );
    const script = Object.assign(page.createElement('script'), { text: PAGE_SCRIPT });
    const state: PageState = { ...this.#stored, url, cookies: this.client.jar.visible };
    script.dataset.state = JSON.stringify(state);
    page.head.prepend(script, Object.assign(page.createElement('base'), { href: base }));
    const srcdoc = `<!doctype html>${page.documentElement.outerHTML}`;
    visit.frame = Object.assign(shield.createElement('iframe'), { title: 'Previewed page', srcdoc });
    visit.frame.setAttribute('sandbox', 'allow-scripts allow-forms allow-modals');
    return visit.frame;
  }

  #listen(shield: Window): Document {
    shield.addEventListener('message', ({ source, data, ports: [port] }: MessageEvent<PageMessage>) => {
      const visit = this.#shown;
      if (!visit?.frame || source !== visit.frame.contentWindow || visit.leaving.signal.aborted) return;
      this.#hear(visit, Object(data), port);
    });
    shield.addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) => {
      if (this.#shown && effectiveDirective === 'frame-src' && URL.canParse(blockedURI)) {
        void this.navigate(requestBy(this.#shown, getRequest(blockedURI)));
      }
    });
    return shield.document;
  }

  #hear(visit: Visit, message: PageMessage, port: MessagePort | undefined): void {
    if (message.kind === 'started') {
      // `location.reload()` only starts the same copy of the page again.
      if (visit.hasStarted) {
        visit.leaving.abort();
        if (visit === this.#wanted) void this.navigate(getRequest(visit.url));
      }
      visit.hasStarted = true;
      if (document.activeElement === this.element) visit.frame?.contentWindow?.focus();
    } else if (message.kind === 'cookie') {
      this.client.jar.keep(String(message.line), visit.url);
    } else if (message.kind === 'store') {
      if (Object.hasOwn(this.#stored, message.area)) this.#stored[message.area] = message.items;
    } else if (URL.canParse(message.request?.url) && Array.isArray(message.request.headers)) {
      const request = requestBy(visit, message.request);
      if (message.kind === 'navigate') void this.navigate(request);
      else if (port) void this.#answer(message.kind, request, port, visit.leaving.signal);
    }
  }

  async #answer(kind: 'fetch' | 'upgrade', request: PageRequest, port: MessagePort, left: AbortSignal): Promise<void> {
    const cancelling = new AbortController();
    const signal = AbortSignal.any([left, cancelling.signal]);
    const reply = (message: FromServer) => port.postMessage(message);
    const fail = ({ message }: Error) => reply({ error: message });
    port.onmessage = () => cancelling.abort();
    try {
      const { body, write, ...head } = await this.client[kind === 'fetch' ? 'send' : 'upgrade'](request, signal);
      const reader = body.getReader();
      port.onmessage = ({ data }: MessageEvent<ToServer>) => {
        if (data === 'read') reader.read().then(({ value }) => reply({ piece: value }), fail);
        else if (ArrayBuffer.isView(data)) write?.(new Uint8Array(data));
        else cancelling.abort();
      };
      reply({ head, cookies: this.client.jar.visible });
    } catch (error) {
      fail(error as Error);
    }
  }
}

/** A page's request as its server should see it. */
function requestBy({ url: page }: Visit, request: PageRequest): PageRequest {
  const { origin, pathname, search, href } = new URL(request.url);
  const url = origin === alias ? new URL(page).origin + pathname + search : href;
  return { ...request, url, headers: isLocal(new URL(url)) ? [...request.headers, ['referer', page]] : [] };
}

/** A server that names no type is taken at its first bytes, as browsers do. */
async function typeOf(response: PageResponse): Promise<string> {
  if (contentType(response)) return contentType(response);
  const [copy, body] = response.body.tee();
  response.body = body;
  const reader = copy.getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => {});
  return /^\s*</.test(new TextDecoder().decode(value)) ? 'text/html' : 'text/plain';
}

/** Shows each piece as it comes. */
async function showText({ body, status, statusText }: PageResponse, type: string, element: HTMLElement): Promise<void> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let length = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const isBinary = read.value.includes('\0');
    element.append(isBinary ? `The preview cannot show ${type}.` : read.value.slice(0, longestText - length));
    length += read.value.length;
    if (length > longestText && !isBinary) element.append('\n\nThe preview shows only the first megabyte.');
    if (length > longestText || isBinary) return reader.cancel();
  }
  if (length === 0) element.append(`${status} ${statusText}`);
}
