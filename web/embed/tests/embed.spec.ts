import { readFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { installedPackages } from '../../playground/tests/registry.ts';
import { expect, type Site, test } from '../../testing/fixtures.ts';

const script = '<script type="module" src="embed.js"></script>';
const example = (code: string, attributes = '', more = '') =>
  `<node-example ${attributes}><pre>${code}</pre>${more}</node-example>`;
const button = (scope: Locator, name: string) => scope.getByRole('button', { name, exact: true });

async function visit(page: Page, site: Site, body: string, head = script): Promise<Locator> {
  site.addPage(
    'docs.html',
    `<!doctype html><html lang="en"><title>Docs</title>${head}<main><h1>Docs</h1>${body}</main>`,
  );
  await page.goto('docs.html');
  return page.locator('node-example');
}

async function run(element: Locator, status = 'Done'): Promise<string> {
  await button(element, 'Run').click();
  await expect(element.getByRole('status')).toHaveText(status);
  return (await element.getByRole('log').textContent()) ?? '';
}

test('embed.js is at most 10 KB', () => {
  expect(brotliCompressSync(readFileSync('web/dist/embed.js')).length).toBeLessThan(10_000);
});

test('runs files, hidden files and input, is edited in place, and is reset', async ({ page, site }) => {
  const element = await visit(
    page,
    site,
    `<node-example command="node app.js 名">
      <pre data-file="app.js">console.log(require('./data.json'), require('./lib'), process.argv[2], require('fs').readFileSync(0, 'utf8'))</pre>
      <pre data-file="lib.js" data-readonly>module.exports = '&lt;img src=x>'</pre>
      <pre data-file="data.json" hidden>[1]</pre>
      <pre data-stdin>typed</pre>
      <pre data-output>recorded</pre>
    </node-example>`,
  );
  await expect(page.getByText('recorded')).toBeVisible();
  expect(await run(element)).toBe('[ 1 ] <img src=x> 名 typed\n\n');
  await expect(page.getByText('recorded')).toBeHidden();

  await button(element, 'Edit').click();
  await expect(element.getByLabel('Contents of lib.js')).toHaveAttribute('contenteditable', 'false');
  await expect(element.getByLabel('Contents of data.json')).toHaveCount(0);
  await element.getByLabel('Contents of app.js').fill('null.x');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(element.getByRole('status')).toHaveText('Exit code 1');
  await expect(element.getByRole('log')).toContainText("Cannot read properties of null (reading 'x')");
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);

  const [playground] = await Promise.all([
    page.context().waitForEvent('page'),
    button(element, 'Open in playground').click(),
  ]);
  await expect(playground.locator('.cm-content')).toHaveText('null.x');

  await button(element, 'Reset').click();
  await expect(page.getByText('recorded')).toBeVisible();
  await expect(element.locator('.cm-editor')).toHaveCount(0);
});

test('50 examples load one script, move nothing, and share one runtime but no files', async ({ page, site }) => {
  const code = "const fs = require('fs'); console.log(fs.existsSync('left')); fs.writeFileSync('left', '')";
  const body = `${example(code, '', '<pre data-file="b.js">0</pre><pre data-output>false</pre>')}<p>Text</p>`.repeat(
    50,
  );
  const layout = () =>
    page
      .locator('main pre:not(.output), p')
      .evaluateAll((all) => all.map((each) => JSON.stringify(each.getBoundingClientRect())));
  await visit(page, site, body, '');
  const withoutScript = await layout();
  const elements = await visit(page, site, body);
  await expect(button(elements, 'Run')).toHaveCount(50);
  expect(await layout()).toEqual(withoutScript);
  expect(site.requests.filter((path) => /\.(js|bin)$/.test(path) && !/embed(-chunk-\w+)?\.js$/.test(path))).toEqual([]);

  for (const index of [0, 1, 49]) expect(await run(elements.nth(index))).toBe('false\n');
  expect(site.requests.filter((path) => path.endsWith('.bin'))).toHaveLength(1);
  expect(site.requests.filter((path) => path.includes('editor'))).toEqual([]);
});

test('a runaway example is stopped by the reader or by its time limit', async ({ page, site }) => {
  const elements = await visit(
    page,
    site,
    example("console.log('in'); for (;;);") + example('for (;;);', 'timeout="300"'),
  );
  await button(elements.first(), 'Run').click();
  await expect(elements.first().getByRole('log')).toHaveText('in');
  await button(elements.first(), 'Stop').click();
  await expect(elements.first().getByRole('status')).toHaveText('Stopped');
  expect(await run(elements.last(), 'Exit code 137')).toContain('stopped at the time limit of 300 ms');
});

test('examples share a sandbox by name, until the page they are on is left', async ({ page, site }) => {
  const first = example("require('fs').appendFileSync('log', 'first ')", 'sandbox="a"');
  const second = example(
    "fs = require('fs'); fs.appendFileSync('log', 'second '); console.log(fs.readFileSync('log', 'utf8'))",
    'sandbox="a"',
  );
  const elements = await visit(page, site, first + second);
  expect(await run(elements.last())).toBe('first second \n');
  await button(elements.last(), 'Run').click();
  await expect(elements.last().getByRole('log')).toHaveText('first second second');
  await page.locator('main').evaluate((main, html) => main.setHTMLUnsafe(html), second);
  expect(await run(elements.last())).toBe('second \n');
});

test('installs packages, is deterministic, and shows a trace', async ({ page, site, serve }) => {
  const registry = await serve(installedPackages());
  const elements = await visit(
    page,
    site,
    example("console.log(require('ms')('1m'))", `packages="ms" registry="${registry.origin}"`) +
      example('setTimeout(() => console.log(new Date().getMinutes(), Math.random()), 600_000)', 'deterministic').repeat(
        2,
      ) +
      example('process.nextTick(() => {})', 'trace'),
  );
  expect(await run(elements.nth(0))).toBe('60000\n');
  const output = await run(elements.nth(1));
  expect(output).toMatch(/^10 0\.\d+\n$/);
  expect(await run(elements.nth(2))).toBe(output);
  await button(elements.nth(3), 'Trace').click();
  await expect(elements.nth(3).getByRole('slider')).toBeVisible();
});

test('a script on another origin upgrades highlighted blocks, later ones too', async ({ page, site, serve }) => {
  const block = (n: number) =>
    `<pre><code class="js"><span style="user-select:none">1 </span>let n = ${n}<br><b>console</b>.log(n)</code></pre>`;
  const docs = await serve((_, response) => {
    const tag = `<script type="module" src="${site.url}embed.js" data-selector="code.js" data-trace></script>`;
    response.setHeader('content-type', 'text/html').end(`${tag}${block(1)}<pre><code>not this</code></pre>`);
  });
  await page.goto(docs.origin);
  await page.locator('body').evaluate((body, html) => body.insertAdjacentHTML('beforeend', html), block(2));
  const elements = page.locator('node-example[trace]');
  await expect(elements).toHaveCount(2);
  expect(await run(elements.last())).toBe('2\n');
});
