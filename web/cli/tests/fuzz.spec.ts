import { expect, test } from '@playwright/test';
import { mutations } from '../../testing/mutate.ts';
import { scanMarkdown } from '../scan.ts';

const document = `- > ~~~js run command="node 'a b.js'" file='a b.js' {1}
  > console.log(1)
  > ~~~
  > ~~~text output
  > 1
  > ~~~

\`\`\`ts run timeout=5
\`\`\`
\`\`\` stdin hidden
\`\`\`
\`\`\`text output
\`\`\`

<node-example><pre data-source="%31">1</pre><pre data-output><code>1</code></pre></node-example>
`;

test('damaged Markdown is scanned, or refused with a line number, and recording an output changes only that', () => {
  const pieces = [
    '\n',
    '\r\n',
    ' ',
    '\t',
    '> ',
    '- ',
    '`',
    '~',
    '"',
    "'",
    '=',
    '%',
    '<',
    ' run',
    ' output',
    '__proto__',
  ];
  const output = '```\n\n ~~~~ <b>&';
  const problems: string[] = [];
  for (const input of mutations(Buffer.from(document), pieces, 200)) {
    const source = String(input);
    try {
      scanMarkdown(source).forEach(({ recorded }, index, all) => {
        if (!recorded) return;
        const again = scanMarkdown(
          source.slice(0, recorded.start) + recorded.rewrite(output) + source.slice(recorded.end),
        );
        if (again.length !== all.length || again[index]?.recorded?.text !== output) problems.push(source);
      });
    } catch (error) {
      if (!/^Error: line \d+: /.test(String(error))) problems.push(`${error}: ${source}`);
    }
  }
  expect(problems).toEqual([]);
});
