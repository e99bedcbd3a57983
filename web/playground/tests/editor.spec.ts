import { AxeBuilder } from '@axe-core/playwright';
import { entryText } from '../project/text.ts';
import { readZip } from '../project/zip.ts';
import { expect, test } from './playground.ts';

test('files are edited, moved, deleted, dropped in and exported', async ({ page, context, playground }) => {
  const { keyboard } = page;
  const { editor } = playground;
  await playground.open({
    'app.js': '\uFEFFone\r\ntwo\r\n',
    'lib/b.js': 'b',
    'image.png': Uint8Array.of(137, 80, 0),
    'huge.txt': 'x'.repeat(3 << 20),
  });

  await test.step('an IME composes, and each file has its own history', async () => {
    await editor.press('ControlOrMeta+End');
    const devtools = await context.newCDPSession(page);
    await devtools.send('Input.imeSetComposition', { text: 'shijie', selectionStart: 6, selectionEnd: 6 });
    await devtools.send('Input.insertText', { text: '世界' });
    await expect(editor).toHaveText('onetwo世界');
    await playground.file('lib').click();
    await playground.file('b.js').click();
    await playground.replaceText('changed');
    await page.getByRole('tab', { name: 'app.js' }).click();
    await expect(editor).toHaveText('onetwo世界');
  });

  await test.step('renaming keeps the history; deleting can be undone', async () => {
    await playground.file('b.js').click();
    await playground.file('b.js').press('F2');
    await page.getByLabel('New path').fill('app.js');
    await keyboard.press('Enter');
    await expect(page.getByRole('alert')).toHaveText('“app.js” already exists.');
    await page.getByLabel('New path').fill('c.js');
    await keyboard.press('Enter');
    await expect(playground.file('c.js')).toBeFocused();
    await editor.press('ControlOrMeta+z');
    await expect(editor).toHaveText('b');
    await playground.file('c.js').dragTo(playground.file('lib'));
    await playground.file('lib').press('Delete');
    await expect(playground.file('c.js')).toBeHidden();
    await playground.button('Undo').click();
    await expect(playground.file('c.js')).toHaveAttribute('aria-level', '2');
  });

  await playground.file('image.png').click();
  await expect(page.getByText('This file is not UTF-8 text (3 bytes).')).toBeVisible();
  await playground.file('huge.txt').click();
  await expect(page.getByText('This file is too large to edit (3 MiB).')).toBeVisible();

  await test.step('a folder is dropped on the page', async () => {
    const devtools = await context.newCDPSession(page);
    const data = { items: [], files: [`${process.cwd()}/web/examples`], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await devtools.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
    }
    await expect(playground.file('05-cycles.txtar')).toBeVisible();
  });

  await test.step('completion knows Node', async () => {
    await playground.createFile('new.js', "const files = require('node:fs');\n");
    await keyboard.type('files.readFileS');
    await expect(page.getByRole('option', { name: 'readFileSync' })).toBeVisible();
  });

  const zip = await playground.download('Download as zip');
  const { files } = await readZip(new Blob([zip.bytes as BlobPart]), '');
  expect(entryText(files.get('app.js'))).toBe('\uFEFFone\r\ntwo\r\n世界');
  expect(entryText(files.get('lib/c.js'))).toBe('b');
  await playground.choose(/^Projects/, 'New project');
  await expect(playground.file('lib')).toBeHidden();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    playground.choose(/^Projects/, 'Import a zip'),
  ]);
  await chooser.setFiles(zip.path);
  await expect(editor).toHaveText('onetwo世界');
});

test('paths are typed as in a shell, and the command follows its file', async ({ page, playground }) => {
  const { keyboard } = page;
  const name = async (path: string) => {
    await page.locator('.naming input').fill(path);
    await keyboard.press('Enter');
  };
  await page.goto('./');
  await playground.choose(/^Projects/, 'New project');
  await expect(page.locator('.cm-focused .cm-content')).toHaveText('');
  await keyboard.insertText('console.log(__filename)');
  await playground.button('New file').click();
  await name('./src/');
  await playground.file('app.js').press('F2');
  await name('src/');
  await expect(page.getByLabel('Command to run')).toHaveValue('node src/app.js');
  await playground.button('Run').click();
  await expect(playground.terminal).toContainText('/app/src/app.js');

  await playground.file('src').click();
  await playground.button('New file').click();
  await expect(page.getByLabel('Path of the new file')).toHaveValue('');
});

test('no serious accessibility finding, light or dark, wide or narrow', async ({ page, playground }) => {
  const check = async (part = 'html') => {
    const { violations } = await new AxeBuilder({ page })
      .include(part)
      .setLegacyMode()
      .options({ resultTypes: ['violations'], iframes: false })
      .analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect
      .soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => [id, html, failureSummary])))
      .toEqual([]);
    expect(await page.evaluate(() => document.querySelector('#app')?.scrollWidth)).toBe(page.viewportSize()?.width);
  };
  await page.goto('./');
  await expect(playground.terminal).toContainText('/app $');
  await check();
  await playground.choose(/^Projects/, 'Duplicate');
  await playground.saved();
  for (const menu of [/^Projects/, 'Examples', 'More', 'Upload']) {
    await page.getByRole('button', { name: menu }).click();
    await check('.menu:popover-open');
    await page.keyboard.press('Escape');
  }
  for (const [menu, item] of [
    [/^Projects/, 'Rename'],
    ['More', 'Settings'],
    ['More', 'Keyboard shortcuts'],
    ['Share'],
  ] as const) {
    await (item ? playground.choose(menu, item) : playground.button(menu).click());
    await check('dialog');
    await page.keyboard.press('Escape');
  }
  await playground.enter(`node -e "http.createServer((q, r) => r.end('text')).listen(80)"`);
  await expect(page.frameLocator('iframe').locator('pre')).toHaveText('text');
  await check('.output-pane');
  await playground.trace();
  await page.getByRole('slider').fill('30');
  await check();
  await page.getByRole('tab', { name: 'Modules' }).click();
  await page.emulateMedia({ colorScheme: 'dark' });
  await check();
  await page.setViewportSize({ width: 360, height: 700 });
  await page.getByRole('tab', { name: 'Event loop' }).click();
  await check();
});
