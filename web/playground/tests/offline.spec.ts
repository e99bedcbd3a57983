import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { expect, Playground, test } from './playground.ts';

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('after one visit it runs offline, and takes up a release only when all of it has come', async ({
    page,
    context,
    playground,
    site,
  }) => {
    await page.goto('./');
    await playground.keptOffline();

    // The next release has the page's script under another name, and that file is late.
    const [, script = ''] = /src="(.+?)"/.exec(await readFile('web/dist/index.html', 'utf8')) ?? [];
    const nextScript = 'assets/playground-NEXT.js';
    const worker = (await readFile('web/dist/service-worker.js', 'utf8'))
      .replace('{id:"', '{id:"next')
      .replaceAll(script, nextScript);
    site.routes.set('service-worker.js', (_, response) =>
      response.setHeader('content-type', 'text/javascript').end(worker),
    );
    const update = () =>
      page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready)
          .update()
          .then(() => navigator.serviceWorker.ready);
        while (installing?.state === 'installing')
          await new Promise((resolve) => installing.addEventListener('statechange', resolve));
      });
    await update();
    await page.reload();
    await expect(page.locator('script[src]')).toHaveAttribute('src', script);

    await playground.finished();
    const source = await readFile(`web/dist/${script}`);
    site.routes.set(nextScript, (_, response) => response.setHeader('content-type', 'text/javascript').end(source));
    await update();
    await expect(page.getByText('A new version is ready.')).toBeVisible();
    await site.close();
    await context.setOffline(true);
    await playground.button('Reload').click();
    await expect(page.locator('script[src]')).toHaveAttribute('src', nextScript);
    await playground.trace();
    await page.keyboard.press('End');
    await expect(page.getByRole('region', { name: 'Output', exact: true })).toContainText('Hello, Ada!');
    await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringContaining('next')]);

    await playground.open(
      { 'app.js': "console.log('size', require('zlib').zstdCompressSync('').length);" },
      'node app.js',
    );
    await playground.trace();
    await page.keyboard.press('End');
    await expect(page.getByRole('region', { name: 'Output', exact: true })).toContainText('size 9');
  });
});

test('the single file opens from file:// with every request blocked', async ({ browser, playground }) => {
  const text = '</script><!--<script> $& \u2028 世界';
  await playground.open(
    {
      'app.ts': "const text: string = require('dep');\nconsole.log(text.length, text.slice(0, 21));",
      'node_modules/dep/index.js': `const zlib = require('zlib');
        module.exports = String(zlib.brotliDecompressSync(zlib.brotliCompressSync(${JSON.stringify(text)})));`,
    },
    'node app.ts',
  );
  const { path } = await playground.download('Download as one HTML file');
  await playground.page.close();

  const profile = await browser.newContext({ offline: true });
  const url = pathToFileURL(path).href;
  const blocked: string[] = [];
  await profile.route(
    (address) => address.href !== url && address.protocol !== 'blob:',
    (route) => {
      blocked.push(route.request().url());
      return route.abort();
    },
  );
  const opened = new Playground(await profile.newPage());
  await opened.page.goto(url);
  await opened.editor.press('ControlOrMeta+End');
  await opened.page.keyboard.insertText("\nconsole.log('edited');");
  await opened.trace();
  await opened.page.keyboard.press('End');
  const output = opened.page.getByRole('region', { name: 'Output', exact: true });
  await expect(output).toHaveText(`${text.length} </script><!--<script> edited`);
  expect(blocked).toEqual([]);
  await profile.close();
});
