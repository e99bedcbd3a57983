import type { TraceEvent } from '../../runtime/trace.ts';
import { isInPackage } from '../project/paths.ts';
import type { Moment, Recording } from './recording.ts';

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

/** Which parts of a run are stepped through, besides the program's own. */
export interface Scope {
  bootstrap: boolean;
  packages: boolean;
}

export const isByPackage = ({ at }: Moment) => isInPackage(at?.file ?? '');

/** The indexes of the events that are steps in a view. */
export function stepsOf({ moments, mainIndex }: Recording, view: View, scope: Scope): number[] {
  const isStep = (moment: Moment, index: number) => {
    const { event } = moment;
    if (index === moments.length - 1) return true;
    if (index < mainIndex && !scope.bootstrap) return false;
    if (!scope.packages && event.type !== 'write' && isByPackage(moment)) return false;
    if (event.type === 'phase' && moments[index + 1]?.event.type === 'phase') return false;
    if (event.type === 'resolved' && event.outcome === 'builtin' && view === 'modules') return true;
    return stops[view].has(event.type);
  };
  return moments.flatMap((moment, index) => (isStep(moment, index) ? [index] : []));
}
