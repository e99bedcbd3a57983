import type { RequestListener } from 'node:http';
import { installedPackages } from '../../playground/tests/registry.ts';
import { expect, test } from './page.ts';

test('a registry that fails, breaks off, sends other bytes or stalls loses nothing, and a retry works', async ({
  page,
  serve,
}) => {
  const healthy = installedPackages();
  let fault: RequestListener | undefined;
  const registry = await serve((request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    ((request.url?.endsWith('.tgz') && fault) || healthy)(request, response);
  });
  const box = await page.evaluateHandle(
    (registry) => nodeglass.createSandbox({ registry, files: { 'package.json': '{}' } }),
    registry.origin,
  );
  const install = (timeout?: number) =>
    box.evaluate(async (box, timeout) => {
      const { stderr } = await box.run('npm install ms', { timeout }).done;
      return { stderr, files: (await box.run('ls -A . /tmp; cat package.json').done).stdout };
    }, timeout);

  const faults: [RequestListener, string, number?][] = [
    [(_, response) => response.writeHead(503).end(), 'The registry answered 503'],
    [(_, response) => response.write('half', () => response.destroy()), 'code ENETWORK'],
    [(_, response) => response.end('other bytes'), 'is not what was published'],
    [(_, response) => response.write('half'), 'stopped at the time limit', 500],
  ];
  for (const [listener, message, timeout] of faults) {
    fault = listener;
    expect(await install(timeout)).toEqual({
      stderr: expect.stringContaining(message),
      files: '.:\npackage.json\n\n/tmp:\n{}',
    });
  }
  fault = undefined;
  expect(await install()).toEqual({ stderr: '', files: expect.stringContaining('"ms": "^') });
});

test("an embedder sets the limits of a package's archive", async ({ page, serve }) => {
  const registry = await serve(installedPackages());
  const results = await page.evaluate(async (registry) => {
    const results = [];
    for (const limits of [{ packageBytes: 5000 }, { packageFiles: 2 }, {}]) {
      const box = await nodeglass.createSandbox({ registry, limits });
      results.push((await box.run('npm install ms').done).stderr);
      box.dispose();
    }
    return results;
  }, registry.origin);
  expect(results).toEqual([
    expect.stringContaining('unpacks to more than the limit of 5000 bytes (packageBytes)'),
    expect.stringContaining('unpacks to more than the limit of 2 files (packageFiles)'),
    '',
  ]);
});
