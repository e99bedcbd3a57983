/** A request by a previewed page. */
export interface PageRequest {
  /** Whether the answer replaces the page, or goes back to its script through the message's port. */
  kind: 'navigate' | 'fetch';
  url: string;
  method: string;
  headers: [string, string][];
  body?: ArrayBuffer;
}

export interface PageResponse {
  url: string;
  status: number;
  statusText: string;
  headers: [string, string][];
  body: ArrayBuffer;
}

/** What a `fetch` request is answered with. */
export type Reply = PageResponse | { error: string };
