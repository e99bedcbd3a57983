// `box.fetch` ends with its response, so an upgraded connection is held by a small program in the sandbox.
import type { Sandbox } from '../../runtime/types.ts';
import type { Head, PageRequest, PageResponse } from './protocol.ts';

/** It writes the response's head to standard error, and joins the socket to its standard input and output. */
const relay = `const { url, headers } = JSON.parse(process.env.REQUEST);
const report = (value) => process.stderr.write(JSON.stringify(value) + '\\n');
const headOf = ({ statusCode, statusMessage, headers }) =>
  ({ url, status: statusCode, statusText: statusMessage, headers: Object.entries(headers) });
require('http')
  .get(url, { headers: Object.fromEntries(headers) })
  .on('error', ({ message, code }) => report({ error: message || code }))
  .on('response', (response) => report(headOf(response.destroy())))
  .on('upgrade', (response, socket, first) => {
    report(headOf(response));
    process.stdout.write(first);
    process.stdin.pipe(socket).on('error', () => {}).on('close', () => process.stdin.destroy()).pipe(process.stdout);
  });`;

export async function upgrade(box: Sandbox, { url, headers }: PageRequest, signal: AbortSignal): Promise<PageResponse> {
  const env = { RELAY: relay, REQUEST: JSON.stringify({ url, headers }) };
  const job = box.run('cd / && node -e "$RELAY"', { env, signal });
  const events = job[Symbol.asyncIterator]();
  let report = '';
  while (!report.endsWith('\n')) {
    const { value, done } = await events.next();
    if (done) throw new Error('The connection was closed.');
    if (value.type === 'stderr') report += value.text;
  }
  if (!report.startsWith('{')) throw new Error(report.trim());
  const head: Head | { error: string } = JSON.parse(report);
  if ('error' in head) throw new Error(head.error);
  const body = new ReadableStream({
    async pull(controller) {
      const { value, done } = await events.next();
      if (done || value.type !== 'stdout') controller.close();
      else controller.enqueue(value.bytes.slice());
    },
    cancel: () => job.kill(),
  });
  return { ...head, body, write: (bytes) => job.write(bytes) };
}
