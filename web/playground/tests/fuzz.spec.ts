import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { mutations } from '../../testing/mutate.ts';
import { isValidPath } from '../project/paths.ts';
import { type Project, Refusal } from '../project/project.ts';
import { readShared } from '../project/share.ts';
import { readZip } from '../project/zip.ts';

const fixture = (name: string) => readFileSync(`web/playground/tests/testdata/${name}`);

/** Each input must give a project that stays in its folder, or a reason in our words. Both must happen. */
async function readAll(inputs: Iterable<Buffer>, read: (input: Buffer) => Promise<Project>): Promise<void> {
  const outcomes = new Set<string>();
  for (const input of inputs) {
    const outcome = await read(input).then(
      ({ files }) => ([...files.keys()].every(isValidPath) ? 'read' : `escaped: ${input}`),
      (error) => (error instanceof Refusal || /^It is damaged/.test(error.message) ? 'refused' : `${error}: ${input}`),
    );
    outcomes.add(outcome);
  }
  expect([...outcomes].sort()).toEqual(['read', 'refused']);
}

test('a damaged link is read or refused', async () => {
  const json = gunzipSync(Buffer.from(String(fixture('share-v1.txt')).slice('1.'.length), 'base64url'));
  const pieces = ['/', '..', '=', 'A', '9', '-', '\\u0000', '\\ud800', '"', ',"target":""', ',"base64":"A"', 'null'];
  await readAll(mutations(json, pieces, 300), (input) => readShared(`1.${gzipSync(input).toString('base64url')}`));
});

test('a damaged zip is read or refused', async () => {
  const pieces = ['\0', '\x01', '\x08', '\xff', '\xff\xff\xff\xff', '/', '\\', '../', 'PK\x01\x02'];
  await readAll(mutations(fixture('export-v1.zip'), pieces, 150), (input) =>
    readZip(new Blob([input as BlobPart]), ''),
  );
});
