import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFiles } from '../../web/testing/packages.ts';
import type { Job } from './job.ts';

export interface Row extends Job {
  name: string;
  /** The engines to time in the browser, besides nodeglass. */
  peers: string[];
}

const here = 'scripts/bench';
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

function library(count: number, extension: string, opening: string): Record<string, string> {
  const source = (i: number) => `const base = ${i};\n${opening} = function value(n) {\n  return base + n * 2;\n};\n`;
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [`lib/m${i}${extension}`, source(i)]));
}

function workload(name: string, size?: number, files: Record<string, string> = {}): Row {
  return {
    name: size ? `${name} ${size}` : name,
    files: { ...files, 'app.js': read(here, 'workloads', `${name}.js`) },
    env: { SIZE: String(size) },
    peers: ['almostnode'],
  };
}

const atTwoSizes = (name: string, size: number, files?: (size: number) => Record<string, string>) =>
  [size, size * 10].map((each) => workload(name, each, files?.(each)));

const traced = (row: Row): Row => ({ ...row, name: `${row.name} traced`, env: { ...row.env, TRACE: '1' }, peers: [] });

const commonJs = (count: number) => library(count, '.js', 'exports.value');

export const features: Row[] = [
  workload('hello'),
  ...atTwoSizes('modules', 500, commonJs),
  workload('lodash', undefined, { 'node_modules/lodash/index.js': read('node_modules/lodash/lodash.js') }),
  workload('express', undefined, packageFiles('express')),
  ...atTwoSizes('files', 2000),
  ...atTwoSizes('log', 10_000),
  ...atTwoSizes('esm', 50, (count) => library(count, '.mjs', 'export const value')),
  ...atTwoSizes('buffer', 2000),
  ...atTwoSizes('streams', 1000),
  ...atTwoSizes('inspect', 500),
  ...atTwoSizes('promises', 3000),
  ...atTwoSizes('timers', 1000),
  ...atTwoSizes('regexes', 1000),
  ...atTwoSizes('hashing', 500),
  ...atTwoSizes('zlib', 10_000),
  ...atTwoSizes('http', 20),
  ...[workload('modules', 500, commonJs(500)), workload('log', 10_000), workload('promises', 3000)].map(traced),
];

const program = (name: string, source: string): Row => ({
  name,
  files: { 'app.js': source },
  env: {},
  peers: ['goja', 'quickjs'],
});

/** A script that loads a library into a variable without `require`, which the bare engines lack, and then uses it. */
const using = (name: string, variable: string, file: string) =>
  program(
    `use-${name}`,
    `const ${variable} = ((module) => {\n((exports) => {\n${read('node_modules', name, file)}\n})(module.exports);
    return module.exports;\n})({ exports: {} });\n${read(here, 'workloads', `use-${name}.js`)}`,
  );

export const compute: Row[] = [
  ...readdirSync(join(here, 'programs')).map((file) => program(file.replace('.js', ''), read(here, 'programs', file))),
  using('lodash', '_', 'lodash.js'),
  using('marked', 'marked', 'lib/marked.umd.js'),
];
