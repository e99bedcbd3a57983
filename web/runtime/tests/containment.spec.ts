import { expect, test } from './page.ts';

test('a program sees nothing of the browser or of Go', async ({ page }) => {
  const { stdout } = await page.evaluate(async () => {
    const source = `const names = ['document', 'window', 'self', 'location', 'indexedDB', 'caches', 'XMLHttpRequest',
        'importScripts', 'postMessage', 'Go', 'nodeglassHost'];
      const globals = [globalThis, Function('return this')(), require('vm').runInNewContext('this')];
      console.log(names.filter((name) => globals.some((global) => name in global)));
      try { require('internal/child_process/binding') } catch (error) { console.log(error.code) }
      console.log(require('fs').readdirSync('/').join(' '))`;
    const box = await nodeglass.createSandbox({ files: { 'app.js': source } });
    return box.run('node app.js').done;
  });
  expect(stdout).toBe('[]\nMODULE_NOT_FOUND\napp bin dev home tmp usr\n');
});

test('one sandbox cannot reach the ports or processes of another', async ({ page }) => {
  const { stdout } = await page.evaluate(async () => {
    const [first, second] = [await nodeglass.createSandbox(), await nodeglass.createSandbox()];
    first.run(`node -e "require('http').createServer((_, response) => response.end('secret')).listen(3000)"`);
    await new Promise((listening) => first.watchPorts(listening));
    return second.run('curl -s localhost:3000; echo $?; ps | grep -c "[n]ode"').done;
  });
  expect(stdout).toBe('7\n0\n');
});

test('programs reach only the listed origins, without cookies and without redirects', async ({ page, serve }) => {
  const unlisted = await serve((_, response) => response.setHeader('access-control-allow-origin', '*').end('reached'));
  const listed = await serve((request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    if (request.url === '/away') return response.writeHead(302, { location: unlisted.origin }).end();
    response.write(`${request.method} ${request.headers.cookie} ${request.headers.referer} `);
    request.pipe(response);
  });
  const outputs = await page.evaluate(
    async ([listed = '', unlisted]) => {
      await cookieStore.set({ name: 'session', value: 'secret', path: '/' });
      const source = `for (const url of process.argv.slice(2)) {
        console.log(await fetch(url, { method: 'POST', body: 'body' }).then((r) => r.text(), (error) => error.message));
      }`;
      const outputs = [];
      for (const network of [undefined, [listed]]) {
        const box = await nodeglass.createSandbox({ files: { 'app.mjs': source }, network });
        outputs.push((await box.run(`node app.mjs ${listed} ${listed}/away ${unlisted}`).done).stdout);
      }
      return outputs;
    },
    [listed.origin, unlisted.origin],
  );
  expect(outputs).toEqual(['fetch failed\n'.repeat(3), 'POST undefined undefined body\nfetch failed\nfetch failed\n']);
  expect(listed.requests).toEqual(['/', '/away']);
  expect(unlisted.requests).toEqual([]);
});
