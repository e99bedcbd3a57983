import { json } from 'node:stream/consumers';
import { visitInFirefox } from '../../testing/firefox.ts';
import { expect, test } from '../../testing/fixtures.ts';
import { caseNames, judge, type Outcome, perform, type Run, runOf } from './corpus.ts';

test('Firefox runs programs, stops an endless one, and survives recursion', async ({ site }, testInfo) => {
  test.setTimeout(400_000);
  const names = caseNames.filter((name) => /^bootstrap\/|recursion|deep-|worker-messages/.test(name));
  const endless: Run = { files: [], command: 'node -e "for (;;);"', options: { timeout: 300 } };
  const runs = [endless, ...names.map((name) => runOf(name))];
  const script = `const outcomes = [];
    try {
      globalThis.nodeglass = await import('./nodeglass.js');
      for (const run of ${JSON.stringify(runs)}) outcomes.push(await (${perform})(run));
    } catch (error) {
      outcomes.unshift({ stderr: String(error) });
    }
    await fetch('outcomes', { method: 'POST', body: JSON.stringify(outcomes) });`;
  site.addPage('smoke.html', '<script type="module" src="smoke.js"></script>');
  site.routes.set('smoke.js', (_, response) => response.setHeader('content-type', 'text/javascript').end(script));
  const reported = new Promise((resolve) => {
    site.routes.set('outcomes', (request, response) => resolve(json(request).finally(() => response.end())));
  });

  const outcomes = (await visitInFirefox(
    `${site.url}smoke.html`,
    testInfo.outputPath('profile'),
    reported,
  )) as Outcome[];
  expect(outcomes.shift()).toMatchObject({ exit: 137 });
  expect(outcomes).toHaveLength(names.length);
  expect(outcomes.map((outcome, i) => judge(names[i] ?? '', outcome)).join('')).toBe('');
});
