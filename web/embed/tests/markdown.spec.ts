import { expect, test } from '@playwright/test';
import MarkdownIt from 'markdown-it';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { scanHtml, scanMarkdown } from '../../cli/scan.ts';
import { type Attributes, type Part, toExample } from '../example.ts';
import markdownItNodeglass from '../markdown/markdown-it.ts';
import remarkNodeglass, { type Node } from '../markdown/remark.ts';

const clean = `Text.

\`\`\`js title="shown" run file="größe 1.js" command='node "größe 1.js" <in' timeout=50
if (a < b) {
\tconsole.log("{{ x }} </div> &amp;");
}
\`\`\`

\`\`\`json file=data.json hidden
[1]
\`\`\`

\`\`\`output
1
\`\`\`

\`\`\`js
not part of it
\`\`\`
`;

const wanted = {
  files: { 'größe 1.js': 'if (a < b) {\n\tconsole.log("{{ x }} </div> &amp;");\n}\n', 'data.json': '[1]\n' },
  command: 'node "größe 1.js" <in',
  timeout: 50,
};

const variants = {
  clean,
  CRLF: clean.replaceAll('\n', '\r\n'),
  tildes: clean.replaceAll('```', '~~~~'),
  'in a list': `10. ${clean.replace(/\n(?=.)/g, '\n    ')}`,
  'in a quote': clean.replace(/^/gm, '> '),
};

const examplesOf = (found: { attributes: Attributes; parts: Part[] }[]) =>
  found.map(({ attributes, parts }) => toExample(attributes, parts));

/** Writes out the elements that the remark plugin makes, as a site would. */
function elementsOf({ data, children = [] }: Node): string {
  const { hName, hProperties = {} } = (data ?? {}) as { hName?: string; hProperties?: Attributes };
  const attributes = Object.entries(hProperties).map(
    ([name, value]) => ` ${name}="${String(value).replaceAll('"', '&quot;')}"`,
  );
  const inside = children.map(elementsOf).join('');
  return hName ? `<${hName}${attributes.join('')}>${inside}</${hName}>` : inside;
}

for (const [name, markdown] of Object.entries(variants)) {
  test(`the checker and both plugins read the same example: ${name}`, () => {
    const tree = fromMarkdown(markdown);
    remarkNodeglass()(tree);
    const html = new MarkdownIt().use(markdownItNodeglass).render(markdown);
    for (const found of [scanMarkdown(markdown), scanHtml(html), scanHtml(elementsOf(tree))]) {
      expect(examplesOf(found)).toMatchObject([wanted]);
    }
    expect(html).toContain('<code class="language-js">if (a &lt; b)');
    expect(html).not.toContain('language-json');
  });
}
