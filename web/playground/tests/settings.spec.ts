import { expect, test } from './playground.ts';

test('limits and allowed origins are set in Settings, last, and stay out of what is shared', async ({
  page,
  playground,
  serve,
}) => {
  const api = await serve((_, response) => response.setHeader('access-control-allow-origin', '*').end('from outside'));
  const source = `fetch('${api.origin}/').then((r) => r.text()).then(console.log, (e) => console.log(e.cause.message))`;
  await playground.open({ 'app.js': source });
  await playground.createFile('big.txt', 'x'.repeat(2000));
  await playground.saved();
  await playground.command('node app.js');
  await expect(playground.terminal).toContainText('ECONNREFUSED');
  expect(api.requests).toEqual([]);

  // Wrong values keep the dialog open, and a folded one is shown.
  await playground.choose('More', 'Settings');
  const [origins, output] = [page.getByLabel('Allowed origins'), page.getByLabel('Output of a command')];
  await expect(output).toBeHidden();
  for (const wrong of [`${api.origin}/path`, '*', api.origin.replace('127', '*')]) {
    await origins.fill(wrong);
    await playground.button('Done').click();
    await expect(origins).toBeFocused();
  }
  await origins.fill(` ${api.origin}/\n`);
  await page.getByText('Limits', { exact: true }).click();
  await output.fill('0');
  await page.getByText('Limits', { exact: true }).click();
  await playground.button('Done').click();
  await expect(output).toBeFocused();
  await output.fill('0.001');
  await page.getByLabel('File in the editor').fill('0.001');
  await playground.button('Done').click();
  await playground.command('node app.js');
  await expect(playground.terminal).toContainText('from outside');

  await page.reload();
  await playground.file('big.txt').click();
  await expect(page.getByText('This file is too large to edit')).toBeVisible();
  await playground.setLimits({ 'File in the editor': '' });
  await expect(playground.editor).toContainText('xxx');
  await playground.command('cat big.txt');
  await expect(playground.terminal).toContainText('stopped at the output limit');
  await playground.command('node app.js');
  await expect(playground.terminal).toContainText('from outside');

  // A limit that the project is already over loses nothing, and an empty field brings the default back.
  await playground.setLimits({ 'Size of all files': '0.001' });
  await playground.command('wc -c big.txt');
  await expect(playground.terminal).toContainText('ENOSPC');
  await playground.setLimits({ 'Size of all files': '' });
  await playground.command('wc -c big.txt');
  await expect(playground.terminal).toContainText('2000 big.txt');

  await playground.button('Share').click();
  await expect(playground.button('Copy link')).toBeEnabled();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await page.evaluate(() => localStorage.clear());
  await page.goto('blank.html');
  await page.goto(link);
  await playground.command('node app.js');
  await expect(playground.terminal).toContainText('ECONNREFUSED');
  expect(api.requests).toHaveLength(2);
});
