// The package as a user gets it: npm's tarball, installed in a folder outside the checkout.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '../../testing/fixtures.ts';
import { staticFiles } from '../../testing/server.ts';
import { execute, folderWith } from './command.ts';

const page = (n: number, link: string) =>
  `[Other](./${link})\n\n\`\`\`js run\nconsole.log({ n: ${n} }, '{{ x }}')\n\`\`\`\n`;

let folder: string;

async function succeed(program: string, ...args: string[]): Promise<string> {
  const { code, output } = await execute(folder, program, ...args);
  expect(code, output).toBe(0);
  return output;
}

test.beforeAll(async () => {
  folder = folderWith({
    'package.json': '{ "type": "module" }',
    'demo/app.js': "console.log(require('dep'), require('fs').readdirSync('.'), '</script>')",
    'demo/node_modules/dep/index.js': "module.exports = 'packed'",
    'demo/.env': 'TOKEN=secret',
    'docs/index.md': page(1, 'other'),
    'docs/other.md': page(2, 'index'),
    'docs/.vitepress/config.js': `import nodeglass from 'nodeglass/markdown-it';
      export default { markdown: { config: (md) => md.use(nodeglass) } };`,
    'docs/.vitepress/theme/index.js': "import 'nodeglass/embed'; export { default } from 'vitepress/theme';",
    'typed.ts': `import { createSandbox } from 'nodeglass';
      import remark from 'nodeglass/remark';
      export const code: number = (await (await createSandbox({})).run(remark.name).done).exitCode;
      // @ts-expect-error
      createSandbox({ files: 1 });`,
  });
  // npm runs the prepare script even when told not to, so it packs a copy that has none: web/dist is built already.
  const { scripts, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  mkdirSync(join(folder, 'source'));
  writeFileSync(join(folder, 'source/package.json'), JSON.stringify(manifest));
  cpSync('web/dist', join(folder, 'source/web/dist'), { recursive: true });
  await succeed('npm', 'pack', './source');
  await succeed(
    'npm',
    'install',
    '--offline',
    '--no-audit',
    ...readdirSync(folder).filter((name) => name.endsWith('.tgz')),
  );
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test('has types and notices, and checks docs', async () => {
  await succeed(resolve('node_modules/.bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'typed.ts');
  const notices = readFileSync(join(folder, 'node_modules/nodeglass/web/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['github.com/dop251/goja', '@xterm/xterm', 'parse5', 'The Go Authors'])
    expect(notices).toContain(name);
  expect(await succeed('npx', 'nodeglass', 'check', 'docs')).toContain('2 passed');
});

test('packs a project into one file that runs from file://', async ({ page }) => {
  expect(await succeed('npx', 'nodeglass', 'pack', 'demo', '-o', 'demo.html')).toContain('Left out .env');
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(join(folder, 'demo.html')).href);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.locator('.xterm-rows')).toContainText("packed [ 'app.js', 'node_modules' ] </script>");
});

test('serves the playground', async ({ page }) => {
  const server = spawn(join(folder, 'node_modules/.bin/nodeglass'), ['serve', '--port', '0', '--no-open']);
  try {
    await page.goto(String(await once(server.stdout, 'data')).trim());
    await expect(page.locator('.cm-content')).toBeVisible();
  } finally {
    server.kill();
  }
});

test('runs examples in a VitePress site, after client-side navigation too', async ({ page, serve }) => {
  for (const name of ['vitepress', 'vue'])
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));
  await succeed(resolve('node_modules/.bin/vitepress'), 'build', 'docs');
  await page.goto((await serve(staticFiles(join(folder, 'docs/.vitepress/dist')))).origin);
  for (const n of [1, 2]) {
    await expect(page.locator('node-example .shiki')).toContainText(`n: ${n}`);
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await expect(page.getByRole('log')).toHaveText(`{ n: ${n} } {{ x }}`);
    await page.getByRole('link', { name: 'Other' }).click();
  }
});
