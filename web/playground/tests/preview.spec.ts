import { expect, test } from './playground.ts';
import { installedPackages } from './registry.ts';

test.use({ serviceWorkers: 'allow' });

const files = {
  'package.json': '{ "name": "notes" }',
  'app.js': `const express = require('express');
    const fs = require('node:fs');
    express()
      .use(express.static('public'), express.urlencoded(), express.json())
      .post('/notes', (request, response) => {
        fs.appendFileSync('notes.txt', request.body.note);
        response.cookie('author', 'ada').redirect('/notes');
      })
      .get('/notes', (request, response) =>
        response.send('<p>' + fs.readFileSync('notes.txt') + ', ' + request.headers.cookie + '</p><a href="/">Home</a>'))
      .post('/double', (request, response) => response.status(201).json(request.body.n * 2))
      .listen(3000);`,
  'public/index.html': `<!doctype html><link rel="stylesheet" href="style.css"><h1>Notes</h1>
    <form method="post" action="/notes"><input name="note" aria-label="Note"><button>Add</button></form>
    <button onclick="location.href = '/notes?from=script'">List</button>
    <p id="fetched"></p><p id="xhr"></p><p id="reach"></p>
    <script type="module" src="main.js"></script>`,
  'public/style.css': '@import "colour.css";',
  'public/colour.css': 'h1 { color: rgb(1, 2, 3) }',
  'public/post.js': `export const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"n":21}' };`,
  'public/main.js': `import { init } from './post.js';
    fetched.textContent = await (await fetch('/double', init)).json();
    const request = new XMLHttpRequest();
    request.open('POST', '/double');
    request.setRequestHeader('content-type', 'application/json');
    request.onload = () => { xhr.textContent = request.status + ' ' + request.responseText };
    request.send(init.body);
    const attempts = [() => top.document, () => parent.document, () => localStorage, () => indexedDB.open('nodeglass')];
    reach.textContent = attempts.map((attempt) => { try { return attempt() } catch (error) { return error.name } });`,
};

test('install express, use it in the preview, and find everything after a reload', async ({
  page,
  playground,
  serve,
}) => {
  const [registry, outside] = [await serve(installedPackages()), await serve((_, response) => response.end())];
  const preview = page.frameLocator('iframe').frameLocator('iframe');
  await playground.open({
    ...files,
    'public/leak.html': `<img src="${outside.origin}/image"><script src="${outside.origin}/script"></script>
      <script>fetch('${outside.origin}/fetch').catch(() => { location.href = '${outside.origin}/page' })</script>`,
  });
  await playground.keptOffline();
  await playground.choose('More', 'Settings');
  await page.getByLabel('npm registry').fill(registry.origin);
  await playground.button('Done').click();
  await playground.command('npm install express');
  await expect(playground.terminal).toContainText(/added \d+ packages/);
  await playground.button('Run').click();

  await expect(preview.getByRole('heading')).toHaveCSS('color', 'rgb(1, 2, 3)', { timeout: 90_000 });
  await expect(preview.locator('#fetched')).toHaveText('42');
  await expect(preview.locator('#xhr')).toHaveText('201 42');
  await expect(preview.locator('#reach')).toHaveText(Array(4).fill('SecurityError').join());
  await preview.getByLabel('Note').fill('买牛奶');
  await preview.getByRole('button', { name: 'Add' }).click();
  await expect(preview.locator('p')).toHaveText('买牛奶, author=ada');
  await preview.getByRole('link').click();
  await preview.getByRole('button', { name: 'List' }).click();
  await expect(page.getByLabel('Address')).toHaveValue('http://localhost:3000/notes?from=script');

  await page.getByLabel('Address').fill('/leak.html');
  await page.keyboard.press('Enter');
  // Loopback means the sandbox's own, where nothing listens on that port.
  await expect(preview.locator('pre')).toContainText('ECONNREFUSED');
  expect(outside.requests).toEqual([]);

  await playground.saved();
  registry.requests.length = 0;
  await page.reload();
  await playground.button('Run').click();
  await preview.getByRole('button', { name: 'List' }).click({ timeout: 90_000 });
  await expect(preview.locator('p')).toContainText('买牛奶');
  expect(registry.requests).toEqual([]);
});
