import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import { strictPolicy } from '../../testing/fixtures.ts';
import { expect, test } from './page.ts';

const wasmPath = (name = 'nodeglass') =>
  `assets/${readdirSync('web/dist/assets').find((file) => file.startsWith(`${name}-`) && file.endsWith('.bin'))}`;

/** Returns what hello prints, or why it could not run. */
const hello = (page: Page) =>
  page.evaluate(() =>
    nodeglass.createSandbox().then(
      async (box) => (await box.run('node -p 1+1').done).stdout,
      (error) => `${error.code} ${error.message}`,
    ),
  );

async function importFrom(page: Page, url: string) {
  await page.evaluate(async (url) => {
    globalThis.nodeglass = await import(url);
  }, url);
}

test('a missing, truncated, damaged or foreign wasm file is named, and a retry works', async ({ page, site }) => {
  const wasm = readFileSync(`web/dist/${wasmPath()}`);
  const faults: [RequestListener, RegExp][] = [
    [(_, response) => response.writeHead(404).end(), /^ERR_RUNTIME_DOWNLOAD .*nodeglass-\w+\.bin .*answered 404/],
    [(_, response) => response.end(wasm.subarray(0, 1000)), /^ERR_RUNTIME_DAMAGED .*has 1000 bytes.*truncated/],
    [(_, response) => response.end('<!doctype html>'), /^ERR_RUNTIME_DAMAGED .*a different file/],
    [(_, response) => response.end(Buffer.from(wasm).fill(0, 100, 9000)), /^ERR_RUNTIME_DAMAGED .*is damaged/],
    [(_, response) => response.write(wasm.subarray(0, 9000), () => response.destroy()), /^ERR_RUNTIME_DOWNLOAD/],
  ];
  for (const [listener, message] of faults) {
    site.routes.set(wasmPath(), listener);
    expect(await hello(page)).toMatch(message);
  }
  site.routes.clear();
  const foreign = await page.evaluate(async () => {
    const { worker, extras } = await nodeglass.downloadAssets({ extras: true });
    const wasm = extras?.typescript ?? new Uint8Array();
    return nodeglass.preload({ assets: { worker, wasm } }).catch((error) => error.code);
  });
  expect(foreign).toBe('ERR_RUNTIME_MISMATCH');
  expect(await hello(page)).toBe('2\n');
});

test('progress is reported, and nothing is downloaded after the first load', async ({ page, context }) => {
  const last = await page.evaluate(async () => {
    const reports: unknown[] = [];
    await nodeglass.createSandbox({ onProgress: (progress) => reports.push(progress) }).then((box) => box.dispose());
    return reports.at(-1);
  });
  const size = readFileSync(`web/dist/${wasmPath()}`).length;
  expect(last).toEqual({ loaded: size, total: size });
  await context.setOffline(true);
  expect(await hello(page)).toBe('2\n');
});

test('Brotli is downloaded only when it is used, and again if that failed', async ({ page, site }) => {
  const roundTrip = (compress: string, decompress: string) =>
    page.evaluate(async (script) => {
      const box = await nodeglass.createSandbox();
      const { stdout, stderr } = await box.run(`node -p "${script}"`).done;
      return stdout + stderr;
    }, `String(zlib.${decompress}Sync(zlib.${compress}Sync('text')))`);
  site.routes.set(wasmPath('compression'), (_, response) => response.writeHead(404).end());
  expect(await roundTrip('gzip', 'gunzip')).toBe('text\n');
  expect(await roundTrip('brotliCompress', 'brotliDecompress')).toMatch(
    /BrotliCompress is not available: .*answered 404/,
  );
  site.routes.clear();
  expect(await roundTrip('brotliCompress', 'brotliDecompress')).toBe('text\n');
});

test('works from another origin, and says what a policy lacks', async ({ page, site, serve }) => {
  const policies: Record<string, string> = {
    '/allowed': `${strictPolicy} ${site.origin}; worker-src blob:`,
    '/no-worker': `${strictPolicy} ${site.origin}`,
    '/no-wasm': `script-src ${site.origin}`,
    '/trusted-types': "require-trusted-types-for 'script'",
  };
  const other = await serve(({ url = '' }, response) => {
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policies[url] ?? '' }).end();
  });
  const results = [];
  for (const path of Object.keys(policies)) {
    await page.goto(other.origin + path);
    await importFrom(page, `${site.url}nodeglass.js`);
    results.push(await hello(page));
  }
  expect(results).toEqual([
    '2\n',
    expect.stringContaining('worker-src'),
    expect.stringContaining("needs 'wasm-unsafe-eval'"),
    expect.stringMatching(/^ERR_RUNTIME_WORKER .*TrustedScriptURL/),
  ]);
});

test('works from file:// with the assets handed in', async ({ page, context }, testInfo) => {
  const assets = await page.evaluate(async () => {
    const { worker, wasm } = await nodeglass.downloadAssets();
    return { worker, wasm: (wasm as Uint8Array & { toBase64(): string }).toBase64() };
  });
  writeFileSync(testInfo.outputPath('page.html'), '');
  await page.goto(pathToFileURL(testInfo.outputPath('page.html')).href);
  await context.setOffline(true);
  await importFrom(page, `data:text/javascript;base64,${readFileSync('web/dist/nodeglass.js', 'base64')}`);
  await page.evaluate(async ({ worker, wasm }) => {
    await nodeglass.preload({ assets: { worker, wasm: Uint8Array.from(atob(wasm), (byte) => byte.charCodeAt(0)) } });
  }, assets);
  expect(await hello(page)).toBe('2\n');
});

test('works under Node, which exits when the work is done', async () => {
  const script = `import { createSandbox } from './web/dist/nodeglass.js';
    const box = await createSandbox({ files: { 'app.ts': 'const n: number = require("zlib").zstdCompressSync("").length; console.log(n)' } });
    await box.run('node -e "for (;;);"', { timeout: 100 }).done;
    process.stdout.write((await box.run('node app.ts').done).stdout);`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script]);
  expect(stdout).toBe('9\n');
});
