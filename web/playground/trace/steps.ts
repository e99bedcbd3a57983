import type { TraceEvent } from '../../runtime/trace.ts';
import type { Recording } from './recording.ts';

export const views = { loader: 'Loader', modules: 'Modules', loop: 'Event loop', process: 'Process' };

export type View = keyof typeof views;

type Type = TraceEvent['type'];

const everywhere: Type[] = ['bootstrap', 'write', 'exit', 'truncated'];
const loading: Type[] = ['request', 'cache', 'loaded', 'evict', 'failed'];

/** Each view stops at the events that it has something to show for. */
const stops: Record<View, Set<Type>> = {
  loader: new Set([...everywhere, ...loading, 'builtin', 'call', 'probe', 'field', 'resolved', 'wrap']),
  modules: new Set([...everywhere, ...loading]),
  loop: new Set([...everywhere, 'queue', 'run', 'cancel', 'phase', 'process-event']),
  process: new Set([...everywhere, 'queue', 'run', 'process-event']),
};

/** The indexes of the events that are steps in a view. */
export function stepsOf({ events, mainIndex }: Recording, view: View, withBootstrap: boolean): number[] {
  const isStep = (event: TraceEvent, index: number) => {
    if (index < mainIndex && !withBootstrap) return false;
    const isIdlePhase = event.type === 'phase' && events[index + 1]?.type === 'phase';
    if (isIdlePhase) return false;
    const findsBuiltin = event.type === 'resolved' && event.outcome === 'builtin';
    return stops[view].has(event.type) || (view === 'modules' && findsBuiltin) || index === events.length - 1;
  };
  return events.flatMap((event, index) => (isStep(event, index) ? [index] : []));
}
