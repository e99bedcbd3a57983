// Completes Node's API by asking the runtime what it has, so the list is never out of date.
import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { completionPath, javascriptLanguage } from '@codemirror/lang-javascript';
import type { Extension } from '@codemirror/state';
import type { ProjectFiles } from '../project/files.ts';
import { baseName, joinPath, parentOf } from '../project/paths.ts';

/** Evaluates an expression in a fresh Node process. The result passes through JSON. */
export type Evaluate = (expression: string) => Promise<unknown>;

/** It reads no values, since that would load every lazy one. */
const listMembers = `(object) => {
  const names = [];
  for (let o = object; o && o !== Object.prototype && o !== Function.prototype; o = Object.getPrototypeOf(o)) {
    names.push(...Object.getOwnPropertyNames(o));
  }
  return [...new Set(names)];
}`;

export function nodeCompletions(path: string, files: ProjectFiles, evaluate: Evaluate): Extension {
  const builtins = async () => ((await evaluate('require("module").builtinModules')) ?? []) as string[];

  async function specifiers(context: CompletionContext): Promise<CompletionResult | null> {
    const typed = context.matchBefore(/(?:\b(?:require|import)\(|\bfrom |\bimport )['"][^'"]*/)?.text.split(/['"]/)[1];
    if (typed === undefined) return null;
    if (typed.startsWith('.')) {
      const from = context.pos - baseName(typed).length;
      const folder = parentOf(typed).split('/').reduce(enterFolder, parentOf(path));
      const siblings = files.list(folder).filter((sibling) => sibling !== path);
      return { from, options: siblings.map((sibling) => ({ label: baseName(sibling) })) };
    }
    const names = (await builtins()).filter((name) => !name.startsWith('_'));
    const labels = [
      ...names.map((name) => (name.startsWith('node:') ? name : `node:${name}`)),
      ...names.filter((name) => !name.startsWith('node:')),
      ...files.list('node_modules').map(baseName),
    ];
    return { from: context.pos - typed.length, options: labels.map((label) => ({ label, type: 'namespace' })) };
  }

  async function members(context: CompletionContext): Promise<CompletionResult | null> {
    const target = completionPath(context);
    if (!target) return null;
    const [root = 'globalThis', ...properties] = target.path;
    const imported = importedModule(context.state.doc.toString(), root);
    // Only built-ins are loaded: completion never runs the project's code.
    const start = imported ? `process.getBuiltinModule("${imported}")` : `globalThis[${JSON.stringify(root)}]`;
    const object = start + properties.map((name) => `?.[${JSON.stringify(name)}]`).join('');
    const names = ((await evaluate(`(${listMembers})(${object})`)) ?? []) as string[];
    const options = names.filter((name) => /^[a-z]\w*$/i.test(name)).map((label) => ({ label, type: 'property' }));
    return { from: context.pos - target.name.length, options, validFor: /^\w*$/ };
  }

  return [specifiers, members].map((autocomplete) => javascriptLanguage.data.of({ autocomplete }));
}

function enterFolder(folder: string, name: string): string {
  if (name === '..') return parentOf(folder);
  return name === '.' ? folder : joinPath(folder, name);
}

function importedModule(source: string, variable: string): string | undefined {
  const imports = source.matchAll(/\b(\w+)(?: = require\(| from )['"]([\w:/]+)['"]/g);
  return [...imports].find(([, name]) => name === variable)?.[2];
}
