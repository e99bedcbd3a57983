import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { readExamples } from '../../examples/read.ts';
import { expect, test } from './playground.ts';

const sentence = (page: Page) => page.getByRole('status', { name: 'What is happening' });
const area = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const lane = (page: Page, name: string) => page.getByRole('list', { name, exact: true });

/** Steps with an arrow key until the sentence holds the text. */
async function stepTo(page: Page, text: string, key: 'ArrowRight' | 'ArrowLeft' = 'ArrowRight'): Promise<void> {
  await page.getByRole('slider').focus();
  for (let steps = 0; steps < 60 && !(await sentence(page).textContent())?.includes(text); steps++) {
    await page.keyboard.press(key);
  }
  await expect(sentence(page)).toContainText(text);
}

test('each example prints what Node 24 printed', async ({ page, playground }) => {
  await page.goto('./');
  for (const { id, title, want } of readExamples()) {
    await playground.choose('Examples', title);
    await expect(page).toHaveURL(new RegExp(`#example=${id}$`));
    await expect(playground.button(`Projects: ${title}`)).toBeVisible();
    await playground.trace();
    await page.keyboard.press('End');
    await expect.soft(sentence(page)).toHaveText(`The process ends with the exit code ${want.exitCode}.`);
    expect.soft((await page.locator('[data-stream="1"]').allTextContents()).join('')).toBe(want.stdout);
  }
});

test('stepping through the examples', async ({ page, playground }) => {
  const [line, output] = [page.locator('.cm-step-line'), area(page, 'Output')];
  const openTrace = async (id: string, title: string) => {
    await page.goto(`./#example=${id}`);
    await expect(page).toHaveTitle(new RegExp(title));
    await playground.trace();
  };

  await test.step('a cycle', async () => {
    const cache = area(page, 'Cache').getByRole('listitem');
    const edges = (kind: string) => page.locator(`.trace-edge[data-kind=${kind}]`);
    await openTrace('cycles', 'Cycles');
    await expect(sentence(page)).toHaveText('Node has set itself up, and turns to your program.');
    await stepTo(
      page,
      'a.js is still loading: this is a cycle, so the caller gets its unfinished exports, { done: false }',
    );
    await expect(line).toHaveText("const a = require('./a');");
    await expect(playground.editor).toHaveAttribute('aria-label', 'Contents of b.js');
    await expect(cache).toHaveText(['loading app.js', 'loading a.js', 'loading b.js']);
    await expect(edges('cycle')).toHaveCount(1);
    await stepTo(page, 'b.js is in the cache');
    await expect(cache).toHaveText(['loading app.js', 'loaded a.js { done: true }', 'loaded b.js { done: true }']);
    await expect(edges('hit')).toHaveCount(1);
    await expect(output).toHaveText('b sees a.done = false a sees b.done = true');
    await stepTo(page, 'a.js asks for ./b', 'ArrowLeft');
    await expect(cache).toHaveText(['loading app.js', 'loading a.js']);
    await expect(edges('cycle')).toHaveCount(0);
    await expect(output).toHaveText('Nothing has been printed yet.');

    await page.getByRole('tab', { name: 'Loader' }).click();
    await expect(area(page, 'Call chain')).toContainText(/runMain.*_load.*_compile app\.js.*_compile a\.js/);
    await expect(area(page, 'Wrapper')).toContainText(
      /\(function \(exports, require.*exports\.done = false.*\/app\/a\.js/,
    );
    await page.getByLabel('Bootstrap').check();
    await stepTo(page, 'Before any of your code runs, Node sets up nextTick');
  });

  await test.step('the order of callbacks', async () => {
    await openTrace('order', 'The order');
    await stepTo(page, 'writes I/O callback');
    await expect(page.locator('[aria-current=step]')).toHaveText('poll');
    await expect(lane(page, 'I/O')).toContainText('running');
    for (const name of ['nextTick', 'Microtasks', 'Timers', 'Immediates'])
      await expect(lane(page, name)).toContainText('app.js:');
    await stepTo(page, 'writes immediate');
    await expect(page.locator('[aria-current=step]')).toHaveText('check');
    await expect(line).toContainText('setImmediate');
    await expect(lane(page, 'nextTick')).toBeEmpty();
    await expect(output).toHaveText('end of app.js I/O callback nextTick promise immediate');
    await stepTo(page, 'writes nextTick', 'ArrowLeft');
    await expect(lane(page, 'nextTick')).toContainText('running');
    await expect(lane(page, 'Microtasks').getByRole('listitem')).toHaveCount(1);
    await expect(output).toHaveText('end of app.js I/O callback nextTick');
    await playground.button('Play').click();
    await expect(output).toContainText('promise');
    await page.getByRole('tab', { name: 'Process' }).click();
    await expect(area(page, 'Timeline')).toContainText(/program starts.*'beforeExit'.*'exit'.*process ends/s);
  });

  await test.step('a failed require opens on its probes', async () => {
    await openTrace('resolution', 'resolution');
    await expect(sentence(page)).toContainText("MODULE_NOT_FOUND: Cannot find module './helpers'");
    await expect(area(page, 'Resolution')).toContainText(
      /missing \/app\/src\/cli\/helpers\.js .*missing \/app\/src\/cli\/helpers\.json/,
    );
    await expect(line).toContainText("require('./helpers')");
    await stepTo(page, 'Node tries /app/src/config/index.json', 'ArrowLeft');
    await expect(area(page, 'Resolution')).toContainText("require.resolve('../config')");
  });

  await test.step('the export has the form that DevTools needs', async () => {
    await openTrace('order', 'The order');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      playground.button('Export for Perfetto').click(),
    ]);
    const { traceEvents, otherData } = JSON.parse(await readFile(await download.path(), 'utf8'));
    expect(otherData).toEqual({ nodeglass: 1 });
    const find = (ph: string, name: string) =>
      traceEvents.find((event: { ph: string; name: string }) => event.ph === ph && event.name === name);
    const [outer, inner] = [find('X', 'wrapper /app/app.js'), find('X', '_load node:fs')];
    expect(inner.ts).toBeGreaterThan(outer.ts);
    expect(inner.ts + inner.dur).toBeLessThan(outer.ts + outer.dur);
    const [queued, ran] = [find('X', 'queue Timeout'), find('X', 'Timeout')];
    expect(find('s', 'Timeout')).toMatchObject({ ts: queued.ts, cat: queued.cat, id: find('f', 'Timeout').id });
    expect(find('f', 'Timeout')).toMatchObject({ ts: ran.ts, cat: ran.cat });
    expect(find('I', 'write').args.text).toBe('end of app.js\n');
  });
});

