import { type Link, newId } from './link.ts';
import type { HttpResponse } from './protocol.ts';

const statusesWithoutBody = [204, 205, 304];

/** Sends a request to a server inside the sandbox. */
export async function fetchInside(link: Link, input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const request = new Request(input, init);
  // A Request drops Cookie and its like, which a server in the sandbox has to see.
  const headers = new Headers(request.headers);
  for (const [name, value] of new Headers(init?.headers)) headers.set(name, value);
  const payload = new Uint8Array(await request.arrayBuffer());
  const { method, url, signal } = request;
  signal.throwIfAborted();

  const body = newId();
  const cancel = async () => void (await link.call({ op: 'cancel', body }).catch(() => {}));
  const orAborted = (error: Error) => Promise.reject(signal.aborted ? signal.reason : error);
  signal.addEventListener('abort', cancel);
  const call = link.call({ op: 'fetch', request: { method, url, headers: [...headers] } }, payload, body);
  const head = (await call.catch(orAborted)).message.value as HttpResponse;

  const hasBody = !statusesWithoutBody.includes(head.status);
  if (!hasBody) cancel();
  async function pull(controller: ReadableStreamDefaultController<Uint8Array>) {
    const { payload } = await link.call({ op: 'read', body }).catch(orAborted);
    if (payload.length > 0) controller.enqueue(payload.slice());
    else controller.close();
  }
  const response = new Response(hasBody ? new ReadableStream({ pull, cancel }) : null, head);
  // A Response drops Set-Cookie in the same way.
  return Object.defineProperties(response, { headers: { value: new Headers(head.headers) }, url: { value: url } });
}
