import type { Page } from '@playwright/test';
import type { Limits } from '../index.ts';
import { expect, test } from './page.ts';

/** Runs a program that must be stopped, and checks that its file survives and that the next run works. */
async function runAway(page: Page, source: string, options: { limits?: Partial<Limits>; timeout?: number }) {
  const { result, next } = await page.evaluate(
    async ({ source, options }) => {
      const files = { 'app.js': `require('fs').writeFileSync('kept', 'kept');\n${source}` };
      const box = await nodeglass.createSandbox({ files, limits: options.limits });
      const result = await box.run('node app.js', { timeout: options.timeout }).done;
      const next = await box.run('cat kept').done;
      box.dispose();
      return { result: { ...result, stdout: result.stdout.length }, next };
    },
    { source, options },
  );
  expect(next).toEqual({ exitCode: 0, stdout: 'kept', stderr: '' });
  return result;
}

const endless = [
  'while (true) {}',
  'for (;;) try { for (;;); } catch {} finally { continue }',
  '(function again() { Promise.resolve().then(again) })()',
  '(function again() { process.nextTick(again) })()',
  '(function again() { setImmediate(again) })()',
  '/(a+)+\\1b/.test("a".repeat(99))',
];

test('Stop ends endless work of every kind without replacing the worker', async ({ page }) => {
  const results = await page.evaluate(async (endless) => {
    const box = await nodeglass.createSandbox();
    const terminal = box.openTerminal();
    await terminal.run('STATE=kept').done;
    const results = [];
    for (const command of [...endless.map((code) => `node -e 'console.log(); ${code}'`), 'echo; while :; do :; done']) {
      const job = terminal.run(command);
      for await (const _ of job) job.kill();
      results.push(`${(await job.done).exitCode} ${(await terminal.run('echo $STATE').done).stdout}`);
    }
    return results;
  }, endless);
  expect(results).toEqual(Array(7).fill('137 kept\n'));
});

test('the time limit and an AbortSignal stop a program', async ({ page }) => {
  for (const source of endless) {
    const { exitCode, stderr } = await runAway(page, source, { timeout: 1500 });
    expect([exitCode, stderr]).toEqual([137, 'nodeglass: stopped at the time limit of 1500 ms\n']);
  }
  const aborted = await page.evaluate(async () => {
    const box = await nodeglass.createSandbox();
    const jobs = [AbortSignal.abort(), AbortSignal.timeout(50)].map((signal) => box.run('sleep 1000', { signal }));
    return Promise.all(jobs.map(async (job) => (await job.done).exitCode));
  });
  expect(aborted).toEqual([137, 137]);
});

test('runaway allocation ends at the memory limit', async ({ page }) => {
  const source = 'const all = []; for (;;) all.push(new Array(1000).fill(0))';
  const { exitCode, stderr } = await runAway(page, source, { limits: { memory: 64 << 20 } });
  expect(exitCode).toBe(134);
  expect(stderr).toContain('stopped at the memory limit of 64 MiB');
});

test('a highly compressed stream ends at the memory limit', async ({ page }) => {
  const source = `const { gzipSync, gunzipSync } = require('zlib');
    gunzipSync(Buffer.concat(Array(8000).fill(gzipSync(Buffer.alloc(1 << 20)))))`;
  const { exitCode, stderr } = await runAway(page, source, { limits: { memory: 64 << 20 } });
  expect([exitCode, stderr]).toEqual([134, expect.stringContaining('stopped at the memory limit of 64 MiB')]);
});

test('decompressors that stay open end at a limit of their own', async ({ page }) => {
  const source = `const unfinishedFrameWithHugeWindow = Buffer.from('28b52ffd008808000041', 'hex');
    (function hoard() {
      const stream = require('zlib').createZstdDecompress();
      stream.on('error', (error) => console.error(error.code)).on('data', hoard).write(unfinishedFrameWithHugeWindow);
    })()`;
  expect(await runAway(page, source, {})).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/^(Z_MEM_ERROR\n)+$/),
  });
});

test('a flood of output ends at the output limit', async ({ page }) => {
  const result = await runAway(page, 'for (;;) console.log("x".repeat(999))', { limits: { output: 2 << 20 } });
  expect(result).toEqual({
    exitCode: 137,
    stdout: 2 << 20,
    stderr: '\nnodeglass: stopped at the output limit of 2 MiB\n',
  });
});

