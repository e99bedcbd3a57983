// Finds the examples in a document, and where their recorded output stands.

import type { Code, Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { type DefaultTreeAdapterTypes as Html, parse } from 'parse5';
import { type Attributes, isOutput, type Part } from '../embed/example.ts';
import { groupFences } from '../embed/markdown/fences.ts';
import { fenceOf } from '../embed/markdown/remark.ts';

export interface Found {
  line: number;
  attributes: Attributes;
  parts: Part[];
  recorded?: Recorded;
}

export interface Recorded {
  text: string;
  start: number;
  end: number;
  /** What is to stand between start and end for this output. Its lines end in a bare \n. */
  rewrite(output: string): string;
}

export function scanMarkdown(source: string): Found[] {
  const found: Found[] = [];
  // Raw HTML may hold examples too. All else is blanked, so that positions stay and code samples do not count.
  const html = source.replace(/[^\n]/g, ' ').split('');
  const visit = (node: Nodes) => {
    const { start, end } = rangeOf(node);
    if (node.type === 'html') for (let i = start; i < end; i++) html[i] = source.charAt(i);
    if (!('children' in node)) return;
    node.children.forEach(visit);
    for (const { first, attributes, parts } of groupFences<Nodes>(node.children, fenceOf)) {
      const output = parts.find((part) => isOutput(part.attributes));
      const recorded = output && { text: output.text, ...fenceRewriter(source, output.node as Code) };
      found.push({ line: first.position?.start.line ?? 1, attributes, parts, recorded });
    }
  };
  visit(fromMarkdown(source));
  return [...found, ...scanHtml(html.join(''), source)].sort((a, b) => a.line - b.line);
}

const rangeOf = ({ position }: Nodes) => ({ start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 });

function fenceRewriter(source: string, fence: Code): Omit<Recorded, 'text'> {
  const { start, end } = rangeOf(fence);
  const [, indent = '', marker = '```', info = ''] = /^(\s*)(`+|~+)(.*)/.exec(source.slice(start, end)) ?? [];
  // Within a list or a quote, each line repeats what stands before the fence, less the list's marker.
  const prefix = source.slice(source.lastIndexOf('\n', start) + 1, start).replace(/[^>\s]/g, ' ') + indent;
  return {
    start,
    end,
    rewrite(output) {
      let longer = marker;
      while (output.includes(longer)) longer += marker[0];
      const lines = [...(output ? output.split('\n') : []), longer].map((line) =>
        line ? prefix + line : prefix.trimEnd(),
      );
      return [indent + longer + info, ...lines].join('\n');
    },
  };
}

const childrenOf = (node: Html.Node) => ('childNodes' in node ? node.childNodes : []);
const isElement = (node: Html.Node): node is Html.Element => 'tagName' in node;
const attributesOf = ({ attrs }: Html.Element): Attributes =>
  Object.fromEntries(attrs.map(({ name, value }) => [name, value]));

function descendants(node: Html.Node, tagName: string): Html.Element[] {
  return childrenOf(node).flatMap((child) =>
    isElement(child) && child.tagName === tagName ? [child] : descendants(child, tagName),
  );
}

function textOf(node: Html.Node): string {
  return 'value' in node ? node.value : node.nodeName === 'br' ? '\n' : childrenOf(node).map(textOf).join('');
}

const codeIn = (block: Html.Element) => descendants(block, 'code')[0] ?? block;

/** `source` is the document that `html` was taken from, if it is not all of it. */
export function scanHtml(html: string, source = html): Found[] {
  return descendants(parse(html, { sourceCodeLocationInfo: true }), 'node-example').map((example) => {
    const line = example.sourceCodeLocation?.startLine ?? 1;
    const range = example.sourceCodeLocation ?? { startOffset: 0, endOffset: 0 };
    if (
      html.slice(range.startOffset, range.endOffset).trim() !== source.slice(range.startOffset, range.endOffset).trim()
    ) {
      throw new Error(
        `line ${line}: Markdown reads this <node-example> as HTML only if its opening tag has a line to itself, and only up to a blank line. Use fences instead.`,
      );
    }
    const blocks = childrenOf(example).filter(isElement);
    const parts = blocks.map((block) => {
      const attributes = attributesOf(block);
      const stated = attributes['data-source'];
      return { attributes, text: stated === undefined ? textOf(codeIn(block)) : decodeURIComponent(stated) };
    });
    const output = blocks.find((block) => isOutput(attributesOf(block)));
    return { line, attributes: attributesOf(example), parts, recorded: output && recordedIn(codeIn(output), line) };
  });
}

function recordedIn(element: Html.Element, line: number): Recorded {
  const { startTag, endTag } = element.sourceCodeLocation ?? {};
  if (!startTag || !endTag) throw new Error(`line ${line}: the output's <${element.tagName}> is not closed.`);
  return {
    text: textOf(element),
    start: startTag.endOffset,
    end: endTag.startOffset,
    rewrite(output) {
      const escaped = output.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
      // HTML drops a line break that opens a <pre>, and in Markdown a blank line would end the element.
      return escaped.replace(/(?<=^|\n)\n/g, '&#10;').replace(/^&#10;/, element.tagName === 'pre' ? '\n$&' : '$&');
    },
  };
}
