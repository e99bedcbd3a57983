import { EditorView } from '@codemirror/view';
import { X } from 'lucide-preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Workspace } from '../app/workspace.ts';
import { markLine, offsetOf } from '../editor/marks.ts';
import { baseName } from '../project/paths.ts';
import { Mount } from './controls.tsx';
import { download } from './download.ts';

export function EditorPane({ workspace }: { workspace: Workspace }) {
  const { tabs, documents, files, revision } = workspace;
  const { view } = documents;
  const [path, mark, focus] = [tabs.active.value, tabs.mark.value, tabs.focus.value];
  const [refusal, setRefusal] = useState<string>();

  useLayoutEffect(() => setRefusal(path && documents.show(path)), [path, revision.value]);
  useLayoutEffect(() => markLine(view, mark?.path === path ? mark : undefined), [path, mark]);
  useEffect(() => {
    if (!focus) return;
    view.focus();
    if (!focus.line) return;
    const anchor = offsetOf(view, focus.line, focus.column);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
  }, [focus]);

  const entry = path ? files.get(path) : undefined;
  const save = entry?.type === 'file' && (() => download(baseName(path ?? ''), new Blob([entry.data as BlobPart])));
  return (
    <section class="pane editor-pane" aria-label="Editor">
      <OpenFiles workspace={workspace} />
      <Mount element={view.dom} hidden={!path || refusal !== undefined} />
      {(!path || refusal) && (
        <div class="placeholder">
          <p>{refusal ?? 'Choose a file, or create one.'}</p>
          {save && (
            <button type="button" onClick={save}>
              Download it
            </button>
          )}
        </div>
      )}
    </section>
  );
}

function OpenFiles({ workspace: { tabs } }: { workspace: Workspace }) {
  const [paths, active] = [tabs.paths.value, tabs.active.value];
  const list = useRef<HTMLDivElement>(null);
  const hadFocus = list.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    const tab = list.current?.querySelector<HTMLElement>('[aria-selected=true]');
    tab?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    if (hadFocus) tab?.focus();
  }, [active]);

  const close = (path: string) => tabs.closeWhere((other) => other === path);
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (active && step) tabs.open(paths.at((paths.indexOf(active) + step) % paths.length) as string);
    else if (active && (key === 'Delete' || key === 'Backspace')) close(active);
  };
  const isAmbiguous = (path: string) => paths.some((other) => other !== path && baseName(other) === baseName(path));
  return (
    <div class="pane-bar">
      {paths.length > 0 && (
        <div ref={list} role="tablist" aria-label="Open files" onKeyDown={onKeyDown}>
          {paths.map((path) => (
            <button
              key={path}
              type="button"
              role="tab"
              title={path}
              aria-selected={path === active}
              tabIndex={path === active ? 0 : -1}
              onClick={({ target }) => ((target as Element).closest('.close') ? close(path) : tabs.open(path))}
              onAuxClick={({ button }) => button === 1 && close(path)}
            >
              {isAmbiguous(path) ? path : baseName(path)}
              <X class="close" size={18} />
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
