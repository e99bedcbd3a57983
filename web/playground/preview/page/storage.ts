// A frame with no origin has no storage, so the playground remembers what a page stores, for the pages after it.
import type { StorageArea } from '../protocol.ts';
import { tell } from './exchange.ts';
import { jar, state } from './state.ts';

function storageOf(area: StorageArea): Storage {
  const items = new Map(state[area]);
  const changed = (_result: unknown) => tell({ kind: 'store', area, items: [...items] });
  const methods: Storage = {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(String(key)) ?? null,
    setItem: (key, value) => changed(items.set(String(key), String(value))),
    removeItem: (key) => changed(items.delete(String(key))),
    clear: () => changed(items.clear()),
  };
  return new Proxy(Object.create(methods), {
    get: (target, key: string) => (key in target ? target[key] : items.get(key)),
    has: (target, key: string) => key in target || items.has(key),
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key: string) =>
      items.has(key) ? { value: items.get(key), writable: true, enumerable: true, configurable: true } : undefined,
    set(_, key: string, value) {
      methods.setItem(key, value);
      return true;
    },
    deleteProperty(_, key: string) {
      methods.removeItem(key);
      return true;
    },
  });
}

export function provideStorage(): void {
  for (const area of ['localStorage', 'sessionStorage'] as const) {
    Object.defineProperty(window, area, { value: storageOf(area) });
  }
  Object.defineProperty(document, 'cookie', {
    get: () => jar.header(state.url),
    set(line) {
      jar.keep(String(line), state.url);
      tell({ kind: 'cookie', line: String(line) });
    },
  });
}
