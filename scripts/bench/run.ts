// Prints the tables of docs/performance.md.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { brotliCompressSync, constants, gunzipSync } from 'node:zlib';
import { chromium, type Page } from '@playwright/test';
import { chromiumLaunchOptions } from '../../web/testing/browser.ts';
import { startServer, staticFiles } from '../../web/testing/server.ts';
import { median, realNode, type Timing, timeInPage, timeOnNode, withPage } from './measure.ts';
import { compute, features, type Row } from './rows.ts';

const filter = new RegExp(process.argv[2] ?? '');
const nodeVersion = String(execFileSync(realNode, ['--version'])).trim();
if (!nodeVersion.startsWith('v24.')) throw new Error(`Set $NODE to a Node 24: ${realNode} is ${nodeVersion}`);

const [site, engines] = [staticFiles('web/dist', '/dist/'), staticFiles('.build/bench')];
const server = await startServer((request, response) => {
  if (request.url === '/') response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html>');
  else (request.url?.startsWith('/dist/') ? site : engines)(request, response);
});
const options = chromiumLaunchOptions();
// almostnode asks CDNs for parts of itself. No name resolves, so it reaches none.
const browser = await chromium.launch({
  ...options,
  args: [...(options.args ?? []), '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});

const inBlankPage = <T>(use: (page: Page) => Promise<T>) =>
  withPage(browser, async (page) => {
    await page.goto(server.origin);
    return use(page);
  });

const ms = (value: number) => (value < 10 ? value.toFixed(1) : value.toFixed(0));
const both = (timing?: Timing) => (timing ? `${ms(timing.first)} / ${ms(timing.again)}` : 'fails');
const ratio = (ours?: number, theirs?: number) => (ours && theirs ? `${(theirs / ours).toFixed(2)}×` : '');
const printRow = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

function printHead(...cells: string[]) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}

async function time(row: Row) {
  const node = timeOnNode(row, row.name === 'hello');
  const timings: (Timing | undefined)[] = [];
  for (const engine of ['nodeglass', ...row.peers])
    timings.push(await inBlankPage((page) => timeInPage(page, engine, row, node.output)));
  if (!timings[0]) process.exitCode = 1;
  return { node: node.again, timings };
}

async function printFeatures(rows: Row[]) {
  printHead('Work', 'nodeglass', 'almostnode', 'Node', 'vs almostnode, first', 'vs almostnode, again', 'vs Node');
  for (const row of rows) {
    const { node, timings } = await time(row);
    const [ours, peer] = timings;
    const ratios = [ratio(ours?.first, peer?.first), ratio(ours?.again, peer?.again), ratio(ours?.again, node)];
    printRow(row.name, both(ours), row.peers.length > 0 ? both(peer) : '', ms(node), ...ratios);
  }
}

async function printCompute(rows: Row[]) {
  printHead('Program', 'nodeglass', 'unpatched goja', 'QuickJS', 'Node', 'vs goja', 'vs QuickJS');
  const logRatios: number[][] = [[], []];
  for (const row of rows) {
    const { node, timings } = await time(row);
    const [ours, ...peers] = timings;
    for (const [i, peer] of peers.entries()) if (ours && peer) logRatios[i]?.push(Math.log(peer.again / ours.again));
    printRow(row.name, ...timings.map(both), ms(node), ...peers.map((peer) => ratio(ours?.again, peer?.again)));
  }
  const means = logRatios.map((logs) => ratio(1, Math.exp(logs.reduce((sum, each) => sum + each, 0) / logs.length)));
  printRow('geometric mean', '', '', '', '', ...means);
}

const [hello] = features as [Row];

async function coldStart(engine: string): Promise<number> {
  const times: number[] = [];
  while (times.length < 5) {
    const timing = await inBlankPage((page) => timeInPage(page, engine, hello, 'hello\n', 1));
    times.push(timing ? timing.setUp + timing.first : Number.NaN);
  }
  return median(times);
}

async function printStart() {
  printHead('Start', 'nodeglass', 'almostnode', 'vs almostnode');
  const [ours, peer] = [await coldStart('nodeglass'), await coldStart('almostnode')];
  printRow('cold page to first output', ms(ours), ms(peer), ratio(ours, peer));
}

async function printMemory() {
  printHead('Runs of hello', 'wasm memory, MB');
  const report = { files: { 'app.js': 'console.log(process.memoryUsage.rss() >> 20)' }, env: {} };
  const sizes = await inBlankPage((page) =>
    page.evaluate(
      async ([path, job]) => {
        const run = await (await import(path)).prepare(job);
        const outputs: string[] = [];
        while (outputs.length < 1000) outputs.push(await run());
        return outputs;
      },
      ['/nodeglass.js', report] as const,
    ),
  );
  for (const count of [1, 100, 1000]) printRow(String(count), sizes[count - 1]?.trim() ?? '');
}

async function printDownload() {
  printHead('Download for hello', 'as served, MB', 'brotli -q 11, MB');
  const before = server.requests.length;
  await inBlankPage((page) => timeInPage(page, 'nodeglass', hello, 'hello\n', 1));
  const files = [...new Set(server.requests.slice(before))]
    .filter((path) => path.startsWith('/dist/'))
    .map((path) => readFileSync(`web${path}`));
  const megabytes = (parts: Buffer[]) => (parts.reduce((sum, { length }) => sum + length, 0) / 1e6).toFixed(2);
  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  const unpacked = files.map((bytes) => (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes));
  printRow('nodeglass', megabytes(files), megabytes(unpacked.map((bytes) => brotliCompressSync(bytes, { params }))));
}

try {
  console.log(
    `Chromium ${browser.version()}, Node ${nodeVersion}. Milliseconds, first run / later runs. Above 1×, nodeglass is faster.`,
  );
  const [featureRows = [], computeRows = []] = [features, compute].map((rows, i) =>
    rows.filter(({ name }) => filter.test(`${['features', 'compute'][i]} ${name}`)),
  );
  if (featureRows.length > 0) await printFeatures(featureRows);
  if (computeRows.length > 0) await printCompute(computeRows);
  for (const [name, print] of Object.entries({ start: printStart, memory: printMemory, download: printDownload })) {
    if (filter.test(name)) await print();
  }
} finally {
  await browser.close();
  await server.close();
}
