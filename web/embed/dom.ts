import type { Attributes } from './example.ts';

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const attributesOf = ({ attributes }: Element): Attributes =>
  Object.fromEntries(Array.from(attributes, ({ name, value }) => [name, value]));

/** The code in a block. The Markdown plugins state it; otherwise it is what a reader could copy. */
export function textOf(block: Element): string {
  const source = block.getAttribute('data-source');
  return source === null ? copiedText(block.querySelector('code') ?? block) : decodeURIComponent(source);
}

function copiedText(parent: Node): string {
  const pieces = Array.from(parent.childNodes, (node) => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
    // Highlighters put line numbers and buttons among the code, and some end lines with <br>.
    const isDecoration = node.localName === 'button' || getComputedStyle(node).userSelect === 'none';
    return isDecoration ? '' : node.localName === 'br' ? '\n' : copiedText(node);
  });
  return pieces.join('');
}
