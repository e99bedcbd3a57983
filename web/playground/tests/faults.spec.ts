import { writeFile } from 'node:fs/promises';
import { shareLink } from '../project/share.ts';
import { writeZip } from '../project/zip.ts';
import { expect, Playground, projectOf, test } from './playground.ts';

test('a link and a zip that unpack to too much are refused, and open once the limits are raised', async ({
  page,
  playground,
}, testInfo) => {
  const dense = projectOf({ 'app.js': 'dense', 'spaces.txt': ' '.repeat(3 << 20) });
  const link = `./${new URL(await shareLink(dense, 'file:///')).hash}`;
  const zip = testInfo.outputPath('dense.zip');
  await writeFile(zip, Buffer.from(await (await writeZip(dense)).arrayBuffer()));
  const importZip = async () => {
    const chooser = page.waitForEvent('filechooser');
    await playground.choose(/^Projects/, 'Import a zip');
    await (await chooser).setFiles(zip);
  };
  const setLimits = (size: string) => playground.setLimits({ 'Contents of a link': size, 'Size of an import': size });

  await page.goto('./');
  await playground.replaceText('precious');
  await playground.saved();
  await setLimits('2');
  await page.goto(link);
  await importZip();
  await expect(page.getByRole('alert')).toHaveText([
    'That link cannot be opened. It holds more than 2 MiB.',
    '“dense.zip” cannot be imported. It holds more than 2 MiB.',
  ]);

  await page.reload();
  await expect(playground.editor).toHaveText('precious');
  await setLimits('4');
  await page.goto(link);
  await expect(playground.editor).toHaveText('dense');
  await importZip();
  await playground.saved();
  await expect(playground.file('spaces.txt')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a tab that is closed in mid-save warns first, and leaves the last whole save', async ({
  page,
  context,
  playground,
}) => {
  await playground.open({ 'app.js': 'first' });
  await playground.replaceText('saved');
  await playground.saved();
  // The next save makes all its writes, and is then kept from committing.
  const hasWritten = page.waitForEvent('console', (message) => message.text() === 'written');
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      const hold = () => this.count().addEventListener('success', hold);
      const request = put.call(this, value, key);
      if (key) request.addEventListener('success', () => console.log('written'));
      hold();
      return request;
    };
  });
  await playground.replaceText('half saved');
  await hasWritten;
  const warning = page.waitForEvent('dialog');
  const closed = page.waitForEvent('close');
  await page.close({ runBeforeUnload: true });
  expect((await warning).type()).toBe('beforeunload');
  await (await warning).accept();
  await closed;

  const next = new Playground(await context.newPage());
  await next.page.goto('./');
  await expect(next.editor).toHaveText('saved');
  await next.replaceText('saved again');
  await next.saved();
  await next.page.reload();
  await expect(next.editor).toHaveText('saved again');
});

test('a save that is aborted, or whose request fails, names the cause, and a retry saves it', async ({
  page,
  playground,
}) => {
  await playground.open({ 'app.js': 'first' });
  await page.evaluate(() => {
    const { get, put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.get = function (key) {
      IDBObjectStore.prototype.get = get;
      queueMicrotask(() => this.transaction.abort());
      return get.call(this, key);
    };
    // Chromium reports a full store on the transaction, but a browser may fail a single request.
    IDBObjectStore.prototype.put = function (value, key) {
      IDBObjectStore.prototype.put = put;
      put.call(this, value, key);
      return this.add(value, key);
    };
  });
  await playground.replaceText('precious');
  for (const cause of ['The transaction was aborted.', 'Key already exists']) {
    await expect(page.getByRole('alert')).toContainText(cause);
    await playground.button('Try again').click();
  }
  await playground.saved();
  await page.reload();
  await expect(playground.editor).toHaveText('precious');
});

test('saves are durable, and a failed read of another tab’s save is made up for by a retry', async ({
  page,
  context,
  playground,
}) => {
  await playground.open({ 'app.js': 'first' });
  await playground.replaceText('second');
  await playground.saved();
  const other = new Playground(await context.newPage());
  await other.page.goto(page.url());
  await expect(other.editor).toHaveText('second');
  await other.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      document.body.dataset.durability = this.transaction.durability;
      return put.call(this, value, key);
    };
  });
  await page.evaluate(() => {
    const { get } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.get = function (key) {
      IDBObjectStore.prototype.get = get;
      queueMicrotask(() => this.transaction.abort());
      return get.call(this, key);
    };
  });
  await other.editor.fill('third');
  await expect(other.page.locator('body')).toHaveAttribute('data-durability', 'strict');
  await playground.button('Try again').click();
  await expect(playground.editor).toHaveText('third');
  await playground.saved();
  await expect(page.getByRole('alert')).toHaveCount(0);
});
