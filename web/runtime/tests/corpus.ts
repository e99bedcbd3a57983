// The parity corpus, as the browser tests need it.

import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { RunOptions } from '../index.ts';

interface Case {
  env: Record<string, string>;
  args: string[];
  files: Map<string, Uint8Array>;
  stdin: string;
  want: { stdout: string };
}

/** A case in a form that survives JSON. */
export interface Run {
  files: [path: string, base64: string][];
  command: string;
  options: RunOptions;
}

export interface Outcome {
  stdout: string;
  stderr: string;
  exit: number;
}

const corpus = 'wasm/sandbox/testdata/parity';
const { parseCase, compare, diff } = (await import(pathToFileURL(resolve(corpus, 'run.mjs')).href)) as {
  parseCase(source: string): Case;
  compare(want: Case['want'], got: Outcome): string[];
  diff(want: string, got: string): string[];
};

const read = (name: string) => readFileSync(resolve(corpus, name), 'utf8');
const expectedFailures = new Set(read('expected-failures.txt').match(/^[^#\s]+/gm));

/** Such as `loader/cycles`. */
export const caseNames = readdirSync(corpus, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.txtar'))
  .map((name) => name.replace(/\.txtar$/, '').replaceAll('\\', '/'))
  .sort();

export function runOf(name: string, trace = false): Run {
  const { env, args, files, stdin } = parseCase(read(`${name}.txtar`));
  return {
    files: [...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]),
    command: ['node', ...args.map((arg) => `'${arg.replaceAll("'", "'\\''")}'`)].join(' '),
    options: { env: { TZ: 'UTC', ...env }, stdin, timeout: 100_000, trace },
  };
}

/** Runs in the page, so it may use nothing else of this file. */
export async function perform({ files, command, options }: Run): Promise<Outcome> {
  const decoded = files.map(([path, base64]) => [path, Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  const box = await nodeglass.createSandbox({ files: Object.fromEntries(decoded) });
  const { stdout, stderr, exitCode } = await box.run(command, options).done;
  box.dispose();
  return { stdout, stderr, exit: exitCode };
}

/** Says what is wrong with an outcome, or returns ''. */
export function judge(name: string, got: Outcome): string {
  const { want } = parseCase(read(`${name}.txtar`));
  const problems = compare(want, got);
  if (expectedFailures.has(name)) return problems.length ? '' : `PASS ${name}: take it off expected-failures.txt\n`;
  if (problems.length === 0) return '';
  const details = [...diff(want.stdout, got.stdout), ...got.stderr.split('\n')].slice(0, 25);
  return `${[`FAIL ${name}: ${problems.join('; ')}`, ...details].join('\n    ')}\n`;
}
