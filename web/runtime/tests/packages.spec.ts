// Each case is in the format of the parity corpus, and is named after the npm package that it uses.

import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { packageFiles } from '../../testing/packages.ts';
import { judge, perform, runOf } from './corpus.ts';
import { expect, test } from './page.ts';

const folder = 'web/runtime/tests/testdata/packages';

test('popular packages print what they print in Node', async ({ page }) => {
  test.slow();
  let report = '';
  for (const name of readdirSync(folder).map((file) => basename(file, '.txtar'))) {
    const run = runOf(resolve(folder, name));
    for (const [path, text] of Object.entries(packageFiles(name)))
      run.files.push([path, Buffer.from(text).toString('base64')]);
    report += judge(resolve(folder, name), await page.evaluate(perform, run));
  }
  expect(report === '', report).toBe(true);
});
