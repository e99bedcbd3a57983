import { lstat, readdir, readFile, readlink, realpath, writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { writeSingleFile } from '../playground/offline/single-file.ts';
import { checkImportSize, type Entries, formatSize, guessCommand } from '../playground/project/project.ts';
import { downloadAssets } from '../runtime/index.ts';
import { dist } from './dist.ts';

interface PackOptions {
  output: string;
  command?: string;
  withSecrets?: boolean;
}

/** Whoever gets the file can read all of it. */
const secretNames = /^(\.env(?!\.example$)(\..+)?|\.npmrc)$/;

export async function pack(folder: string, options: PackOptions): Promise<void> {
  const root = await realpath(folder);
  const files = await readProject(root, options);
  const assets = join(dist, 'assets');
  const standalone = (await readdir(assets)).find((name) => /^standalone-.*\.js$/.test(name)) ?? '';
  const html = await writeSingleFile(
    { name: basename(root), command: options.command ?? guessCommand(files), files },
    { script: await readFile(join(assets, standalone), 'utf8'), runtime: await downloadAssets({ extras: true }) },
  );
  await writeFile(options.output, html);
  console.log(`Wrote ${options.output}: ${formatSize(Buffer.byteLength(html))}`);
}

async function readProject(root: string, { output, withSecrets }: PackOptions): Promise<Entries> {
  const files: Entries = new Map();
  let bytes = 0;

  async function add(path: string): Promise<void> {
    const name = relative(root, path).replaceAll(sep, '/');
    if (basename(path) === '.git' || path === resolve(output)) return;
    if (!withSecrets && secretNames.test(basename(path))) {
      return console.log(`Left out ${name}, which may hold secrets. --with-secrets packs it.`);
    }
    const stats = await lstat(path);
    const mode = stats.mode & 0o777;
    bytes += stats.isFile() ? stats.size : 0;
    checkImportSize(files.size + 1, bytes);
    if (stats.isSymbolicLink()) {
      const target = resolve(dirname(path), await readlink(path));
      const fromRoot = relative(root, target);
      if (isAbsolute(fromRoot) || fromRoot.split(sep)[0] === '..')
        return console.log(`Left out ${name}, which links outside the folder.`);
      files.set(name, { type: 'symlink', target: relative(dirname(path), target).replaceAll(sep, '/') || '.' });
    } else if (stats.isDirectory()) {
      files.set(name, { type: 'directory' });
      await addAllIn(path);
    } else if (stats.isFile()) {
      files.set(name, { type: 'file', data: await readFile(path), mode });
    }
  }

  async function addAllIn(folder: string): Promise<void> {
    for (const name of await readdir(folder)) await add(join(folder, name));
  }

  await addAllIn(root);
  return files;
}
