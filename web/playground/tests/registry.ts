import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { basename, dirname } from 'node:path';

/** An npm registry that serves the packages installed in this checkout. */
export function installedPackages(): RequestListener {
  const folders = Object.keys(JSON.parse(readFileSync('package-lock.json', 'utf8')).packages);
  const tarballs = new Map<string, Buffer>();

  function publish(folder: string, origin: string) {
    const manifest = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const tarball = execFileSync('tar', [
      '-czf',
      '-',
      '--exclude=node_modules',
      '-C',
      dirname(folder),
      basename(folder),
    ]);
    const path = `/${manifest.name}/-/${manifest.version}.tgz`;
    tarballs.set(path, tarball);
    const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
    return { ...manifest, dist: { tarball: origin + path, integrity } };
  }

  return ({ url = '', method, headers }, response) => {
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
    const name = decodeURIComponent(url.slice(1));
    if (method === 'OPTIONS' || tarballs.has(url)) return response.end(tarballs.get(url));
    const installed = folders.filter((folder) => `/${folder}`.endsWith(`/node_modules/${name}`));
    const manifests = installed.map((folder) => publish(folder, `http://${headers.host}`));
    if (manifests.length === 0) return response.writeHead(404).end();
    const versions = Object.fromEntries(manifests.map((manifest) => [manifest.version, manifest]));
    response.end(JSON.stringify({ name, versions, 'dist-tags': { latest: manifests[0].version } }));
  };
}
