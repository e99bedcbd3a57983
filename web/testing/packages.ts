import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Finds a package as Node does, from a folder below the checkout. */
function locate(name: string, from: string): string | undefined {
  const folder = join(from, 'node_modules', name);
  return existsSync(folder) ? folder : from === '.' ? undefined : locate(name, dirname(from));
}

/** The scripts and JSON files of a package that is installed in the checkout, and of all that it depends on. */
export function packageFiles(name: string, from = '.', files: Record<string, string> = {}): Record<string, string> {
  const folder = locate(name, from);
  if (!folder || join(folder, 'package.json') in files) return files;
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const path = join(folder, file);
    const isCode = /\.([cm]?js|json)$/.test(file) && !file.startsWith('node_modules');
    if (isCode && statSync(path).isFile()) files[path] = readFileSync(path, 'utf8');
  }
  const { dependencies = {} } = JSON.parse(files[join(folder, 'package.json')] ?? '{}');
  for (const dependency of Object.keys(dependencies)) packageFiles(dependency, folder, files);
  return files;
}