test('with 500 modules and 50,000 events, a step draws only a little', async ({ page, playground }) => {
  const modules = Array.from({ length: 500 }, (_, n) => [
    `node_modules/m/${n}.js`,
    `require('./${n >> 1}'); require('./0');`,
  ]);
  await playground.open({
    ...Object.fromEntries(modules),
    'app.js': `for (let n = 499; n > 0; n--) require('m/' + n);
      for (let n = 0; n < 10000; n++) process.nextTick(() => console.log(n));`,
  });
  await playground.trace();
  for (const name of ['Loader', 'Event loop', 'Process', 'Modules']) {
    await page.getByRole('tab', { name }).click();
    const slider = page.getByRole('slider');
    await slider.fill(String(Number(await slider.getAttribute('max')) - 5000));
    expect(await page.locator('.trace *').count()).toBeLessThan(name === 'Modules' ? 6000 : 700);
  }
  await expect(area(page, 'Cache').getByRole('listitem')).toHaveCount(501);
  await expect(sentence(page)).toHaveText('The program writes 5000 to stdout.');

  await page.getByRole('slider').press('End');
  await expect(area(page, 'Dependency graph').getByText('app.js', { exact: true })).toBeInViewport();

  await page.getByLabel('Packages').uncheck();
  await page.getByRole('slider').fill('5');
  await expect(sentence(page)).toContainText('node_modules/m/499.js is not in the cache');
  await page.keyboard.press('ArrowRight');
  await expect(sentence(page)).toContainText('node_modules/m/499.js has finished');
});
