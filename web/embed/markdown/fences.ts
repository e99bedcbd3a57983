// Finds the examples among Markdown's code fences. The plugins and `nodeglass check` share it.

import { type Attributes, defaultFile, type Part } from '../example.ts';

export interface Fence {
  /** All that follows the opening backticks. */
  info: string;
  text: string;
}

export interface FencePart<Node> extends Part {
  node: Node;
  language: string;
  /** What is left of the info string for the site's own use, such as `title="x"` or `{1,3}`. */
  meta: string;
}

export interface FenceGroup<Node> {
  first: Node;
  attributes: Attributes;
  parts: FencePart<Node>[];
}

/** Attributes that every example gets, unless its fence says otherwise. */
export interface PluginOptions {
  attributes?: Attributes;
}

const exampleOptions = [
  'command',
  'packages',
  'registry',
  'sandbox',
  'timeout',
  'deterministic',
  'trace',
  'playground',
];
const partAttributes = new Map([
  ['file', 'data-file'],
  ['readonly', 'data-readonly'],
  ['stdin', 'data-stdin'],
  ['output', 'data-output'],
  ['hidden', 'hidden'],
]);
const extensions = new Map(
  Object.entries({ ts: 'ts', typescript: 'ts', mts: 'mts', cts: 'cts', mjs: 'mjs', cjs: 'cjs' }),
);

/** Splits `js run file="a b.js" {2}` into a language, our options and the rest. */
function readInfo(info: string) {
  const options = new Map<string, string>();
  const rest: string[] = [];
  for (const [word, name = '', ...values] of info.matchAll(/([^\s=]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S*)))?/g)) {
    const isOurs = name === 'run' || exampleOptions.includes(name) || partAttributes.has(name);
    if (isOurs) options.set(name, values.find((value) => value !== undefined) ?? '');
    else rest.push(word);
  }
  const [language = 'text', ...meta] = rest;
  return { options, language, meta: meta.join(' ') };
}

/**
 * An example is a fence marked `run`, and the fences straight after it that are marked `file=`,
 * `stdin` or `output`. `fenceOf` gives undefined for a node that is no fence.
 */
export function groupFences<Node>(siblings: Node[], fenceOf: (node: Node) => Fence | undefined): FenceGroup<Node>[] {
  const groups: FenceGroup<Node>[] = [];
  let open: FenceGroup<Node> | undefined;
  for (const node of siblings) {
    const fence = fenceOf(node);
    const { options, language, meta } = readInfo(fence?.info ?? '');
    if (options.has('run')) {
      open = {
        first: node,
        attributes: Object.fromEntries([...options].filter(([name]) => exampleOptions.includes(name))),
        parts: [],
      };
      groups.push(open);
      if (!options.has('file')) options.set('file', defaultFile.replace(/js$/, extensions.get(language) ?? 'js'));
    } else if (!['file', 'stdin', 'output'].some((name) => options.has(name))) {
      open = undefined;
    }
    const own = [...partAttributes].filter(([name]) => options.has(name));
    const attributes = Object.fromEntries(own.map(([name, attribute]) => [attribute, options.get(name) ?? '']));
    open?.parts.push({ node, language, meta, attributes, text: fence?.text.replace(/\r\n?/g, '\n') ?? '' });
  }
  return groups;
}

/** The attributes of the element around a fence. Highlighters change the text, so a file's is stated exactly. */
export function wrapperAttributes({ attributes, text }: Part): Attributes {
  return 'data-output' in attributes
    ? attributes
    : { ...attributes, 'data-source': encodeURIComponent(text.toWellFormed()) };
}
