import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { execute, folderWith } from './command.ts';

const nodeglass = (cwd: string, ...args: string[]) =>
  execute(cwd, process.execPath, resolve('web/dist/cli.js'), ...args);

const markdown = (output: string, marker = '```') =>
  `# Größe  \n\n\`\`\`js run\nconsole.log('名\\n\\n\\x60\\x60\\x60'); console.error('<b>')\n\`\`\`\n\n${marker}text output\n${output}${marker}\n\nEnd`;
const html = (output: string) =>
  `<P class=a>Größe</P>\n<node-example><pre>console.log('\\n1 &lt; 2')</pre>\n<pre data-output>${output}</pre></node-example>`;

const savedAs: Record<string, (text: string) => string> = {
  'plain.md': (text) => text,
  'windows 名.md': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'deep/list.md': (text) => `- ${text.replace(/\n(?=.)/g, '\n  ')}`,
  'tab.md': (text) => `-\t${text.replace(/\n(?=.)/g, '\n\t')}`,
  'quote.mdx': (text) => text.replace(/^(?=.)/gm, '> ').replace(/^$/gm, '>'),
};

const documents = (inMarkdown: string, inHtml: string) => ({
  ...Object.fromEntries(Object.entries(savedAs).map(([name, save]) => [name, save(inMarkdown)])),
  'page.html': inHtml,
});

test('check reports stale output, and --update rewrites that and nothing else', async () => {
  const folder = folderWith({
    ...documents(markdown('名\nold\n'), html('old')),
    'node_modules/skipped.md': markdown(''),
  });
  const stale = await nodeglass(folder, 'check', '.');
  expect(stale.output).toContain('plain.md:3: the recorded output is stale\n  名\n- old\n+ \n+ ```\n+ <b>\n');
  expect(stale).toMatchObject({ code: 1, output: expect.stringContaining('0 passed, 6 failed') });

  expect((await nodeglass(folder, 'check', '.', '--update')).code).toBe(0);
  for (const [name, text] of Object.entries(documents(markdown('名\n\n```\n<b>\n', '````'), html('\n&#10;1 &lt; 2')))) {
    expect(readFileSync(join(folder, name), 'utf8'), name).toBe(text);
  }
  expect(await nodeglass(folder, 'check', '.')).toEqual({ code: 0, output: '6 passed, 0 failed\n' });
  rmSync(folder, { recursive: true });
});

test('check fails an example that throws or hangs, and lets none read the host', async () => {
  const fence = (info: string, code: string) => `\`\`\`js run ${info}\n${code}\n\`\`\`\n\n`;
  const folder = folderWith({ 'beside.txt': 'host' });
  const reads = `require('assert').throws(() => require('fs').readFileSync(${JSON.stringify(join(folder, 'beside.txt'))}))`;
  const docs = folderWith({
    'a.md':
      fence('', 'throw new Error("broken")') +
      fence('timeout=200', 'for (;;);') +
      fence('sandbox=s file=lib.js', 'exports.a = 1') +
      fence('sandbox=s', 'require("./lib")') +
      fence('', reads),
  });
  const { code, output } = await nodeglass(docs, 'check', 'a.md');
  expect(code).toBe(1);
  expect(output).toMatch(
    /a\.md:1: the example ended with exit code 1.*Error: broken.*a\.md:5: .*time limit of 200 ms.*3 passed, 2 failed/s,
  );
  expect(await nodeglass(folder, 'check', '.')).toEqual({ code: 2, output: 'There are no examples in ..\n' });
  for (const each of [folder, docs]) rmSync(each, { recursive: true });
});

test("this project's own docs are not stale", async () => {
  expect(await nodeglass('.', 'check', 'README.md', 'docs')).toMatchObject({ code: 0 });
});
