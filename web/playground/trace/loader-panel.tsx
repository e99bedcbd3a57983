import type { TraceEvent } from '../../runtime/trace.ts';
import { projectPath } from '../project/paths.ts';
import { type PanelProps, Section } from './panel.tsx';
import type { EventOf, Frame } from './recording.ts';

const shownFrames = 40;
const parameters = ['exports', 'require', 'module', '__filename', '__dirname'];

export function LoaderPanel({ recording, index, moment: { event, frame, request } }: PanelProps) {
  const lookups = request?.lookups.filter((lookup) => lookup <= index) ?? [];
  const wrap = frame?.wrap;
  return (
    <div class="trace-loader">
      <Section title="Call chain" empty="The loader is not running.">
        {frame && <Chain frame={frame} />}
      </Section>
      <div class="trace-stack">
        <Section title="Resolution" empty="Nothing has been asked for yet.">
          {request && (
            <ol class="trace-lookups">
              <li class="trace-request">{request.call}</li>
              {lookups.map((lookup) => (
                <Lookup key={lookup} event={recording.events[lookup] as TraceEvent} isCurrent={lookup === index} />
              ))}
            </ol>
          )}
        </Section>
        {event.type !== 'failed' && (
          <Section title="Wrapper" empty="No module’s code is running.">
            {wrap && <Wrapper wrap={wrap} line={event.at?.file === wrap.path ? event.at.line : undefined} />}
          </Section>
        )}
      </div>
    </div>
  );
}

function Chain({ frame }: { frame: Frame }) {
  const frames: Frame[] = [];
  let outer: Frame | undefined = frame;
  for (; outer && frames.length < shownFrames; outer = outer.caller) frames.unshift(outer);
  return (
    <ol class="trace-chain">
      {outer && <li>…</li>}
      {frames.map(({ call }) => (
        <li key={call} class={call === frame.call ? 'current' : ''} data-name={call.name}>
          <b>{call.name}</b> <span title={call.text}>{projectPath(call.text ?? '')}</span>
        </li>
      ))}
    </ol>
  );
}

function Lookup({ event, isCurrent }: { event: TraceEvent; isCurrent: boolean }) {
  const [verdict, subject, note] = summarize(event);
  return (
    <li class={isCurrent ? 'current' : ''}>
      <span class="trace-badge" data-kind={verdict}>
        {verdict}
      </span>{' '}
      <span>
        <code>{subject}</code> <small>{note}</small>
      </span>
    </li>
  );
}

function summarize(event: TraceEvent): [verdict: string, subject?: string, note?: string] {
  switch (event.type) {
    case 'probe':
      return [event.outcome === 'directory' ? 'folder' : event.outcome, event.path, event.text];
    case 'field':
      return ['field', `"${event.name}": ${event.text ?? ''}`, projectPath(event.path)];
    case 'resolved':
      return [event.outcome === 'builtin' ? 'built-in' : 'resolved', event.path];
    case 'cache':
      return [event.outcome, 'module cache', event.text];
    case 'failed':
      return ['failed', event.name, event.text?.split('\n')[0]];
    default:
      return [event.type];
  }
}

function Wrapper({ wrap, line }: { wrap: EventOf<'wrap'>; line: number | undefined }) {
  const lines = (wrap.text ?? '').trimEnd().split('\n');
  return (
    <div class="trace-wrapper">
      <b>{`(function (${parameters.join(', ')}) {`}</b>
      {lines.map((text, at) => (
        <div key={at} class={at + 1 === line ? 'current' : ''}>
          {text || ' '}
        </div>
      ))}
      <b>{'})('}</b>
      {wrap.list.map((value, at) => (
        <div key={parameters[at]}>
          <small>{parameters[at]} = </small>
          {value}
        </div>
      ))}
      <b>)</b>
    </div>
  );
}
