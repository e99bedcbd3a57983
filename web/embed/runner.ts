// Runs the examples of a page. This is loaded, with the runtime, only when a reader shows intent.

import type { Example } from './example.ts';
import { type Result, type RunOptions, Session } from './session.ts';

/** The element of an example. */
export interface Source extends Element {
  readonly example: Example;
}

interface Group {
  session: Session;
  members: Set<Source>;
}

const groups = new Map<string, Group>();

export async function run(source: Source, options: RunOptions): Promise<Result> {
  const { example } = source;
  if (example.sandbox === undefined) {
    const session = new Session();
    return session.run(example, options).finally(() => session.dispose());
  }
  const group = groups.get(example.sandbox) ?? { session: new Session(), members: new Set() };
  groups.set(example.sandbox, group);
  // A reader may start in the middle. What comes before runs first, as it does in `nodeglass check`.
  const all = [...document.querySelectorAll<Source>(`node-example[sandbox="${CSS.escape(example.sandbox)}"]`)];
  for (const earlier of all.slice(0, Math.max(all.indexOf(source), 0))) {
    if (group.members.has(earlier)) continue;
    await group.session.run(earlier.example, { signal: options.signal, onProgress: options.onProgress });
    options.signal?.throwIfAborted();
    group.members.add(earlier);
  }
  group.members.add(source);
  return group.session.run(example, options);
}

/** Frees the shared sandbox that an example has run in. */
export function forget(source: Source): void {
  for (const [name, { session, members }] of groups) {
    if (!members.has(source)) continue;
    session.dispose();
    groups.delete(name);
  }
}
