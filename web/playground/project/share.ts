import { ancestors } from './paths.ts';
import { type Entries, formatSize, limits, type Project, readJson } from './project.ts';
import { decodeSnapshot, encodeSnapshot } from './snapshot.ts';

/** A link that opens the project in the playground at `playgroundUrl`. The fragment never reaches the server. */
export async function shareLink(project: Project, playgroundUrl: string | URL): Promise<string> {
  const files = withoutInstalledPackages(project.files);
  const snapshot = await encodeSnapshot({ ...project, files }, limits.linkContents);
  checkLength(snapshot);
  return new URL(`#share=${snapshot}`, playgroundUrl).href;
}

/** Reads what follows `#share=`. */
export async function readShared(snapshot: string): Promise<Project> {
  checkLength(snapshot);
  return await decodeSnapshot(snapshot, limits.linkContents);
}

function checkLength(snapshot: string): void {
  if (snapshot.length > limits.link) throw new Error(`The link is longer than ${formatSize(limits.link)}.`);
}

/** Leaves out what `npm install` brings back from the lock file. Packages made by hand stay. */
function withoutInstalledPackages(files: Entries): Entries {
  const locked = Object.keys(Object(readJson(files, 'package-lock.json')?.packages));
  const installed = new Set(locked.filter((path) => path.startsWith('node_modules/')));
  if (installed.size === 0) return files;
  installed.add('node_modules/.bin').add('node_modules/.package-lock.json');
  const holders = new Set([...installed].flatMap(ancestors));
  const isInstalled = (path: string) => [path, ...ancestors(path)].some((candidate) => installed.has(candidate));
  return new Map([...files].filter(([path]) => !holders.has(path) && !isInstalled(path)));
}
