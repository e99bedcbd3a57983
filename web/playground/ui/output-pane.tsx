import { Eraser, Footprints, Rows2 } from 'lucide-preact';
import type { ComponentType } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Position } from '../../runtime/trace.ts';
import { runtimeState } from '../app/runtime.ts';
import type { Panel, Trace, Workspace } from '../app/workspace.ts';
import { projectPath } from '../project/paths.ts';
import { entryText } from '../project/text.ts';
import { IconButton, Mount } from './controls.tsx';
import { Tabs } from './tabs.tsx';

interface Props {
  workspace: Workspace;
}

export function OutputPane({ workspace }: Props) {
  const { panel, shell, page, tabs } = workspace;
  const select = (key: Panel) => {
    panel.value = key;
    if (key !== 'trace' && tabs.mark.value?.kind === 'step') tabs.mark.value = undefined;
  };
  const second = workspace.secondShell.value;
  const panels = { terminal: 'Terminal', trace: 'Trace', ...(page.value && { preview: 'Preview' }) };
  return (
    <section class="pane output-pane" aria-label="Output pane" data-panel={panel.value}>
      <div class="pane-bar">
        <Tabs<Panel> label="Output panels" tabs={panels} selected={panel.value} onSelect={select} />
        <Status workspace={workspace} />
        {panel.value !== 'trace' && (
          <>
            <IconButton
              icon={Rows2}
              label={second ? 'Close the second terminal' : 'Open a second terminal'}
              onClick={() => workspace.toggleSecondShell()}
            />
            <IconButton icon={Eraser} label="Clear the terminal" onClick={() => shell.clear()} />
          </>
        )}
      </div>
      {page.value && <Preview workspace={workspace} />}
      <div class="trace-holder">
        <TraceTab workspace={workspace} />
      </div>
      <div class="terminal-holder">
        <Mount element={shell.element} />
      </div>
      {second && (
        <section class="terminal-holder second" aria-label="Second terminal">
          <Mount element={second.element} />
        </section>
      )}
    </section>
  );
}

function Status({ workspace: { shell } }: Props) {
  const runtime = runtimeState.value;
  if (runtime.status === 'loading') {
    return (
      <label class="status">
        Loading Node <progress value={runtime.fraction} />
      </label>
    );
  }
  const failure = shell.exitCode.value === 0 ? 'Ready' : `Exit code ${shell.exitCode.value}`;
  const text = shell.isRunning.value ? 'Running' : failure;
  return (
    <span class="status" role="status" aria-label="Runtime" data-state={runtime.status === 'failed' ? '' : text}>
      {runtime.status === 'failed' ? 'Not loaded' : text}
    </span>
  );
}

function Preview({ workspace }: Props) {
  const [loaded, setLoaded] = useState<{ PreviewPane: ComponentType<Props> }>();
  useEffect(() => void import('../preview/pane.tsx').then(setLoaded), []);
  return <div class="preview-holder">{loaded && <loaded.PreviewPane workspace={workspace} />}</div>;
}

function TraceTab({ workspace }: Props) {
  const trace = workspace.trace.value;
  if (workspace.shell.isRecording.value) return <Recording workspace={workspace} />;
  return trace ? <TracePanel key={trace} {...{ workspace, trace }} /> : <Invitation workspace={workspace} />;
}

function Recording({ workspace }: Props) {
  return (
    <div class="placeholder">
      <Footprints size={28} />
      <h2>Recording</h2>
      <p>The trace opens when the program ends. A server runs until you stop it.</p>
      <button type="button" class="primary" onClick={() => workspace.stop()}>
        Stop and show the trace
      </button>
    </div>
  );
}

function Invitation({ workspace }: Props) {
  return (
    <div class="placeholder">
      <Footprints size={28} />
      <h2>Watch it happen</h2>
      <p>
        Record a run, then step through it both ways: how each module is found and loaded, what waits in the event
        loop’s queues, and why the process ends.
      </p>
      <button type="button" class="primary" onClick={() => workspace.run({ trace: true })}>
        Record a run
      </button>
    </div>
  );
}

function TracePanel({ workspace, trace }: Props & { trace: Trace }) {
  const { files, tabs, revision } = workspace;
  const holder = useRef<HTMLDivElement>(null);
  const isUnchanged = (path: string) => trace.files.has(path) && trace.files.get(path) === files.get(path);
  useEffect(() => {
    const onPosition = (at: Position | undefined) => {
      const path = projectPath(at?.file ?? '');
      if (at && isUnchanged(path)) tabs.point(path, { kind: 'step', line: at.line });
      else tabs.mark.value = undefined;
    };
    const source = (file: string) => entryText(trace.files.get(projectPath(file)));
    const shown = import('../trace/view.tsx').then(({ showTrace }) => {
      const element = holder.current as HTMLElement;
      const remove = showTrace(element, { events: trace.events, view: workspace.traceView, source, onPosition });
      element.querySelector('input')?.focus();
      return remove;
    });
    return () => void shown.then((remove) => remove());
  }, [trace]);
  const [recordedRevision] = useState(revision.peek());
  return (
    <>
      {revision.value !== recordedRevision && (
        <div class="toolbar">
          <span class="hint">Files have changed since this was recorded.</span>
          <button type="button" onClick={() => workspace.run({ trace: true })}>
            Record again
          </button>
        </div>
      )}
      <div ref={holder} class="mount" />
    </>
  );
}
