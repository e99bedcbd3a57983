// A project as one URL-safe string, `VERSION.base64url(gzip(JSON))`: the body of share links and of HTML files.
import { fromUint8Array, toUint8Array } from 'js-base64';
import * as v from 'valibot';
import type { FileEntry } from '../../runtime/file-types.ts';
import { checkedEntries, formatSize, type Project } from './project.ts';
import { decodeText, textFile } from './text.ts';

const version = 1;

const path = v.string();
const mode = v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(0o7777)));
const StoredEntry = v.union([
  v.object({ path, mode, text: v.string() }),
  v.object({ path, mode, base64: v.string() }),
  v.object({ path, mode, folder: v.literal(true) }),
  v.object({ path, target: v.string() }),
]);
type StoredEntry = v.InferOutput<typeof StoredEntry>;
const Snapshot = v.object({ name: v.string(), command: v.string(), files: v.array(StoredEntry) });

export async function encodeSnapshot({ name, command, files }: Project, maxBytes: number): Promise<string> {
  const json = new Blob([JSON.stringify({ name, command, files: [...files].map(store) })]);
  if (json.size > maxBytes) throw new Error(`The project holds more than ${formatSize(maxBytes)}.`);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  return `${version}.${fromUint8Array(new Uint8Array(packed), true)}`;
}

export async function decodeSnapshot(snapshot: string, maxBytes: number): Promise<Project> {
  const [, madeWith, body = ''] = /^(\d+)\.(.*)/s.exec(snapshot) ?? [];
  if (Number(madeWith) > version) throw new Error('It was made by a newer version of nodeglass.');
  const { name, command, files } = await parse(body, maxBytes);
  return { name, command, files: checkedEntries(files) };
}

async function parse(body: string, maxBytes: number) {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > maxBytes) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const packed = new Blob([toUint8Array(body) as BlobPart]).stream();
    const json = new Response(packed.pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit));
    const snapshot = v.parse(Snapshot, await json.json(), { abortEarly: true });
    return { ...snapshot, files: snapshot.files.map((entry) => [entry.path, restore(entry)] as const) };
  } catch (cause) {
    const reason = size > maxBytes ? `It holds more than ${formatSize(maxBytes)}.` : 'It is damaged or cut short.';
    throw new Error(reason, { cause });
  }
}

function store([path, entry]: [string, FileEntry]): StoredEntry {
  if (entry.type === 'symlink') return { path, target: entry.target };
  const { mode } = entry;
  if (entry.type === 'directory') return { path, mode, folder: true };
  const text = decodeText(entry.data);
  return text === undefined ? { path, mode, base64: fromUint8Array(entry.data) } : { path, mode, text };
}

function restore(entry: StoredEntry): FileEntry {
  if ('target' in entry) return { type: 'symlink', target: entry.target };
  const { mode } = entry;
  if ('folder' in entry) return { type: 'directory', mode };
  return { type: 'file', mode, data: 'text' in entry ? textFile(entry.text).data : toUint8Array(entry.base64) };
}
