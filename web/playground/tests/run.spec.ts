import type { Route } from '@playwright/test';
import { expect, test } from './playground.ts';

test('edit several files and run them, with the network off', async ({ page, context, playground, site }) => {
  const requested: string[] = [];
  context.on('request', (request) => requested.push(request.url()));
  await page.goto('./');
  await playground.finished();
  await expect(playground.terminal).toContainText('/app $');
  await context.setOffline(true);

  await playground.replaceText("console.log(require('./lib/sum')(require('./data.json')), new Map([[1, __filename]]))");
  await playground.createFile('lib/sum.js', 'module.exports = (list) => list.reduce((a, b) => a + b)');
  await playground.createFile('data.json', '[20, 22]');
  await playground.command('node app.js');
  await expect(playground.terminal).toContainText("42 Map(1) { 1 => '/app/app.js' }");

  await test.step('Stop ends an endless loop, and the files survive', async () => {
    await playground.file('app.js').click();
    await playground.replaceText(
      "require('fs').writeFileSync('made.txt', 'kept'); console.log('spin'); while (true) {}",
    );
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(playground.terminal).toContainText('spin');
    await expect(playground.file('made.txt')).toBeVisible();
    await playground.button('Stop').click();
    await expect(playground.status).toHaveText('Exit code 137');
    await playground.command('cat made.txt data.json');
    await expect(playground.terminal).toContainText('kept[20, 22]');
  });

  await test.step('the failing line is marked, and stack frames are links', async () => {
    await playground.replaceText("const sum = require('./lib/sum');\n\nsum(null);");
    await playground.button('Run').click();
    await expect(page.locator('.cm-error-line')).toContainText('list.reduce');
    await expect(page.locator('.cm-error-line')).toHaveAttribute(
      'data-note',
      /^TypeError: Cannot read properties of null/,
    );
    const frame = await playground.terminal.locator('> div', { hasText: '/app/app.js:3:1' }).boundingBox();
    const [x, y] = [(frame?.x ?? 0) + 260, (frame?.y ?? 0) + 8];
    await page.mouse.move(x, y, { steps: 2 });
    await page.mouse.click(x, y);
    await expect(page.locator('.cm-focused .cm-activeLine')).toHaveText('sum(null);');
  });
  expect(site.requests.filter((path) => path.endsWith('.bin'))).toHaveLength(1);
  expect(requested.filter((url) => !url.startsWith(site.url) && !url.startsWith('blob:'))).toEqual([]);
});

test('the terminal edits lines, remembers, completes and passes keys to programs', async ({ page, playground }) => {
  const { keyboard } = page;
  const lastRow = playground.terminal.locator('> div', { hasText: /\S/ }).last();
  await playground.open({
    'sub/长名字.txt': 'wide contents\n',
    'echo.js':
      "console.log('listening'); process.stdin.on('data', (d) => console.log('got', d.length)).on('end', () => console.log('end'))",
  });
  await playground.command('cd sub');
  await keyboard.type('cat ');
  await keyboard.insertText('长');
  await keyboard.press('Tab');
  await expect(lastRow).toHaveText('/app/sub $ cat 长名字.txt');
  await keyboard.press('Enter');
  await expect(playground.terminal).toContainText('wide contents');
  await playground.finished();

  await test.step('a wrapped line of wide characters is redrawn in place', async () => {
    await keyboard.insertText(`echo ${'界'.repeat(70)}`);
    await keyboard.press('Home');
    await keyboard.type('#');
    await keyboard.press('End');
    await keyboard.press('Backspace');
    await expect(playground.terminal).toContainText(/contents\/app\/sub \$ #echo (界 ?){69}\s*$/);
    await keyboard.press('Control+c');
    await keyboard.press('ArrowUp');
    await keyboard.press('ArrowUp');
    await expect(lastRow).toHaveText('/app/sub $ cd sub');
    await keyboard.press('Control+u');
  });

  await playground.enter('node ../echo.js');
  await expect(playground.terminal).toContainText('listening');
  await playground.enter('abc');
  await expect(playground.terminal).toContainText('got 4');
  await keyboard.press('Control+d');
  await expect(playground.terminal).toContainText('got 4end');
  await playground.finished();

  await playground.enter(`node -e "for (;;) console.log('flood')"`);
  await expect(playground.terminal).toContainText('floodflood');
  await keyboard.press('Control+c');
  await expect(playground.status).toHaveText('Exit code 130');
});

test('a second terminal talks to a server that is being traced', async ({ page, playground }) => {
  await playground.open({ 'app.js': "require('http').createServer((q, r) => r.end('got ' + q.url)).listen(3000)" });
  await playground.button('Trace').click();
  await expect(page.getByLabel('Address')).toBeVisible({ timeout: 90_000 });
  await playground.button('Open a second terminal').click();
  const second = page.getByRole('region', { name: 'Second terminal' });
  await expect(second.getByLabel('Terminal input')).toBeFocused();
  await page.keyboard.type('curl \\\nlocalhost:3000/x\n');
  await expect(second.locator('.xterm-rows')).toContainText('got /x');
  await playground.button('Close the second terminal').click();
  await expect(second).toBeHidden();
  await page.getByRole('tab', { name: 'Trace' }).click();
  await playground.button('Stop and show the trace').click();
  await expect(page.getByRole('slider')).toBeVisible();
});

test('the page can be edited while the runtime downloads, and a failed download can be retried', async ({
  page,
  playground,
}) => {
  const held = new Promise<Route>((resolve) => page.route('**/nodeglass-*.bin', resolve, { times: 1 }));
  await page.goto('./');
  await expect(page.getByRole('progressbar', { name: 'Loading Node' })).toBeVisible();
  await playground.replaceText('console.log(6 * 7)');
  await (await held).fulfill({ status: 503 });
  await expect(page.getByRole('alert')).toContainText('the server answered 503');
  await playground.button('Try again').click();
  await playground.button('Run').click();
  await expect(playground.terminal).toContainText('node app.js42');
  await expect(page.getByRole('alert')).toBeHidden();
});
