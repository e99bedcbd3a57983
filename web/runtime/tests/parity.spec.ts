// Runs the parity corpus in the browser. PARITY is a regular expression that chooses cases by name, and
// PARITY_TRACE=1 turns tracing on.

import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { expect, test } from './page.ts';

interface Case {
  env: Record<string, string>;
  args: string[];
  files: Map<string, Uint8Array>;
  stdin: string;
  want: { stdout: string };
}

interface Outcome {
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

const read = (name: string) => readFileSync(join(corpus, name), 'utf8');
const expectedFailures = new Set(read('expected-failures.txt').match(/^[^#\s]+/gm));
const chosen = new RegExp(process.env.PARITY ?? '');
const names = readdirSync(corpus, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.txtar') && chosen.test(name))
  .map((name) => name.replace(/\.txtar$/, '').replaceAll('\\', '/'))
  .sort();

function runCase(page: Page, { env, args, files, stdin }: Case): Promise<Outcome> {
  const command = ['node', ...args.map((arg) => `'${arg.replaceAll("'", "'\\''")}'`)].join(' ');
  const options = { env: { TZ: 'UTC', ...env }, stdin, timeout: 60_000, trace: Boolean(process.env.PARITY_TRACE) };
  return page.evaluate(
    async ({ files, command, options }) => {
      const box = await nodeglass.createSandbox({ files });
      const { stdout, stderr, exitCode } = await box.run(command, options).done;
      box.dispose();
      return { stdout, stderr, exit: exitCode };
    },
    { files: Object.fromEntries(files), command, options },
  );
}

async function check(page: Page, name: string): Promise<string[]> {
  const parityCase = parseCase(read(`${name}.txtar`));
  const got = await runCase(page, parityCase);
  const problems = compare(parityCase.want, got);
  if (expectedFailures.has(name)) return problems.length ? [] : [`PASS ${name}: take it off expected-failures.txt`];
  if (problems.length === 0) return [];
  const details = [...diff(parityCase.want.stdout, got.stdout), ...got.stderr.split('\n')].slice(0, 25);
  return [[`FAIL ${name}: ${problems.join('; ')}`, ...details].join('\n    ')];
}

test.describe.configure({ mode: 'parallel', timeout: 600_000 });

for (const folder of new Set(names.map((name) => name.split('/')[0]))) {
  const cases = names.filter((name) => name.startsWith(`${folder}/`));
  test(`parity: ${folder} (${cases.length} cases)`, async ({ page }) => {
    const reports: string[] = [];
    for (const name of cases) reports.push(...(await check(page, name)));
    expect(reports.length, reports.join('\n')).toBe(0);
  });
}
