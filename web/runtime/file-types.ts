export type FileEntry =
  | { type: 'file'; data: Uint8Array; mode?: number }
  | { type: 'directory'; mode?: number }
  | { type: 'symlink'; target: string };

/** Files by relative path, such as `lib/util.js`. Missing folders are made. */
export type FileTree = Record<string, string | Uint8Array | FileEntry>;

export interface FileChange {
  /** Relative to the watched folder. */
  path: string;
  /** What is there now, or null if it is gone. Its data is shared: do not modify it. */
  entry: FileEntry | null;
  /** Whether a call of this API made the change, or a command. */
  origin: 'api' | 'command';
}

export interface FileStat {
  type: FileEntry['type'];
  size: number;
  /** The permission bits. */
  mode: number;
  mtimeMs: number;
}

/** A sandbox's files. Relative paths start at /app. Calls take effect in order; errors carry a `code` like ENOENT. */
export interface FileSystem {
  readFile(path: string): Promise<Uint8Array>;
  readFile(path: string, encoding: 'utf8'): Promise<string>;
  writeFile(path: string, data: string | Uint8Array): Promise<void>;
  readdir(path: string): Promise<string[]>;
  mkdir(path: string, options?: { recursive?: boolean }): Promise<void>;
  rm(path: string, options?: { recursive?: boolean; force?: boolean }): Promise<void>;
  rename(from: string, to: string): Promise<void>;
  stat(path: string): Promise<FileStat>;
  lstat(path: string): Promise<FileStat>;
  symlink(target: string, path: string): Promise<void>;
  readlink(path: string): Promise<string>;
  chmod(path: string, mode: number): Promise<void>;
  /** Reads everything below a folder (/app by default) in one step. */
  readTree(folder?: string): Promise<Record<string, FileEntry>>;
  /** Writes many files below a folder (/app by default) in one step, replacing what is at their paths. */
  writeTree(tree: FileTree, folder?: string): Promise<void>;
  /**
   * Reports changes below a folder in batches, whoever made them. Every path that changed is listed, those inside a
   * moved or removed folder too. Returns a function that stops the reports.
   */
  watch(folder: string, listener: (changes: FileChange[]) => void): () => void;
}
