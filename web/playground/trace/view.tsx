// The trace view. It brings its own styles and needs only styles/theme.css, so it also works in a shadow root.
import { Download, Maximize } from 'lucide-preact';
import { render } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import stripAnsi from 'strip-ansi';
import type { Position, TraceEvent } from '../../runtime/trace.ts';
import { download } from '../ui/download.ts';
import { Tabs } from '../ui/tabs.tsx';
import { toChromeTrace } from './chrome-trace.ts';
import { LoaderPanel } from './loader-panel.tsx';
import { LoopPanel } from './loop-panel.tsx';
import { ModulesPanel } from './modules-panel.tsx';
import { Section, shortPosition } from './panel.tsx';
import panelStyles from './panels.css' with { type: 'text' };
import { ProcessPanel } from './process-panel.tsx';
import { type EventOf, type Moment, Recording } from './recording.ts';
import { sentenceFor } from './sentences.ts';
import { isByPackage, type Scope, stepsOf, type View, views } from './steps.ts';
import { Transport } from './transport.tsx';
import viewStyles from './view.css' with { type: 'text' };

export interface TraceOptions {
  /** At least one event. */
  events: TraceEvent[];
  /** The view to open on, unless a request failed. */
  view?: View;
  /** The text of a file as it was during the run, by its path in the sandbox. */
  source(file: string): string | undefined;
  /** Told the line of each step, for an editor to highlight. */
  onPosition(at: Position | undefined): void;
}

/** Shows a trace in an element, whose height it fills. Returns a function that removes it. */
export function showTrace(element: Element, options: TraceOptions): () => void {
  const events = options.events.map((event) =>
    event.type === 'write' ? { ...event, text: stripAnsi(event.text ?? '') } : event,
  );
  render(<TraceView {...options} recording={new Recording(events)} />, element);
  return () => render(null, element);
}

const panels = { loader: LoaderPanel, modules: ModulesPanel, loop: LoopPanel, process: ProcessPanel };
const styles = viewStyles + panelStyles;

const shownWrites = 100;
const longestWrite = 2000;

function TraceView({ recording, view: firstView, source, onPosition }: TraceOptions & { recording: Recording }) {
  const failure = useMemo(() => recording.findFailure(), [recording]);
  const [view, setView] = useState<View>(failure === undefined ? (firstView ?? 'loader') : 'loader');
  const [index, seek] = useState(failure ?? recording.mainIndex);
  const [scope, setScope] = useState<Scope>({ bootstrap: false, packages: true });
  const hasPackages = useMemo(() => recording.moments.some(isByPackage), [recording]);
  const steps = useMemo(() => stepsOf(recording, view, scope), [recording, view, scope]);
  const moment = recording.moments[index] as Moment;
  const { at } = moment;
  useLayoutEffect(() => onPosition(at), [at, onPosition]);

  const toggleBootstrap = () => {
    seek(scope.bootstrap ? Math.max(index, recording.mainIndex) : 0);
    setScope({ ...scope, bootstrap: !scope.bootstrap });
  };
  const exportTrace = () => download('trace.json', new Blob([toChromeTrace(recording)], { type: 'application/json' }));
  const lines = useMemo(() => (at ? source(at.file)?.split('\n') : undefined), [at?.file, source]);
  const recorded = recording.truncation?.number.toLocaleString('en');
  const Panel = panels[view];
  return (
    <div class="trace">
      <style>{styles}</style>
      <Transport {...{ steps, index, seek }}>
        <button type="button" aria-label="Export for Perfetto" title="Export for Perfetto" onClick={exportTrace}>
          <Download size={16} />
        </button>
        {document.fullscreenEnabled && (
          <button type="button" aria-label="Full screen" title="Full screen" onClick={toggleFullScreen}>
            <Maximize size={16} />
          </button>
        )}
      </Transport>
      <div class="trace-now">
        <p role="status" aria-label="What is happening">
          {sentenceFor(moment).map((part) => (typeof part === 'string' ? part : <code>{part.code}</code>))}
        </p>
        <div class="trace-line">
          <b>{shortPosition(at)}</b> {at && lines?.[at.line - 1]?.trim().slice(0, 200)}
        </div>
      </div>
      <div class="trace-bar">
        <Tabs<View> label="Views of the trace" tabs={views} selected={view} onSelect={setView} />
        <label>
          <input type="checkbox" checked={scope.bootstrap} onChange={toggleBootstrap} /> Bootstrap
        </label>
        {hasPackages && (
          <label title="Step through the code in node_modules too">
            <input
              type="checkbox"
              checked={scope.packages}
              onChange={() => setScope({ ...scope, packages: !scope.packages })}
            />{' '}
            Packages
          </label>
        )}
      </div>
      {recorded && <p class="trace-warning">Only the first {recorded} events were recorded.</p>}
      <div class="trace-panel" role="tabpanel" aria-label={views[view]}>
        <Panel {...{ recording, index, moment, seek }} />
      </div>
      <Output writes={recording.writes} count={moment.writes} />
    </div>
  );
}

function toggleFullScreen({ currentTarget }: Event): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void (currentTarget as Element).closest('.trace')?.requestFullscreen();
}

function Output({ writes, count }: { writes: EventOf<'write'>[]; count: number }) {
  const first = Math.max(count - shownWrites, 0);
  // One element for each stretch of a stream, and one for the latest write, keeps scrubbing cheap.
  const stretches: { number: number; text: string }[] = [];
  for (const [offset, { number, text = '' }] of writes.slice(first, count).entries()) {
    const shown = text.length > longestWrite ? `${text.slice(0, longestWrite)}…\n` : text;
    const last = stretches.at(-1);
    if (last?.number === number && first + offset < count - 1) last.text += shown;
    else stretches.push({ number, text: shown });
  }
  return (
    <Section title="Output" empty="Nothing has been printed yet.">
      {count > 0 && (
        <pre class="trace-output">
          {first > 0 && '…\n'}
          {stretches.map(({ number, text }, at) => (
            <span key={at} class={at === stretches.length - 1 ? 'current' : ''} data-stream={number}>
              {text}
            </span>
          ))}
        </pre>
      )}
    </Section>
  );
}
