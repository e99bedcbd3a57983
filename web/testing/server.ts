import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

export interface TestServer {
  /** Such as `http://127.0.0.1:4321`. */
  origin: string;
  /** The path of each request so far. */
  requests: string[];
  close(): Promise<void>;
}

/** Starts a server on a free loopback port. */
export async function startServer(listener: RequestListener): Promise<TestServer> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? '');
    listener(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

const contentTypes: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

/** Serves `folder` under the path `prefix` as the plainest static host would: no compression, no type for wasm. */
export function staticFiles(folder: string, prefix = '/'): RequestListener {
  return async (request, response) => {
    const path = new URL(request.url ?? '', 'http://host').pathname.replace(/\/$/, '/index.html');
    const file = join(folder, path.slice(prefix.length));
    const body = path.startsWith(prefix) ? await readFile(file).catch(() => null) : null;
    if (!body) return response.writeHead(404).end('Not found');
    response.writeHead(200, { 'content-type': contentTypes[extname(path)] ?? 'application/octet-stream' }).end(body);
  };
}
