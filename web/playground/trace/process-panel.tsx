import { useMemo } from 'preact/hooks';
import { type PanelProps, Section, shortPosition } from './panel.tsx';
import type { Moment } from './recording.ts';

/** A long timeline shows this many entries on each side of the current one. */
const reach = 20;

interface Entry {
  index: number;
  time: number;
  kind: string;
  label: string;
  detail?: string;
}

export function ProcessPanel({ recording: { moments }, index, seek }: PanelProps) {
  const entries = useMemo(() => moments.flatMap(toEntry), [moments]);
  const reached = entries.findLastIndex((entry) => entry.index <= index);
  const shown = entries.slice(Math.max(reached - reach, 0), reached + reach);
  const stateOf = (entry: Entry) => {
    if (entry.index > index) return 'later';
    return entry === entries[reached] ? 'current' : '';
  };
  return (
    <Section title="Timeline">
      <ol class="trace-timeline">
        {shown.map((entry) => (
          <li key={entry.index} class={stateOf(entry)} data-kind={entry.kind}>
            <button type="button" onClick={() => seek(entry.index)}>
              <time>{entry.time.toFixed(1)} ms</time> <b>{entry.label}</b> <code>{entry.detail}</code>
            </button>
          </li>
        ))}
      </ol>
    </Section>
  );
}

function toEntry({ event, callback }: Moment, index: number): Entry[] {
  const entry = (kind: string, label: string, detail?: string) => [{ index, time: event.time, kind, label, detail }];
  switch (event.type) {
    case 'bootstrap':
      return event.name === 'main' ? entry('life', 'The program starts') : [];
    case 'process-event':
      return entry('event', `'${event.name}'`, event.list?.join(', '));
    case 'run':
      return entry('run', callback?.name ?? 'callback', shortPosition(callback?.origin));
    case 'write':
      return entry('write', event.number === 2 ? 'stderr' : 'stdout', event.text?.slice(0, 200));
    case 'exit':
      return entry('life', 'The process ends', event.name ?? `code ${event.number ?? 0}`);
    case 'truncated':
      return entry('life', 'Recording stops');
    default:
      return [];
  }
}
