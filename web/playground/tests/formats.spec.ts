import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { BlobWriter, TextReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { FileEntry } from '../../runtime/file-types.ts';
import type { Project } from '../project/project.ts';
import { readShared, shareLink } from '../project/share.ts';
import { entryText, textFile } from '../project/text.ts';
import { readZip, writeZip } from '../project/zip.ts';
import { projectOf } from './playground.ts';

const fixture = (name: string) => readFile(`web/playground/tests/testdata/${name}`);

/** What the fixtures hold. */
const sample: Project = {
  name: 'Sample 项目',
  command: 'node app.js',
  files: new Map<string, FileEntry>([
    ['app.js', { ...textFile('\uFEFFconsole.log("</script>");\r\n'), mode: 0o755 }],
    ['数据/bytes.bin', { type: 'file', data: Uint8Array.of(0, 255, 128), mode: 0o644 }],
    ['empty', { type: 'directory' }],
    ['link', { type: 'symlink', target: 'app.js' }],
  ]),
};

const snapshotOf = async (project: Project) => (await shareLink(project, 'file:///')).split('#share=')[1] as string;
const handMade = (json: string) => `1.${gzipSync(json).toString('base64url')}`;
const withFiles = (...files: object[]) => handMade(JSON.stringify({ name: '', command: '', files }));

async function zipOf(files: Record<string, string>, level = 0): Promise<Buffer> {
  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false, level, dataDescriptor: false });
  for (const [path, text] of Object.entries(files)) await zip.add(path, new TextReader(text));
  return Buffer.from(await (await zip.close()).arrayBuffer());
}

const unzip = (bytes: Uint8Array) => readZip(new Blob([bytes as BlobPart]), 'imported');

test('a link brings back what was shared, as does one of version 1', async () => {
  expect(await readShared(await snapshotOf(sample))).toEqual(sample);
  expect(await readShared(String(await fixture('share-v1.txt')).trim())).toEqual(sample);
});

test('a link leaves out installed packages and keeps those made by hand', async () => {
  const project = projectOf({
    'package-lock.json': JSON.stringify({ packages: { '': {}, 'node_modules/@scope/a': {} } }),
    'node_modules/@scope/a/index.js': '',
    'node_modules/.bin/a': '',
    'node_modules/mine/index.js': '',
  });
  const { files } = await readShared(await snapshotOf(project));
  expect([...files.keys()]).toEqual(['package-lock.json', 'node_modules/mine/index.js']);
});

test('a bad link is refused with its reason', async () => {
  const good = await snapshotOf(sample);
  const reasons: [string, string][] = [
    ['', 'damaged'],
    [good.slice(0, -4), 'damaged'],
    [good.slice(0, 60) + (good[60] === 'A' ? 'B' : 'A') + good.slice(61), 'damaged'],
    [handMade('{"files":7}'), 'damaged'],
    [withFiles({ path: 'a', base64: 'A' }), 'damaged'],
    [`2.${good.slice(2)}`, 'newer version'],
    [`1.${'A'.repeat(1 << 20)}`, 'longer than 1 MiB'],
    [handMade(' '.repeat(17 << 20)), 'more than 16 MiB'],
    [withFiles(...Array.from({ length: 300 }, (_, n) => ({ path: n + '/a'.repeat(400), text: '' }))), '100,000 files'],
    [withFiles({ path: '../x', text: '' }), 'not a path inside'],
    [withFiles({ path: '/etc/x', text: '' }), 'not a path inside'],
    [withFiles({ path: 'a', text: '' }, { path: 'a', text: '' }), 'twice'],
    [withFiles({ path: 'a', target: '/tmp' }, { path: 'a/b', text: '' }), 'both a file and a folder'],
  ];
  for (const [snapshot, reason] of reasons) await expect(readShared(snapshot)).rejects.toThrow(reason);
  await expect(snapshotOf(projectOf({ noise: randomBytes(1 << 20) }))).rejects.toThrow('longer than 1 MiB');
});

test('a zip brings back what was exported, as does one of version 1', async () => {
  expect(await readZip(await writeZip(sample), 'other')).toEqual(sample);
  expect(await unzip(await fixture('export-v1.zip'))).toEqual(sample);
  const lines = Array.from({ length: 50_000 }, (_, n) => n ** 3).join('\n');
  const { files } = await readZip(await writeZip(projectOf({ lines, empty: '' })), '');
  expect([...files.values()].map(entryText)).toEqual([lines, '']);
});

test('a zip from another tool loses its wrapping folder and gets a command', async () => {
  const files = { 'demo\\index.js': '1', 'demo/lib/a.js': '2', '__MACOSX/demo/._index.js': '' };
  const project = await unzip(await zipOf(files));
  expect([...project.files].map(([path, entry]) => [path, entryText(entry)])).toEqual([
    ['index.js', '1'],
    ['lib/a.js', '2'],
  ]);
  expect(project).toMatchObject({ name: 'imported', command: 'node index.js' });
  const withScript = await zipOf({ 'package.json': '\uFEFF{ "scripts": { "start": "node a" } }\r\n' });
  expect((await unzip(withScript)).command).toBe('npm start');
});

test('a bad zip is refused', async () => {
  const claiming = async (size: number) => {
    const zip = await zipOf({ big: ' '.repeat(1 << 20) }, 6);
    zip.writeUInt32LE(size, 22);
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  };
  const flipped = await zipOf({ 'a.js': 'contents' });
  flipped.write('C', flipped.indexOf('contents'));
  await expect(unzip(Buffer.from('not a zip file at all, only some text'))).rejects.toThrow('damaged, or is not a zip');
  await expect(unzip(flipped)).rejects.toThrow('damaged');
  await expect(unzip(await claiming(300 << 20))).rejects.toThrow('more than 256 MiB');
  await expect(unzip(await claiming(10))).rejects.toThrow('damaged');
  const overlapping = await zipOf({ a: 'x'.repeat(2000), b: '' });
  overlapping.writeUInt32LE(2000, overlapping.lastIndexOf('PK\x01\x02') + 20);
  await expect(unzip(overlapping)).rejects.toThrow('overlap');
  await expect(unzip(await zipOf({ '../a.js': '' }))).rejects.toThrow('not a path inside');
});
