import type { Lane, Phase } from '../../runtime/trace.ts';
import type { Callback } from './callbacks.ts';
import { type PanelProps, Section, shortPosition } from './panel.tsx';

const phases: Phase[] = ['timers', 'poll', 'check', 'close'];

const lanes: Record<Lane, string> = {
  nextTick: 'nextTick',
  microtask: 'Microtasks',
  timers: 'Timers',
  poll: 'I/O',
  check: 'Immediates',
  close: 'Close',
};

const shownCallbacks = 8;

export function LoopPanel({ recording, index, moment: { phase, running, callback } }: PanelProps) {
  const waiting = recording.callbacks.waitingAt(index).filter((other) => other !== running);
  const byLane = Map.groupBy(waiting, ({ event }) => event.lane);
  return (
    <div class="trace-loop">
      <ol class="trace-phases" aria-label="Phases of the loop">
        {phases.map((name) => (
          <li key={name} aria-current={name === phase?.name ? 'step' : undefined}>
            {name}
          </li>
        ))}
      </ol>
      <p class="trace-alive">{phase ? describeAlive(phase.list ?? []) : 'The loop is not turning.'}</p>
      <Section title="Queues">
        {(Object.keys(lanes) as Lane[]).map((lane) => {
          const callbacks = byLane.get(lane) ?? [];
          return (
            <div key={lane} class="trace-lane" data-lane={lane}>
              <span>{lanes[lane]}</span>
              <ol aria-label={lanes[lane]}>
                {running?.event.lane === lane && <Chip callback={running} state="running" />}
                {callbacks.slice(0, shownCallbacks).map((other) => (
                  <Chip key={other.queued} callback={other} state={other === callback ? 'new' : 'waiting'} />
                ))}
                {callbacks.length > shownCallbacks && <li>{callbacks.length - shownCallbacks} more</li>}
              </ol>
            </div>
          );
        })}
      </Section>
    </div>
  );
}

function describeAlive(kinds: string[]): string {
  const groups = [...Map.groupBy(kinds, (kind) => kind)];
  const counted = groups.map(([kind, { length }]) => (length > 1 ? `${kind} × ${length}` : kind));
  return `Keeping the process alive as this phase began: ${counted.join(', ') || 'nothing'}`;
}

function Chip({
  callback: { event, name, origin },
  state,
}: {
  callback: Callback;
  state: 'running' | 'new' | 'waiting';
}) {
  const delay = event.lane === 'timers' ? ` ${event.number ?? 0} ms` : '';
  return (
    <li class={state === 'waiting' ? '' : 'current'} data-state={state}>
      {state === 'running' && <b>running </b>}
      {name + delay} <small>{shortPosition(origin) || 'Node’s own'}</small>
    </li>
  );
}
