import { packageFiles } from '../../testing/packages.ts';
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
    const attempts = [() => top.document, () => parent.document, () => top.localStorage, () => indexedDB.open('nodeglass')];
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
  await expect(preview.locator('p')).toHaveText(['买牛奶, author=ada']);
  await preview.getByRole('link').click();
  await preview.getByRole('button', { name: 'List' }).click();
  await expect(page.getByLabel('Address')).toHaveValue('http://localhost:3000/notes?from=script');

  await page.getByLabel('Address').fill('/leak.html');
  await page.keyboard.press('Enter');
  // Loopback means the sandbox's own, where nothing listens on that port.
  await expect(page.frameLocator('iframe').locator('pre')).toContainText('ECONNREFUSED');
  expect(outside.requests).toEqual([]);

  await playground.saved();
  registry.requests.length = 0;
  await page.reload();
  await playground.button('Run').click();
  await preview.getByRole('button', { name: 'List' }).click({ timeout: 90_000 });
  await expect(preview.locator('p')).toContainText(['买牛奶']);
  expect(registry.requests).toEqual([]);
});

const live = {
  'app.js': `const pages = {
      '/': (response) => response.setHeader('set-cookie', ['seen=1', 'secret=2; HttpOnly']).end(require('fs').readFileSync('index.html')),
      '/events': (response) => response.setHeader('content-type', 'text/event-stream')
        .on('close', () => console.log('stream closed')).write('event: tick\\ndata: 世界\\n\\n'),
      '/zipped': (response, { headers }) => response.setHeader('content-encoding', 'gzip')
        .end(require('zlib').gzipSync(headers.cookie + ' ' + headers.referer)),
      '/never': () => {},
    };
    const server = require('http').createServer((request, response) => pages[request.url](response, request)).listen(3000);
    new (require('ws').WebSocketServer)({ server, path: '/socket' }).on('connection', (socket) => {
      socket.on('pong', () => { socket.send('in ', { fin: false }); socket.send('pieces'); }).ping();
      socket.on('message', (data, binary) => data == 'bye' ? socket.close(4000, 'done') : socket.send(data, { binary }));
    });`,
  'index.html': `<!doctype html><input autofocus><p id="events"></p><p id="socket"></p><p id="refused"></p><p id="zipped"></p><p id="kept"></p>
    <button onclick="location.reload()">Again</button> <a href="/never">Never</a> <a href="/events">Events</a>
    <script>
      kept.textContent = [localStorage.visits = Number(localStorage.getItem('visits')) + 1, document.cookie];
      document.cookie = 'own=3';
      new EventSource('/events').addEventListener('tick', ({ data }) => events.textContent = data);
      fetch(location.origin + '/zipped').then(async (response) => zipped.textContent = await response.text());
      new WebSocket('/elsewhere').onclose = ({ code }) => refused.textContent = code;
      const [ws, heard] = [new WebSocket('ws://' + location.host + '/socket', 'chat'), []];
      ws.onmessage = ({ data }) => {
        if (heard.push(data.size ?? data.length) > 1) return;
        for (const message of [new Uint8Array(70000), 'é'.repeat(200), 'bye']) ws.send(message);
      };
      ws.onclose = ({ code, reason, wasClean }) => socket.textContent = [ws.protocol, heard, code, reason, wasClean];
    </script>`,
};

test('a previewed page has streams, WebSockets and storage, and a reload asks the server', async ({
  page,
  playground,
}) => {
  const preview = page.frameLocator('iframe').frameLocator('iframe');
  await playground.open({ ...live, ...packageFiles('ws') });
  await playground.keptOffline();
  await playground.button('Run').click();
  await expect(preview.locator('p')).toHaveText(
    ['世界', 'chat,9,70000,200,4000,done,true', '1006', 'seen=1; secret=2; own=3 http://localhost:3000/', '1,seen=1'],
    { timeout: 90_000 },
  );

  await playground.file('index.html').click();
  await playground.editor.press('ControlOrMeta+End');
  await page.keyboard.insertText('<h1>Edited</h1>');
  await preview.getByRole('button').click();
  await expect(preview.getByRole('heading')).toHaveText('Edited');
  await expect(preview.locator('#kept')).toHaveText('2,seen=1; own=3');
  await expect(preview.getByRole('textbox')).toBeFocused();
  await page.keyboard.type('typed');
  await expect(preview.getByRole('textbox')).toHaveValue('typed');
  await expect(playground.terminal).toContainText('stream closed');

  await preview.getByRole('link', { name: 'Never' }).click();
  await expect(page.getByText('Waiting for the server')).toBeVisible();
  await preview.getByRole('link', { name: 'Events' }).click();
  await expect(page.frameLocator('iframe').locator('pre')).toHaveText('event: tick data: 世界');
  await expect(page.getByText('Waiting for the server')).toBeHidden();
});
