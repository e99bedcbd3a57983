import type { FileChange } from '../index.ts';
import { expect, test } from './page.ts';

test('runs a project, with input, environment and exit code, and keeps its files', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const files = {
      'app.js': `const fs = require('fs');
        fs.writeFileSync('out.txt', require('./lib/name') + fs.readFileSync(0));
        console.log(process.env.A, process.env.B);
        console.error('\\ufeff好');
        process.exitCode = 3;`,
      'lib/name.js': new TextEncoder().encode('module.exports = "é"'),
    };
    const box = await nodeglass.createSandbox({ files, env: { A: 'a', B: 'a' } });
    const done = await box.run('node app.js', { env: { B: 'b' }, stdin: '!' }).done;
    return { ...done, written: await box.fs.readFile('out.txt', 'utf8') };
  });
  expect(result).toEqual({ exitCode: 3, stdout: 'a b\n', stderr: '\ufeff好\n', written: 'é!' });
});

test('streams events, takes input as it comes, and joins a character split between writes', async ({ page }) => {
  const { text, traced } = await page.evaluate(async () => {
    const source = `process.stdout.write(Buffer.from([0x3f, 0xe5]));
      process.stdin.on('data', () => process.stdout.write(Buffer.from([0xa5, 0xbd])))`;
    const box = await nodeglass.createSandbox({ files: { 'app.js': source } });
    const job = box.run('node app.js', { trace: true });
    const seen = { text: '', traced: [] as string[] };
    for await (const event of job) {
      if (event.type === 'trace') seen.traced.push(...event.events.map(({ type }) => type));
      else seen.text += event.text;
      if (event.type === 'stdout' && event.text === '?') job.write('go');
      if (event.type === 'stdout' && event.text === '好') job.end();
    }
    return seen;
  });
  expect(text).toBe('?好');
  expect(traced).toContain('bootstrap');
  expect(traced.at(-1)).toBe('exit');
});

test('box.fs behaves as Node does', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const { fs } = await nodeglass.createSandbox({ files: { empty: { type: 'directory' } } });
    await fs.mkdir('a/b', { recursive: true });
    await fs.writeFile('a/b/c', 'text');
    await fs.rename('a/b', 'a/d');
    await fs.symlink('a/d/c', 'link');
    await fs.chmod('link', 0o700);
    await fs.rm('missing', { force: true });
    const failures = [
      fs.readFile('missing'),
      fs.rm('a'),
      fs.mkdir('a'),
      fs.writeTree({ '../x': '' }),
      fs.stat(1 as never),
    ];
    const tree = Object.entries(await fs.readTree()).map(([path, { type }]) => `${type} ${path}`);
    const codes = await Promise.all(failures.map((call) => call.catch((error) => error.code)));
    return { tree, codes, stat: await fs.stat('link'), names: await fs.readdir('/app'), to: await fs.readlink('link') };
  });
  expect(result).toMatchObject({
    tree: ['directory a', 'directory a/d', 'file a/d/c', 'directory empty', 'symlink link'],
    codes: ['ENOENT', 'EISDIR', 'EEXIST', 'EINVAL', 'ERR_INVALID_ARG_TYPE'],
    stat: { type: 'file', size: 4, mode: 0o700 },
    names: ['a', 'empty', 'link'],
    to: 'a/d/c',
  });
});

test('a watcher can keep an exact copy of the files', async ({ page }) => {
  const { copy, actual, origins } = await page.evaluate(async () => {
    const box = await nodeglass.createSandbox();
    const entries = new Map<string, FileChange['entry']>();
    const origins = new Set<string>();
    box.fs.watch('.', (changes) => {
      for (const { path, entry, origin } of changes) {
        if (entry) entries.set(path, entry);
        else entries.delete(path);
        origins.add(origin);
      }
    });
    await box.fs.writeTree({ 'a/b/c': '1', 'a/d': '2', 'e/f': '3', g: '4' });
    await box.run('mv a x; rm -r e g; ln -s x e; mkdir g; echo 5 > e/b/c; ln x/d g/h; echo 6 >> g/h; touch /tmp/t')
      .done;
    return { copy: Object.fromEntries(entries), actual: await box.fs.readTree(), origins: [...origins] };
  });
  expect(Object.keys(actual)).toEqual(['e', 'g', 'g/h', 'x', 'x/b', 'x/b/c', 'x/d']);
  expect(copy).toEqual(actual);
  expect(origins).toEqual(['api', 'command']);
});

test('copying files to the page leaves their access times alone', async ({ page }) => {
  const { stdout } = await page.evaluate(async () => {
    const box = await nodeglass.createSandbox({ files: { a: 'a' } });
    await box.run(`node -e "fs.utimesSync('a', 1, 2)"`).done;
    return box.run(`node -p "fs.statSync('a').atimeMs"`).done;
  });
  expect(stdout).toBe('1000\n');
});

