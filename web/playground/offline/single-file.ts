// The playground, the runtime and a project as one HTML file. The writer needs no DOM, so it also runs under Node.
import { fromUint8Array, toUint8Array } from 'js-base64';
import type { RuntimeAssets } from '../../runtime/types.ts';
import { limits, type Project } from '../project/project.ts';
import { decodeSnapshot, encodeSnapshot } from '../project/snapshot.ts';
import { pageHtml } from './page.ts';

/** The playground itself. */
export interface Program {
  /** The text of the build's `assets/standalone-HASH.js`. */
  script: string;
  runtime: RuntimeAssets;
}

interface Payload {
  script: string;
  worker: string;
  wasm: string;
  extras: Record<string, string>;
  project: string;
}

const payloadId = 'payload';

const starter = `const script = document.createElement('script');
script.type = 'module';
script.text = JSON.parse(document.getElementById('${payloadId}').text).script;
document.body.append(script);`;

function mapValues<From, To>(record: Record<string, From>, convert: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value)]));
}

export async function writeSingleFile(project: Project, { script, runtime }: Program): Promise<string> {
  const payload: Payload = {
    script,
    worker: runtime.worker,
    wasm: fromUint8Array(runtime.wasm),
    extras: mapValues(runtime.extras ?? {}, fromUint8Array),
    project: await encodeSnapshot(project, limits.contents),
  };
  // Without a `<`, nothing in the payload can end its element or open a comment.
  const json = JSON.stringify(payload).replaceAll('<', '\\u003c');
  return pageHtml(`<script type="application/json" id="${payloadId}">${json}</script>\n<script>${starter}</script>`);
}

/** What this page carries, if it is such a file. */
export function readSingleFile(): (Program & { project(): Promise<Project> }) | undefined {
  const json = document.getElementById(payloadId)?.textContent;
  if (!json) return undefined;
  const { script, worker, wasm, extras, project }: Payload = JSON.parse(json);
  return {
    script,
    runtime: { worker, wasm: toUint8Array(wasm), extras: mapValues(extras, toUint8Array) },
    project: () => decodeSnapshot(project, limits.contents),
  };
}
