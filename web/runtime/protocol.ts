// What the page and the Go program (wasm/bridge) say to each other. The worker only carries the bytes.
// A batch is a run of frames, and a frame is a JSON message and a payload, each after its 32-bit length.

import type { Limits, Signal } from './types.ts';

/** A file in a message. The data of all a message's files follow one another in its payload. */
export interface WireEntry {
  path: string;
  type: 'file' | 'directory' | 'symlink' | 'removed';
  size?: number;
  mode?: number;
  target?: string;
  mtimeMs?: number;
  /** Entries with the same number are hard links to one file, and only the first in a message has its data. */
  link?: number;
  /** Whether the file has other names. */
  shared?: boolean;
}

export interface Settings {
  env: Record<string, string>;
  network: string[];
  registry: string;
  limits: Limits;
  deterministic: boolean;
}

export interface TerminalState {
  id: number;
  columns: number;
  rows: number;
  env: Record<string, string>;
  cwd: string;
}

export interface HttpRequest {
  method: string;
  url: string;
  headers: [string, string][];
}

export interface HttpResponse {
  status: number;
  statusText: string;
  headers: [string, string][];
}

/** Either side answers the other's call with this. */
export interface Reply {
  type: 'reply';
  id: number;
  value?: unknown;
  entries?: WireEntry[];
  error?: { message: string; code?: string };
}

/** Calls that either side serves. A body is known by the id of the `fetch`, and an empty read ends it. */
export type HttpCall =
  { op: 'fetch'; request: HttpRequest; forNpm?: boolean } | { op: 'read' | 'cancel'; body: number };

export type Call =
  | HttpCall
  | { op: 'readFile' | 'writeFile' | 'readdir' | 'stat' | 'lstat' | 'readlink' | 'readTree'; path: string }
  | { op: 'mkdir' | 'rm'; path: string; recursive?: boolean; force?: boolean }
  | { op: 'rename' | 'symlink'; path: string; target: string }
  | { op: 'chmod'; path: string; mode: number }
  | { op: 'writeTree'; path: string; entries: WireEntry[] }
  | { op: 'complete'; terminal: TerminalState; command: string };

export type ToSandbox =
  | { type: 'open'; id: number; settings: Settings; entries: WireEntry[] }
  | { type: 'close' }
  | ({ type: 'call'; id: number } & Call)
  | Reply
  | {
      type: 'run';
      id: number;
      command: string;
      env?: Record<string, string>;
      trace?: boolean;
      terminal?: TerminalState;
    }
  | { type: 'input' | 'end' | 'closeTerminal'; id: number }
  | { type: 'signal'; id: number; signal: Signal }
  | { type: 'consumed'; id: number; bytes: number }
  | { type: 'resize'; terminal: TerminalState };

/** Messages for the job, terminal or call that has this id. */
export type Addressed =
  | Reply
  | { type: 'stdout' | 'stderr' | 'trace'; id: number }
  | { type: 'exit'; id: number; code?: number; cwd?: string };

/** Messages for the sandbox as a whole. */
export type Notice =
  | ({ type: 'call'; id: number } & HttpCall)
  | { type: 'changes'; origin: 'api' | 'command'; entries: WireEntry[] }
  | { type: 'ports'; ports?: number[] };

/** Ends each batch: `id` is that of the `open`, and `count` is how many later messages have been acted on. */
export type Receipt = { type: 'receipt'; id: number; count?: number };

export interface Frame<Message> {
  message: Message;
  payload: Uint8Array;
}

export type Batch = Uint8Array<ArrayBuffer>;

export const noBytes = new Uint8Array();

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const toBytes = (data: string | Uint8Array) => (typeof data === 'string' ? encoder.encode(data) : data);
export const toText = (bytes: Uint8Array) => decoder.decode(bytes);

export function concat(parts: Uint8Array[]): Batch {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

export function encodeFrame(message: ToSandbox, payload: Uint8Array = noBytes): Batch {
  const json = toBytes(JSON.stringify(message));
  const length = (part: Uint8Array) => new Uint8Array(Uint32Array.of(part.length).buffer);
  return concat([length(json), json, length(payload), payload]);
}

export function decodeBatch(batch: Batch): Frame<Addressed | Notice | Receipt>[] {
  const view = new DataView(batch.buffer, batch.byteOffset);
  let offset = 0;
  const nextPart = () => {
    const start = offset + 4;
    offset = start + view.getUint32(offset, true);
    return batch.subarray(start, offset);
  };
  const frames = [];
  while (offset < batch.length) frames.push({ message: JSON.parse(toText(nextPart())), payload: nextPart() });
  return frames;
}
