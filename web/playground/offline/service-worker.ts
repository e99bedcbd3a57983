// Keeps one whole release for offline use. Every file but the page has a hash in its name, so an open tab goes on
// reading its own release while a newer one arrives, and the page changes only once all of the newer one is there.
import { shieldHtml, shieldPath } from '../preview/shield.ts';

/** The build defines it: the page's HTML, and the integrity hash of each other file. */
declare const RELEASE: { id: string; html: string; files: Record<string, string> };

// TypeScript cannot load the types of a service worker beside those of the DOM.
interface WorkerEvent extends Event {
  request: Request;
  data: string;
  source: MessagePort;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Response | Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const release = RELEASE;
const { scope } = self.registration;
const cachePrefix = `nodeglass ${scope} `;
const cacheName = cachePrefix + release.id;

const html = (text: string) => new Response(text, { headers: { 'content-type': 'text/html; charset=utf-8' } });

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  const keep = async ([path, integrity]: [string, string]) => {
    const download = (mode: RequestCache) => fetch(path, { integrity, cache: mode });
    await cache.put(
      path,
      (await caches.match(path)) ?? (await download('force-cache').catch(() => download('reload'))),
    );
  };
  await Promise.all(Object.entries(release.files).map(keep));
  await self.skipWaiting();
}

/** Older releases go when no other tab can still be using them. Caches are listed oldest first. */
async function dropOlderReleases(): Promise<void> {
  if ((await self.clients.matchAll()).length > 1) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(cachePrefix));
  await Promise.all(names.slice(0, Math.max(names.indexOf(cacheName), 0)).map((name) => caches.delete(name)));
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('message', (event) => {
  const isOfThisRelease = event.data.slice(scope.length) in release.files;
  if (isOfThisRelease) event.waitUntil(dropOlderReleases());
  else event.source.postMessage('outdated');
});
self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(scope)) return;
  const [path] = request.url.slice(scope.length).split(/[?#]/);
  if (path === '' || path === 'index.html') event.respondWith(html(release.html));
  else if (path === shieldPath) event.respondWith(html(shieldHtml));
  else if (path?.startsWith('assets/')) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((cached) => cached ?? fetch(request)));
  }
});