test('a terminal keeps its state, edits input and goes on showing background jobs', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const box = await nodeglass.createSandbox({ files: { '好/a.js': '' } });
    const background = Promise.withResolvers<string>();
    const terminal = box.openTerminal({ columns: 50, onBackgroundOutput: ({ text }) => background.resolve(text) });
    await terminal.run('cd 好; X=1; (until [ -e go ]; do sleep 0.01; done; printf late) &').done;
    const job = terminal.run('read line; echo $X $line; node -p "`echo process.stdout.columns`+String()"');
    job.write('hi\r');
    const { stdout } = await job.done;
    await box.fs.writeFile('好/go', '');
    return {
      stdout,
      cwd: terminal.cwd,
      late: await background.promise,
      completion: await terminal.complete('echo 好 a'),
    };
  });
  expect(result).toEqual({
    stdout: 'hi\n1 hi\n50\n',
    cwd: '/app/好',
    late: 'late',
    completion: { start: 7, candidates: ['a.js'] },
  });
});

test('box.fetch reaches a server in the sandbox, cookies and streams included', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const source = `require('http').createServer((request, response) => {
      response.writeHead(201, { 'set-cookie': ['a=1', 'b=2'], seen: request.headers.cookie });
      request.pipe(response);
    }).listen(3000)`;
    const box = await nodeglass.createSandbox({ files: { 'server.js': source } });
    const reports: number[][] = [];
    const job = box.run('node server.js');
    await new Promise((listening) => box.watchPorts((ports) => listening(reports.push(ports))));
    const init = { method: 'POST', body: 'x'.repeat(300_000), headers: { cookie: 'c=3' } };
    const response = await box.fetch('http://localhost:3000/', init);
    const { status, headers } = response;
    const length = (await response.text()).length;
    job.kill('SIGTERM');
    const { exitCode } = await job.done;
    const refused = await box.fetch('http://localhost:3000/').catch((error) => error.code);
    return { status, length, cookies: headers.getSetCookie(), seen: headers.get('seen'), reports, exitCode, refused };
  });
  expect(result).toEqual({
    status: 201,
    length: 300_000,
    cookies: ['a=1', 'b=2'],
    seen: 'c=3',
    reports: [[3000], []],
    exitCode: 143,
    refused: 'ECONNREFUSED',
  });
});

test('deterministic runs repeat, and their timers are instant', async ({ page }) => {
  const [first, second] = await page.evaluate(async () => {
    const files = { 'app.js': 'setTimeout(() => console.log(Date.now(), Math.random()), 36e5)' };
    const box = await nodeglass.createSandbox({ files, deterministic: true });
    return [await box.run('node app.js').done, await box.run('node app.js').done];
  });
  expect(first?.stdout).toMatch(/^\d+ 0\.\d+\n$/);
  expect(second).toEqual(first);
});

test('many sandboxes share a few workers and no files', async ({ page, site }) => {
  const outputs = await page.evaluate(async () => {
    const create = (_: unknown, i: number) => nodeglass.createSandbox({ files: { [`f${i}`]: '' } });
    const boxes = await Promise.all(Array.from({ length: 50 }, create));
    const outputs = [];
    for (const box of boxes)
      await box.run('ls > /tmp/list; chmod 600 f*; ln f* twin; echo old > twin; ln f* another').done;
    for (const box of boxes)
      outputs.push((await box.run('echo x >> twin; cat /tmp/list f*; ls -l f* | head -c 10').done).stdout);
    return outputs;
  });
  expect(outputs).toEqual(Array.from({ length: 50 }, (_, i) => `f${i}\nold\nx\n-rw-------`));
  expect(page.workers().length).toBeLessThanOrEqual(2);
  expect(site.requests.filter((path) => path.endsWith('.bin'))).toHaveLength(1);
});

test('bad options are refused by name, and a disposed sandbox says so', async ({ page }) => {
  const messages = await page.evaluate(async () => {
    const box = await nodeglass.createSandbox();
    const running = box.run('sleep 1000');
    box.dispose();
    const attempts = [
      nodeglass.createSandbox({ network: ['http://localhost/path'] }),
      nodeglass.createSandbox({ limits: { memory: -1 } }),
      nodeglass.createSandbox({ files: { a: 1 as never } }),
      nodeglass.createSandbox({ files: { a: 'too long' }, limits: { fileBytes: 4 } }),
      box.fs.readdir('.'),
    ];
    const messages = await Promise.all(attempts.map((attempt) => attempt.catch((error) => error.message)));
    return [...messages, (await running.done).exitCode];
  });
  expect(messages).toEqual([
    expect.stringContaining('write http://localhost,'),
    'limits.memory must be a positive number',
    expect.stringContaining('The content of a must be'),
    expect.stringContaining('ENOSPC'),
    'The sandbox has been disposed',
    137,
  ]);
});