test('a fork loop ends at the process limit', async ({ page }) => {
  const source = `require('child_process').fork(__filename).on('exit', (code) => { process.exitCode = code })`;
  const { exitCode, stderr } = await runAway(page, source, { limits: { processes: 5 } });
  expect(exitCode).toBe(1);
  expect(stderr).toContain('EAGAIN (the sandbox is at its limit of 5 processes)');
});

test('files are refused beyond their limits, and a loop of links is an error', async ({ page }) => {
  const limits = { fileBytes: 100_000, fileCount: 100 };
  for (const [code, source] of [
    ['ENOSPC', `for (;;) require('fs').appendFileSync('big', 'x'.repeat(1000))`],
    ['ENOSPC', `for (let i = 0; ; i++) require('fs').mkdirSync('d' + i)`],
    ['ELOOP', `require('fs').symlinkSync('a', 'a'); require('fs').readFileSync('a')`],
  ] as const) {
    expect((await runAway(page, source, { limits })).stderr).toContain(code);
  }
});

test('a file with many hard links is copied to the page once', async ({ page }) => {
  const { names, copies, size } = await page.evaluate(async () => {
    const box = await nodeglass.createSandbox({ files: { big: 'x'.repeat(1000) } });
    await box.run('for i in $(seq 50); do ln big link$i; done').done;
    const contents = Object.values(await box.fs.readTree()).map((entry) => (entry.type === 'file' ? entry.data : []));
    return { names: contents.length, copies: new Set(contents).size, size: contents.at(-1)?.length };
  });
  expect({ names, copies, size }).toEqual({ names: 51, copies: 1, size: 1000 });
});

test('a slow reader slows the program, and loses nothing', async ({ page }) => {
  const { ahead, total } = await page.evaluate(async () => {
    const source = `for (let i = 1; i <= 200; i++) {
      process.stdout.write('x'.repeat(10_000));
      require('fs').writeFileSync('count', String(i));
    }`;
    const box = await nodeglass.createSandbox({ files: { 'app.js': source, count: '0' } });
    let ahead = 0;
    let total = 0;
    for await (const event of box.run('node app.js')) {
      if (total === 0) await new Promise((resolve) => setTimeout(resolve, 300));
      ahead = Math.max(ahead, Number(await box.fs.readFile('count', 'utf8')) * 10_000 - total);
      if (event.type === 'stdout') total += event.bytes.length;
    }
    return { ahead, total };
  });
  expect(total).toBe(2_000_000);
  expect(ahead).toBeLessThan(400_000);
});

test('a worker that stops answering is replaced, with its files and the calls that waited', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const box = await nodeglass.createSandbox({ files: { 'lib/a': 'a' } });
    const terminal = box.openTerminal();
    await terminal.run('cd lib; echo b > b').done;
    // The shell gives no turn to others in a loop that calls no command.
    const job = terminal.run('echo; while ((1)); do ((1)); done');
    let written: Promise<void> | undefined;
    for await (const _ of job) {
      written ??= box.fs.writeFile('lib/c', 'c');
      job.kill();
    }
    const next = await terminal.run('cat a b c').done;
    await written;
    return [(await job.done).exitCode, next.stdout];
  });
  expect(result).toEqual([137, 'ab\nc']);
});

test('a worker that dies is replaced, offline too, and its job says why', async ({ page, context }) => {
  // Without a policy, which would forbid starting a worker from the source in memory.
  await page.route('**/blank.html', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.reload();
  const started = await page.evaluateHandle(async () => {
    const { createSandbox }: typeof nodeglass = await import(new URL('nodeglass.js', location.href).href);
    const box = await createSandbox();
    await box.run('echo kept > kept').done;
    const job = box.run('echo; sleep 1000');
    for await (const _ of job) break;
    return { box, job };
  });
  await context.setOffline(true);
  await page.workers()[0]?.evaluate(() => void setTimeout(() => JSON.parse('broken')));
  const [stopped, next] = await started.evaluate(async ({ box, job }) => [
    await job.done,
    await box.run('cat kept').done,
  ]);
  expect(stopped).toMatchObject({ exitCode: 134, stderr: expect.stringContaining('the sandbox was restarted') });
  expect(next?.stdout).toBe('kept\n');
});
