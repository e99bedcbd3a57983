import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { diffLines } from 'diff';
import { toExample } from '../embed/example.ts';
import { Session } from '../embed/session.ts';
import { type Found, scanHtml, scanMarkdown } from './scan.ts';

interface CheckOptions {
  update?: boolean;
  registry?: string;
}

interface Tally {
  passed: number;
  failed: number;
  updated: number;
}

const killed = 137;

/** Checks each document at or below the paths, and reports whether all is well. */
export async function check(paths: string[], options: CheckOptions): Promise<boolean> {
  const tally: Tally = { passed: 0, failed: 0, updated: 0 };
  for (const path of paths) {
    for await (const file of documentsIn(path)) {
      await checkDocument(file, options, tally).catch((error: Error) => {
        tally.failed++;
        console.log(`${file}: ${error.message}\n`);
      });
    }
  }
  if (tally.passed + tally.failed + tally.updated === 0)
    throw new Error(`There are no examples in ${paths.join(', ')}.`);
  console.log(`${tally.passed} passed, ${tally.failed} failed${tally.updated ? `, ${tally.updated} updated` : ''}`);
  return tally.failed === 0;
}

async function* documentsIn(path: string): AsyncGenerator<string> {
  if (!(await stat(path)).isDirectory()) return yield path;
  for (const entry of await readdir(path, { withFileTypes: true })) {
    const isWanted = entry.isDirectory()
      ? !/^(\.|node_modules$)/.test(entry.name)
      : /\.(mdx?|markdown|html?)$/i.test(entry.name);
    if (isWanted) yield* documentsIn(join(path, entry.name));
  }
}

/** Editors trim the ends of lines, so they do not count. */
const tidy = (output: string) => output.replace(/[^\S\n]+$/gm, '').trimEnd();

async function checkDocument(file: string, options: CheckOptions, tally: Tally): Promise<void> {
  const bytes = await readFile(file);
  const [, mark = '', source = ''] = /^(\ufeff?)(.*)$/s.exec(bytes.toString()) ?? [];
  const sessions = new Map<string | undefined, Session>();
  let [rewritten, copied] = ['', 0];
  try {
    for (const found of /\.html?$/i.test(file) ? scanHtml(source) : scanMarkdown(source)) {
      const { recorded } = found;
      const { output, problem } = await attempt(found, sessions, options);
      if (problem) {
        tally.failed++;
        console.log(`${file}:${found.line}: ${problem}\n${output}\n`);
      } else if (!recorded || tidy(recorded.text) === output) {
        tally.passed++;
      } else if (options.update) {
        if (!bytes.equals(Buffer.from(mark + source))) throw new Error('it is not UTF-8, so it cannot be updated.');
        const lineEnd = /\r?\n/.exec(source.slice(recorded.start))?.[0] ?? /\r?\n/.exec(source)?.[0] ?? '\n';
        rewritten += source.slice(copied, recorded.start) + recorded.rewrite(output).replaceAll('\n', lineEnd);
        copied = recorded.end;
        tally.updated++;
        console.log(`${file}:${found.line}: updated`);
      } else {
        tally.failed++;
        console.log(`${file}:${found.line}: the recorded output is stale\n${difference(tidy(recorded.text), output)}`);
      }
    }
  } finally {
    for (const session of sessions.values()) session.dispose();
  }
  if (copied > 0) await writeFile(file, mark + rewritten + source.slice(copied));
}

async function attempt(found: Found, sessions: Map<string | undefined, Session>, { registry }: CheckOptions) {
  try {
    const example = toExample(found.attributes, found.parts);
    if (example.sandbox === undefined) sessions.get(undefined)?.dispose();
    const session = (example.sandbox !== undefined && sessions.get(example.sandbox)) || new Session();
    sessions.set(example.sandbox, session);
    const { exitCode, output } = await session.run({ ...example, registry: example.registry ?? registry });
    // An example may show an error, but then its output is recorded.
    const hasFailed = exitCode === killed || (exitCode !== 0 && !found.recorded);
    return { output: tidy(output), problem: hasFailed && `the example ended with exit code ${exitCode}` };
  } catch (error) {
    return { output: (error as Error).message, problem: 'the example could not be run' };
  }
}

function difference(recorded: string, printed: string): string {
  const changes = diffLines(recorded && `${recorded}\n`, printed && `${printed}\n`);
  return changes
    .map(({ added, removed, value }) => value.replace(/^(?=.|\n)/gm, added ? '+ ' : removed ? '- ' : '  '))
    .join('');
}
