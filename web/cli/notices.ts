// Gathers the licences of all that the built files contain.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const go = (...args: string[]) =>
  execFileSync('go', args, { env: { ...process.env, GOOS: 'js', GOARCH: 'wasm' }, encoding: 'utf8' }).trim();

function notice(title: string, folder: string, stated = 'none stated'): string {
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice)(\b|_)/i.test(name));
  const texts = files.map((name) => readFileSync(join(folder, name), 'utf8').trim());
  return `${title}\n${'='.repeat(title.length)}\n\n${texts.join('\n\n') || `Licence: ${stated}`}\n`;
}

/** `inputs` are the paths of the bundled source files. */
export function thirdPartyNotices(inputs: string[]): string {
  const modules = go(
    'list',
    '-deps',
    '-f',
    '{{with .Module}}{{.Path}}\t{{.Dir}}{{end}}',
    './wasm',
    './wasm/compression',
  ).split('\n');
  const goNotices = [...new Set(modules)]
    .map((line) => line.split('\t'))
    .flatMap(([name = '', folder]) => (folder && name !== 'nodeglass' ? [notice(name, folder)] : []));
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const npmNotices = [...packages].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    return notice(`${name} ${version}`, folder, license);
  });
  return [
    'nodeglass contains the following software.\n',
    notice('Go', go('env', 'GOROOT')),
    ...goNotices.sort(),
    ...npmNotices,
  ].join('\n\n');
}
