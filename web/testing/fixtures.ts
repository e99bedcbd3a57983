import type { RequestListener } from 'node:http';
import { test as base } from '@playwright/test';
import { startServer, staticFiles, type TestServer } from './server.ts';

export { expect } from '@playwright/test';

const prefix = '/some/sub/path/';

/** The policy that every page of the site must work under. */
export const strictPolicy = "script-src 'self' 'wasm-unsafe-eval'";

export interface Site extends TestServer {
  /** Where web/dist is served, with a final slash. It is also the test's base URL. */
  url: string;
  /** Extra pages, or replacements for built files, by their path below `url`. `blank.html` is always there. */
  routes: Map<string, RequestListener>;
  /** Adds an HTML page at this path below `url`. */
  addPage(path: string, html: string): void;
}

/** Serves web/dist under a sub-path and the strict policy. Other origins may read it, as they may a CDN. */
async function startSite(): Promise<Site> {
  const routes = new Map<string, RequestListener>();
  const builtFiles = staticFiles('web/dist', prefix);
  const server = await startServer((request, response) => {
    response.setHeader('content-security-policy', strictPolicy);
    response.setHeader('access-control-allow-origin', '*');
    const path = new URL(request.url ?? '', 'http://host').pathname.slice(prefix.length);
    (routes.get(path) ?? builtFiles)(request, response);
  });
  const addPage = (path: string, html: string) => {
    routes.set(path, (_, response) => response.setHeader('content-type', 'text/html; charset=utf-8').end(html));
  };
  addPage('blank.html', '<!doctype html><title>Blank</title>');
  return { ...server, url: server.origin + prefix, routes, addPage };
}

export const test = base.extend<{ site: Site; serve: (listener: RequestListener) => Promise<TestServer> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await startSite();
    await use(site);
    await site.close();
  },
  baseURL: ({ site }, use) => use(site.url),
  // Starts further servers, each on an origin of its own, that last as long as the test.
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  serve: async ({}, use) => {
    const servers: TestServer[] = [];
    await use(async (listener) => {
      const server = await startServer(listener);
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});
