import { readFile } from 'node:fs/promises';
import { expect, Playground, test } from './playground.ts';

test('work survives a killed worker, a reload and a second tab', async ({ page, context, playground }) => {
  await playground.open({ 'app.js': 'first', 'other.js': 'other' });
  await playground.command('echo made > made.txt');
  await playground.replaceText('second');
  await playground.saved();

  const closed = page.workers().map((worker) => new Promise((resolve) => worker.on('close', resolve)));
  for (const worker of page.workers()) await worker.evaluate(() => reportError(new Error('crash')));
  await Promise.all(closed);
  await playground.command('cat app.js made.txt');
  await expect(playground.terminal).toContainText('secondmade');

  const second = new Playground(await context.newPage());
  await second.page.goto('./');
  await expect(second.editor).toHaveText('second');
  await second.file('other.js').click();
  await second.replaceText('from the second tab');
  await playground.replaceText('from the first tab');
  await second.file('app.js').click();
  await expect(second.editor).toHaveText('from the first tab');
  await second.saved();
  await second.page.close();

  await page.reload();
  await expect(playground.editor).toHaveText('from the first tab');
  await expect(playground.file('made.txt')).toBeVisible();
  await playground.file('other.js').click();
  await expect(playground.editor).toHaveText('from the second tab');

  await playground.choose(/^Projects/, 'Delete');
  await expect(playground.file('greet.js')).toBeVisible();
  await playground.button('Undo').click();
  await expect(playground.file('made.txt')).toBeVisible();
});

test('a shared project opens in another profile as text, runs nothing and overwrites nothing', async ({
  page,
  browser,
  playground,
}) => {
  const markup = '<img src=x onerror=alert(1)>';
  await playground.open({ 'app.js': `console.log('${markup}')`, [markup]: markup });
  await playground.button('Share').click();
  await expect(playground.button('Copy link')).toBeEnabled();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();

  const profile = await browser.newContext({ serviceWorkers: 'block' });
  const friend = new Playground(await profile.newPage());
  await friend.page.goto(link.replace(/#.*/, ''));
  await friend.replaceText('my own work');
  await friend.saved();
  await friend.page.goto(link.slice(0, -9));
  await expect(friend.page.getByRole('alert')).toHaveText('That link cannot be opened. It is damaged or cut short.');
  await expect(friend.editor).toHaveText('my own work');

  await friend.page.goto(link);
  await expect(friend.file(markup)).toBeVisible();
  await friend.finished();
  await expect(friend.terminal).toHaveText(/`help`\.\/app \$\s*$/);
  await friend.trace();
  await friend.page.keyboard.press('End');
  await expect(friend.page.getByRole('region', { name: 'Output', exact: true })).toHaveText(markup);
  await expect(friend.page.locator('img')).toHaveCount(0);
  await friend.replaceText('an edit to the copy');
  await friend.choose(/^Projects/, 'Hello, Node');
  await expect(friend.editor).toHaveText('my own work');
  await profile.close();
});

test('a full store is reported, and a retry saves everything', async ({ page, context, playground, site }) => {
  const devtools = await context.newCDPSession(page);
  await page.goto('./');
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize: 1 });
  await playground.replaceText('precious');
  await expect(page.getByRole('alert')).toContainText('storage is full');
  await expect(page.locator('.save-state')).toHaveText('Not saved');
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin });
  await playground.button('Try again').click();
  await playground.saved();
  await page.reload();
  await expect(playground.editor).toHaveText('precious');
  await expect(playground.file('greet.js')).toBeVisible();
});

test('with storage denied, the page says so and still works', async ({ page, playground }) => {
  await page.addInitScript(() => {
    const deny = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    Object.defineProperties(window, { indexedDB: { get: deny }, localStorage: { get: deny } });
  });
  await page.goto('./');
  await playground.replaceText('console.log(6 * 7)');
  await expect(page.getByRole('alert')).toContainText('refused to store them (Access is denied.)');
  await playground.button('Run').click();
  await expect(playground.terminal).toContainText('node app.js42');
});

test('a project that version 1 of the store saved opens', async ({ page, playground }) => {
  const saved = JSON.parse(await readFile('web/playground/tests/testdata/store-v1.json', 'utf8'));
  await page.goto('blank.html');
  await page.evaluate(async ({ projects, files }) => {
    const request = indexedDB.open('nodeglass', 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore('projects', { keyPath: 'id' }).put(projects[0]);
      const store = request.result.createObjectStore('files');
      for (const { key, value } of files) store.put({ ...value, data: value.data && Uint8Array.from(value.data) }, key);
    };
    await new Promise((resolve) => request.addEventListener('success', resolve));
  }, saved);
  await page.goto('./#project=fixture');
  await expect(playground.button('Projects: Saved long ago')).toBeVisible();
  await playground.button('Run').click();
  await expect(playground.terminal).toContainText('cat linkhi');
});
