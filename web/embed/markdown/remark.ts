// The remark plugin, for Docusaurus, Astro and MDX.

import type { Attributes } from '../example.ts';
import { type Fence, groupFences, type PluginOptions, wrapperAttributes } from './fences.ts';

/** As much of an mdast node as is needed here. */
export interface Node {
  type: string;
  children?: Node[];
  lang?: string | null;
  meta?: string | null;
  value?: string;
  data?: object;
}

export const fenceOf = ({ type, lang, meta, value = '' }: Node): Fence | undefined =>
  type === 'code' ? { info: `${lang ?? ''} ${meta ?? ''}`, text: value } : undefined;

/** A node that becomes an HTML element. Unlike raw HTML, it also works in MDX. */
function element(hName: string, attributes: Attributes, children: Node[]): Node {
  const hProperties = { ...attributes, ...('hidden' in attributes && { hidden: true }) };
  return { type: 'nodeExample', data: { hName, hProperties }, children };
}

/** Turns each `js run` fence into a <node-example>. The site still highlights the code. */
export default function remarkNodeglass(options: PluginOptions = {}): (tree: Node) => void {
  return function transform({ children = [] }) {
    children.forEach(transform);
    for (const { first, attributes, parts } of groupFences(children, fenceOf)) {
      const blocks = parts.map((part) => {
        const code = { ...part.node, lang: part.language, meta: part.meta || null };
        return element('div', wrapperAttributes(part), 'hidden' in part.attributes ? [] : [code]);
      });
      children.splice(
        children.indexOf(first),
        parts.length,
        element('node-example', { ...options.attributes, ...attributes }, blocks),
      );
    }
  };
}
