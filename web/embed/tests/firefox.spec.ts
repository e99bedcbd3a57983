import { text } from 'node:stream/consumers';
import { visitInFirefox } from '../../testing/firefox.ts';
import { expect, test } from '../../testing/fixtures.ts';

test('an example runs in Firefox', async ({ site }, testInfo) => {
  const script = `import './embed.js';
    const example = document.querySelector('node-example');
    await example.run();
    await fetch('printed', { method: 'POST', body: example.shadowRoot.querySelector('[role=log]').textContent });`;
  site.routes.set('drive.js', (_, response) => response.setHeader('content-type', 'text/javascript').end(script));
  site.addPage(
    'docs.html',
    '<script type="module" src="drive.js"></script><node-example><pre>console.log(6 * 7)</pre>',
  );
  const printed = new Promise((resolve) => {
    site.routes.set('printed', (request, response) => resolve(text(request).finally(() => response.end())));
  });
  expect(await visitInFirefox(`${site.url}docs.html`, testInfo.outputPath('profile'), printed)).toBe('42\n');
});
