import type { Moment, Recording } from './recording.ts';
import { sentenceFor } from './sentences.ts';

interface ChromeEvent {
  ph: string;
  cat: string;
  name: string;
  /** In microseconds, as `dur` is. */
  ts: number;
  dur?: number;
  [field: string]: unknown;
}

const thread = { pid: 1, tid: 1 };

/** The recording in Chrome's trace-event format, for Perfetto and the Performance panel of Chrome's DevTools. */
export function toChromeTrace({ moments }: Recording): string {
  const events: ChromeEvent[] = [];
  const open: ChromeEvent[] = [];
  const times: number[] = [];
  let ts = 0;
  const close = (slice: ChromeEvent | undefined) => slice && Object.assign(slice, { dur: ts - slice.ts });
  for (const [index, moment] of moments.entries()) {
    const { event, callback } = moment;
    // A browser's clock is coarse, and viewers know nesting and order only from the times.
    ts = Math.max(Math.round(event.time * 1000), ts + 1);
    times.push(ts);
    if (event.type === 'return' || event.type === 'done') {
      close(open.pop());
      continue;
    }
    const converted = convert(moment, ts);
    events.push(converted);
    if (event.type === 'call' || event.type === 'run') open.push(converted);
    if (event.type === 'run' && callback) {
      // The arrow from where a callback was queued to where it ran. Its category has to be that of both ends.
      const flow = { cat: converted.cat, name: converted.name, id: index };
      events.push({ ...flow, ph: 's', ts: times[callback.queued] as number }, { ...flow, ph: 'f', bp: 'e', ts });
    }
  }
  // A process may end in the middle of a call.
  for (const slice of open.toReversed()) {
    ts++;
    close(slice);
  }
  const names = [
    { ph: 'M', cat: '__metadata', name: 'process_name', ts: 0, args: { name: 'node' } },
    { ph: 'M', cat: '__metadata', name: 'thread_name', ts: 0, args: { name: 'main' } },
  ];
  const traceEvents = [...names, ...events.sort((a, b) => a.ts - b.ts)].map((event) => ({ ...thread, ...event }));
  return JSON.stringify({ traceEvents, otherData: { nodeglass: 1 } });
}

function convert(moment: Moment, ts: number): ChromeEvent {
  const { event, callback } = moment;
  const { type, time, ...fields } = event;
  const summary = sentenceFor(moment).map((part) => (typeof part === 'string' ? part : part.code));
  const base = { cat: type, ts, args: { summary: summary.join(''), ...fields } };
  const name = callback?.name ?? ('name' in event ? event.name : undefined) ?? type;
  switch (event.type) {
    case 'call':
      return { ...base, ph: 'X', name: `${name} ${event.text ?? ''}`.trim() };
    case 'run':
      return { ...base, ph: 'X', cat: 'callback', name };
    case 'queue':
      return { ...base, ph: 'X', cat: 'callback', name: `queue ${name}`, dur: 1 };
    default:
      return { ...base, ph: 'I', s: 't', name: name === type ? type : `${type} ${name}` };
  }
}
