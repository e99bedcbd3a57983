import type { FromServer, PageMessage, PageRequest, PageResponse, ToServer } from '../protocol.ts';
import { mended } from './address.ts';
import { jar } from './state.ts';

// The page's own variables may take these names.
const { fetch: nativeFetch, parent: playground } = window;

export const isInline = (url: string) => /^(data|blob|javascript):/.test(url);

export function tell(message: PageMessage, ...ports: MessagePort[]): void {
  playground.postMessage(message, '*', ports);
}

export async function toPageRequest(request: Request): Promise<PageRequest> {
  const { url, method, headers } = request;
  const body = method === 'GET' || method === 'HEAD' ? undefined : await request.arrayBuffer();
  return { url, method, headers: [...headers], body };
}

/** Sends a request through the playground. Its body is read as it comes. */
export function exchange(
  kind: 'fetch' | 'upgrade',
  request: PageRequest,
  signal: AbortSignal,
): Promise<Required<PageResponse>> {
  signal.throwIfAborted();
  const { port1: port, port2 } = new MessageChannel();
  const send = (message: ToServer) => port.postMessage(message);
  return new Promise((resolve, reject) => {
    let stream: ReadableStreamDefaultController<Uint8Array<ArrayBuffer>>;
    const end = () => {
      send('cancel');
      port.close();
    };
    const fail = (error: unknown) => {
      reject(error);
      stream.error(error);
      end();
    };
    const start = (controller: typeof stream) => {
      stream = controller;
    };
    const body = new ReadableStream({ start, pull: () => send('read'), cancel: end }, { highWaterMark: 0 });
    signal.addEventListener('abort', () => fail(signal.reason));
    port.onmessage = ({ data }: MessageEvent<FromServer>) => {
      if ('error' in data) {
        fail(new TypeError(`Failed to fetch: ${data.error}`));
      } else if ('head' in data) {
        jar.cookies = data.cookies;
        resolve({ ...data.head, body, write: send });
      } else if (data.piece) {
        stream.enqueue(data.piece);
      } else {
        stream.close();
        port.close();
      }
    };
    tell({ kind, request }, port2);
  });
}

export async function sandboxFetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const request = new Request(input instanceof Request ? input : mended(input), init);
  if (isInline(request.url)) return nativeFetch(request);
  const { body, ...head } = await exchange('fetch', await toPageRequest(request), request.signal);
  const response = new Response([204, 205, 304].includes(head.status) ? null : body, head);
  return Object.defineProperty(response, 'url', { value: head.url });
}
