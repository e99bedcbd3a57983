// Runs the parity corpus in the browser. PARITY is a regular expression that chooses cases by name, and
// PARITY_TRACE=1 turns tracing on.

import { caseNames, judge, perform, runOf } from './corpus.ts';
import { expect, test } from './page.ts';

const { PARITY = '', PARITY_TRACE } = process.env;
const names = caseNames.filter((name) => new RegExp(PARITY).test(name));

test.describe.configure({ mode: 'parallel', timeout: 600_000 });

for (const folder of new Set(names.map((name) => name.split('/')[0]))) {
  const cases = names.filter((name) => name.startsWith(`${folder}/`));
  test(`parity: ${folder} (${cases.length} cases)`, async ({ page }) => {
    let report = '';
    for (const name of cases) report += judge(name, await page.evaluate(perform, runOf(name, Boolean(PARITY_TRACE))));
    expect(report === '', report).toBe(true);
  });
}
