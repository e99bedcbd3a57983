import type { Moment, Recording } from './recording.ts';
import { sentenceFor } from './sentences.ts';

/** The recording in Chrome's trace-event format, which Perfetto and chrome://tracing open. */
export function toChromeTrace({ moments }: Recording): string {
  const thread = { pid: 1, tid: 1 };
  const traceEvents = [
    { ...thread, ph: 'M', name: 'process_name', args: { name: 'node' } },
    ...moments.flatMap((moment) => convert(moment).map((event) => ({ ...thread, ...event }))),
  ];
  // A process may end in the middle of a call; viewers want every slice closed.
  const count = (kind: string) => traceEvents.filter(({ ph }) => ph === kind).length;
  const end = { ...thread, ph: 'E', ts: microseconds(moments.at(-1)?.event.time ?? 0) };
  const closing = Array.from({ length: count('B') - count('E') }, () => end);
  return JSON.stringify({ traceEvents: [...traceEvents, ...closing], otherData: { nodeglass: 1 } });
}

const microseconds = (milliseconds: number) => Math.round(milliseconds * 1000);

function convert(moment: Moment): { ph: string; name: string }[] {
  const { event, callback } = moment;
  const { type, time, ...fields } = event;
  const summary = sentenceFor(moment).map((part) => (typeof part === 'string' ? part : part.code));
  const base = { cat: type, ts: microseconds(time), args: { summary: summary.join(''), ...fields } };
  const name = callback?.name ?? ('name' in event ? event.name : undefined) ?? type;
  // A flow is the arrow from where a callback was queued to where it ran.
  const flow = { cat: 'callback', id: callback?.queued, args: {} };
  const record = (ph: string, extra = {}) => ({ ...base, ph, name, ...extra });
  switch (event.type) {
    case 'call':
      return [record('B', { name: `${name} ${event.text ?? ''}`.trim() })];
    case 'run':
      return [record('B'), ...(callback ? [record('f', { ...flow, bp: 'e' })] : [])];
    case 'return':
    case 'done':
      return [record('E', { args: {} })];
    case 'queue':
      return [record('X', { name: `queue ${name}`, dur: 0 }), record('s', flow)];
    default:
      return [record('i', { name: name === type ? type : `${type} ${name}`, s: 't' })];
  }
}
