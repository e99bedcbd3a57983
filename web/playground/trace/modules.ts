import type { TraceEvent } from '../../runtime/trace.ts';

export interface ModuleState {
  /** The index of the event that brought this state about. */
  since: number;
  status: 'loading' | 'loaded' | 'evicted' | 'builtin';
  exports?: string;
}

export interface Module {
  path: string;
  /** The module that first asked for it. */
  parent: Module | undefined;
  states: ModuleState[];
}

export interface Dependency {
  from: Module;
  to: Module;
  kind: 'load' | 'hit' | 'cycle';
  since: number;
}

export const stateAt = ({ states }: Module, index: number) => states.findLast(({ since }) => since <= index);

/** The modules of a run in load order, and who asked for which. */
export class ModuleLog {
  readonly byPath = new Map<string, Module>();
  readonly dependencies: Dependency[] = [];
  /** The indexes of the events that may have changed anything here. */
  readonly changes: number[] = [];
  readonly #known = new Set<string>();

  /** Takes in the next event. `asker` is the file whose request is being answered. */
  add(event: TraceEvent, since: number, asker = ''): void {
    if (event.type === 'resolved' && event.outcome === 'builtin') {
      const path = event.path.startsWith('node:') ? event.path : `node:${event.path}`;
      if (!this.byPath.has(path)) this.#enter(path, asker, { since, status: 'builtin' });
      this.#depend(asker, path, 'load', since);
    } else if (event.type === 'cache') {
      if (event.outcome === 'miss') this.#enter(event.path, asker, { since, status: 'loading' });
      else if (!this.byPath.has(event.path)) this.#enter(event.path, asker, { since, status: 'loaded' });
      this.#depend(asker, event.path, event.outcome === 'miss' ? 'load' : event.outcome, since);
    } else if (event.type === 'loaded') {
      this.#enter(event.path, asker, { since, status: 'loaded', exports: event.text });
    } else if (event.type === 'evict') {
      this.#enter(event.path, asker, { since, status: 'evicted' });
    } else {
      return;
    }
    this.changes.push(since);
  }

  #enter(path: string, asker: string, state: ModuleState): void {
    const module = this.byPath.get(path) ?? { path, parent: this.byPath.get(asker), states: [] };
    module.states.push(state);
    this.byPath.set(path, module);
  }

  #depend(asker: string, path: string, kind: Dependency['kind'], since: number): void {
    const [from, to] = [this.byPath.get(asker), this.byPath.get(path)];
    const key = [asker, path, kind].join('\0');
    if (!from || !to || this.#known.has(key)) return;
    this.#known.add(key);
    this.dependencies.push({ from, to, kind, since });
  }
}
