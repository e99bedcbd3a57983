import { readdir, readFile, writeFile } from 'node:fs/promises';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { visitInFirefox } from '../../testing/firefox.ts';
import { expect, test } from '../../testing/fixtures.ts';
import { writeSingleFile } from '../offline/single-file.ts';
import { shareLink } from '../project/share.ts';
import { projectOf } from './playground.ts';

/** Runs in the page: traces the project, reads the trace's output, and goes on to the next page with the results. */
async function drive(next: string, earlier: string[]): Promise<void> {
  async function find<Found extends Element>(selector: string): Promise<Found> {
    for (;;) {
      const problem = document.querySelector('[role=alert]');
      if (problem) throw new Error(problem.textContent);
      const found = document.querySelector<Found>(selector);
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
  async function trace(): Promise<string> {
    (await find<HTMLElement>('[title^="Run, then"]')).click();
    const slider = await find<HTMLInputElement>('[type=range]');
    slider.value = slider.max;
    slider.dispatchEvent(new Event('input'));
    await find('[data-status=saved]');
    return (await find('.trace-output')).textContent;
  }
  const body = JSON.stringify([...earlier, await trace().catch(String)]);
  if (next) location.href = next.replace('#', `?${encodeURIComponent(body)}#`);
  else await fetch('results', { method: 'POST', body });
}

test('in Firefox, a single file written under Node and the site both run, trace and save', async ({
  site,
}, testInfo) => {
  test.setTimeout(300_000);
  const project = projectOf({ 'app.js': "require('fs').writeFileSync('made', ''); console.log(6 * 7)" });
  const siteDriver = `(${drive})('', JSON.parse(decodeURIComponent(location.search.slice(1))))`;
  site.routes.set('drive.js', (_, response) => response.setHeader('content-type', 'text/javascript').end(siteDriver));
  site.addPage('driven.html', `${await readFile('web/dist/index.html', 'utf8')}<script src="drive.js"></script>`);
  const results = new Promise((resolve) => {
    site.routes.set('results', (request, response) => resolve(json(request).finally(() => response.end())));
  });

  const library: typeof import('../../runtime/index.ts') = await import(pathToFileURL('web/dist/nodeglass.js').href);
  const standalone = (await readdir('web/dist/assets')).find((name) => name.startsWith('standalone-'));
  const script = await readFile(`web/dist/assets/${standalone}`, 'utf8');
  const html = await writeSingleFile(project, { script, runtime: await library.downloadAssets() });
  const link = await shareLink(project, `${site.url}driven.html`);
  const file = testInfo.outputPath('project.html');
  await writeFile(file, `${html}<script>(${drive})(${JSON.stringify(link)}, [])</script>`);

  const printed = await visitInFirefox(pathToFileURL(file).href, testInfo.outputPath('profile'), results);
  expect(printed).toEqual(['42\n', '42\n']);
});
