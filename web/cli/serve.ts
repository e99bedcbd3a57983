import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import open from 'open';
import sirv from 'sirv';
import { dist } from './dist.ts';

/** A browser keeps saved projects by port, so it is the same each time. */
const usualPort = 8024;

export async function serve(port: string | undefined, opensBrowser: boolean): Promise<void> {
  const server = createServer(sirv(dist, { etag: true, maxAge: 0 }));
  await once(server.listen(Number(port ?? usualPort), '127.0.0.1'), 'listening').catch((error: Error) => {
    throw new Error(`${error.message}. Choose another port with --port.`);
  });
  const url = `http://localhost:${(server.address() as AddressInfo).port}/`;
  console.log(url);
  if (opensBrowser) (await open(url)).on('error', () => console.log('Open that address in a browser.'));
}
