/** Where the project lives in the sandbox. Paths in the page are relative to it; the folder itself is ''. */
export const projectRoot = '/app';

const longestPath = 1024;

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

export const parentOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

export const joinPath = (folder: string, name: string) => (folder ? `${folder}/${name}` : name);

export const isWithin = (path: string, folder: string) => path === folder || path.startsWith(`${folder}/`);

export const isInPackage = (path: string) => /(^|\/)node_modules\//.test(path);

/** The folders above a path, outermost first. */
export function ancestors(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

export function isValidPath(path: string): boolean {
  if (path.length > longestPath || path.includes('\0')) return false;
  return path.split('/').every((name) => name !== '' && name !== '.' && name !== '..');
}

/** Shortens a sandbox path or file URL to its path in the project. Others come back as they are. */
export function projectPath(location: string): string {
  const path = location.startsWith('file://') ? decodePath(location.slice('file://'.length)) : location;
  return path.startsWith(`${projectRoot}/`) ? path.slice(projectRoot.length + 1) : path;
}

function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
