import { checkData, fromTree, pack, toEntry, unpack } from './entries.ts';
import type { FileEntry, FileStat, FileSystem } from './file-types.ts';
import type { Link } from './link.ts';
import type { Mirror } from './mirror.ts';
import { type Call, toText } from './protocol.ts';

export function createFileSystem(link: Link, mirror: Mirror): FileSystem {
  async function ask<Value = void>(call: Call, payload?: Uint8Array): Promise<Value> {
    return (await link.call(call, payload)).message.value as Value;
  }

  function readFile(path: string): Promise<Uint8Array>;
  function readFile(path: string, encoding: 'utf8'): Promise<string>;
  async function readFile(path: string, encoding?: string): Promise<string | Uint8Array> {
    if (encoding !== undefined && !/^utf-?8$/i.test(encoding)) throw new TypeError("The encoding must be 'utf8'");
    const { payload } = await link.call({ op: 'readFile', path });
    return encoding ? toText(payload) : payload.slice();
  }

  return {
    readFile,
    writeFile: async (path, data) => ask({ op: 'writeFile', path }, checkData(data, path)),
    readdir: (path) => ask<string[]>({ op: 'readdir', path }),
    mkdir: (path, options) => ask({ op: 'mkdir', path, recursive: options?.recursive }),
    rm: (path, options) => ask({ op: 'rm', path, recursive: options?.recursive, force: options?.force }),
    rename: (path, target) => ask({ op: 'rename', path, target }),
    stat: (path) => ask<FileStat>({ op: 'stat', path }),
    lstat: (path) => ask<FileStat>({ op: 'lstat', path }),
    symlink: (target, path) => ask({ op: 'symlink', path, target }),
    readlink: (path) => ask<string>({ op: 'readlink', path }),
    chmod: (path, mode) => ask({ op: 'chmod', path, mode }),
    async readTree(path = '.') {
      const { message, payload } = await link.call({ op: 'readTree', path });
      const stored = unpack(message.entries ?? [], payload);
      return Object.fromEntries(stored.map((entry) => [entry.wire.path, toEntry(entry) as FileEntry]));
    },
    async writeTree(tree, path = '.') {
      const { entries, payload } = pack(fromTree(tree));
      await ask({ op: 'writeTree', path, entries }, payload);
    },
    watch: (folder, listener) => mirror.watch(folder, listener),
  };
}
