// What a previewed page and the playground say to each other. The page may say anything, so none of it grants a right.
import type { Cookie } from './cookies.ts';

export interface PageRequest {
  url: string;
  method: string;
  headers: [string, string][];
  body?: ArrayBuffer;
}

export interface Head {
  url: string;
  status: number;
  statusText: string;
  headers: [string, string][];
}

export type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

export interface PageResponse extends Head {
  body: Bytes;
  /** Only if the server has switched protocols. */
  write?(bytes: Uint8Array): void;
}

export type StorageArea = 'localStorage' | 'sessionStorage';

/** What a page finds in place when it starts. */
export interface PageState extends Record<StorageArea, [string, string][]> {
  url: string;
  cookies: Cookie[];
}

export type PageMessage =
  | { kind: 'started' }
  | { kind: 'navigate'; request: PageRequest }
  /** These two come with a port, on which the response is read. */
  | { kind: 'fetch' | 'upgrade'; request: PageRequest }
  | { kind: 'cookie'; line: string }
  | { kind: 'store'; area: StorageArea; items: [string, string][] };

/** The page asks for each piece of a body, so that a slow reader slows the server. Bytes go to an upgraded socket. */
export type ToServer = 'read' | 'cancel' | Uint8Array;

/** The head comes first. No piece means the end. */
export type FromServer = { head: Head; cookies: Cookie[] } | { piece?: Uint8Array<ArrayBuffer> } | { error: string };
