// Prints the tables of docs/performance.md.

import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { chromium, type Page } from '@playwright/test';
import { installedPackages } from '../../web/playground/tests/registry.ts';
import { chromiumLaunchOptions } from '../../web/testing/browser.ts';
import { startServer, staticFiles } from '../../web/testing/server.ts';
import { median, realNode, type Timing, timeInPage, timeOnNode, withPage } from './measure.ts';
import { compute, features, type Row } from './rows.ts';

const filter = new RegExp(process.argv[2] ?? '');
const nodeVersion = String(execFileSync(realNode, ['--version'])).trim();
if (!nodeVersion.startsWith('v24.')) throw new Error(`Set $NODE to a Node 24: ${realNode} is ${nodeVersion}`);

const pages: Record<string, string> = {
  '/': '<title>Blank</title>',
  '/embed': `<script type="module" src="dist/embed.js"></script><br><node-example><pre>console.log('hello')</pre></node-example>`,
};
const [site, engines] = [staticFiles('web/dist', '/dist/'), staticFiles('.build/bench')];
let workerPrefix = '';
const server = await startServer((request, response) => {
  const html = pages[request.url ?? ''];
  if (html) response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html>${html}`);
  else if (workerPrefix && request.headers['sec-fetch-dest'] === 'worker') {
    response.setHeader('content-type', 'text/javascript').end(workerPrefix + readFileSync(`web${request.url}`));
  } else (request.url?.startsWith('/dist/') ? site : engines)(request, response);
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

/** The median of five measurements, each in a new page. */
async function inNewPages(measure: (page: Page) => Promise<number>): Promise<number> {
  const times: number[] = [];
  while (times.length < 5) times.push(await inBlankPage(measure));
  return median(times);
}

const throughApi = (engine: string) => async (page: Page) => {
  const timing = await timeInPage(page, engine, hello, 'hello\n', 1);
  return timing ? timing.setUp + timing.first : Number.NaN;
};

/** From asking for a page, through pressing Run, to seeing text in its output. */
const throughPage = (path: string, output: string, text: RegExp) => async (page: Page) => {
  await page.goto(server.origin + path, { waitUntil: 'commit' });
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const element = await page.locator(output).elementHandle();
  const seenAt = await page.waitForFunction(
    ([element, text]) => text.test(element?.textContent ?? '') && performance.now(),
    [element, text] as const,
  );
  return Number(await seenAt.jsonValue());
};

async function printStart() {
  printHead('Cold page to first output', 'nodeglass', 'almostnode', 'vs almostnode');
  const [ours, peer] = [await inNewPages(throughApi('nodeglass')), await inNewPages(throughApi('almostnode'))];
  printRow('API', ms(ours), ms(peer), ratio(ours, peer));
  printRow('embed', ms(await inNewPages(throughPage('/embed', 'node-example .output', /hello/))), '', '');
  printRow('playground', ms(await inNewPages(throughPage('/dist/', '.xterm-rows', /Hello/))), '', '');
}

async function printInstall() {
  printHead('npm install', 'nodeglass');
  const registry = await startServer(installedPackages());
  for (const name of ['ms', 'express']) {
    const COMMAND = `rm -rf node_modules package*.json && npm install ${name} >/dev/null && ls node_modules/${name}/package.json`;
    const job = { files: {}, env: { COMMAND, REGISTRY: registry.origin } };
    printRow(
      name,
      both(await inBlankPage((page) => timeInPage(page, 'nodeglass', job, `node_modules/${name}/package.json\n`))),
    );
  }
  await registry.close();
}

/** Goes before the worker's script, so that the size of its wasm memory can be read. */
const memorySpy = `{
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => (globalThis.spied ??= await instantiate(...args));
}`;

async function printMemory() {
  printHead('Runs of hello', 'wasm memory, MB');
  for (const count of [1, 100, 1000]) {
    workerPrefix = memorySpy;
    const bytes = await inBlankPage(async (page) => {
      await timeInPage(page, 'nodeglass', hello, 'hello\n', count);
      return page.workers()[0]?.evaluate<number>('spied.exports.mem.buffer.byteLength');
    });
    workerPrefix = '';
    printRow(String(count), (Number(bytes) / 1e6).toFixed(0));
  }
}

async function printDownload() {
  printHead('Download', 'MB');
  const before = server.requests.length;
  await inBlankPage((page) => timeInPage(page, 'nodeglass', hello, 'hello\n', 1));
  const paths = [...new Set(server.requests.slice(before))].filter((path) => path.startsWith('/dist/'));
  const bytes = paths.reduce((sum, path) => sum + statSync(`web${path}`).size, 0);
  printRow('all that hello needs through the API', (bytes / 1e6).toFixed(2));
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
  for (const [name, print] of Object.entries({
    start: printStart,
    install: printInstall,
    memory: printMemory,
    download: printDownload,
  })) {
    if (filter.test(name)) await print();
  }
} finally {
  await browser.close();
  await server.close();
}
