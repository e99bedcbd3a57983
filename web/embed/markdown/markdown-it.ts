// The markdown-it plugin, for VitePress.

import type { Attributes } from '../example.ts';
import { type Fence, groupFences, type PluginOptions, wrapperAttributes } from './fences.ts';

// As much of markdown-it as is needed here, so that these types fit whichever version a site has.
interface Token {
  type: string;
  info: string;
  content: string;
}

interface State {
  tokens: Token[];
  Token: new (type: string, tag: string, nesting: 0) => Token;
}

interface MarkdownIt {
  core: { ruler: { after(rule: string, name: string, run: (state: State) => void): void } };
  utils: { escapeHtml(text: string): string };
}

const fenceOf = ({ type, info, content }: Token): Fence | undefined =>
  type === 'fence' ? { info, text: content.replace(/\n$/, '') } : undefined;

/** Turns each `js run` fence into a <node-example>. The site still highlights the code. */
export default function markdownItNodeglass(md: MarkdownIt, options: PluginOptions = {}): void {
  md.core.ruler.after('block', 'nodeglass', ({ tokens, Token }) => {
    const html = (content: string) => Object.assign(new Token('html_block', '', 0), { content });
    const element = (tag: string, attributes: Attributes, children: Token[]) => {
      const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${md.utils.escapeHtml(value)}"`);
      return [html(`<${tag}${pairs.join('')}>`), ...children, html(`</${tag}>\n`)];
    };
    for (const { first, attributes, parts } of groupFences(tokens, fenceOf)) {
      const blocks = parts.flatMap((part) => {
        part.node.info = `${part.language} ${part.meta}`.trim();
        return element('div', wrapperAttributes(part), 'hidden' in part.attributes ? [] : [part.node]);
      });
      // v-pre keeps Vue from taking the element for a component of its own.
      const example = element('node-example', { ...options.attributes, ...attributes, 'v-pre': '' }, blocks);
      tokens.splice(tokens.indexOf(first), parts.length, ...example);
    }
  });
}
