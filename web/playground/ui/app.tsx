import { useEffect } from 'preact/hooks';
import { current } from '../app/navigation.ts';
import type { Workspace } from '../app/workspace.ts';
import { setting } from '../storage/settings.ts';
import base from '../styles/base.css' with { type: 'text' };
import header from '../styles/header.css' with { type: 'text' };
import panes from '../styles/panes.css' with { type: 'text' };
import theme from '../styles/theme.css' with { type: 'text' };
import { EditorPane } from './editor-pane.tsx';
import { FileTree } from './file-tree.tsx';
import { Header } from './header.tsx';
import { Banners, Notices } from './messages.tsx';
import { OutputPane } from './output-pane.tsx';
import { Splitter } from './splitter.tsx';
import { Tabs } from './tabs.tsx';

const styles = theme + base + header + panes;

const filesEnd = setting('files-end', '14');
const editorEnd = setting('editor-end', '57');

export function App() {
  const workspace = current.value;
  return (
    <>
      <style>{styles}</style>
      {workspace && <Page key={workspace} workspace={workspace} />}
      <Notices />
    </>
  );
}

function Page({ workspace }: { workspace: Workspace }) {
  useEffect(() => {
    // Captured, so that it comes before the editor and the terminal.
    const onKeyDown = (event: KeyboardEvent) => handleShortcut(event, workspace);
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  }, [workspace]);
  const { pane } = workspace;
  return (
    <>
      <Header workspace={workspace} />
      <Banners workspace={workspace} />
      <main data-pane={pane.value} style={{ '--files-end': `${filesEnd}%`, '--editor-end': `${editorEnd}%` }}>
        <FileTree workspace={workspace} />
        <Splitter label="Width of the file list" position={filesEnd} min={10} max={30} />
        <EditorPane workspace={workspace} />
        <Splitter label="Width of the editor" position={editorEnd} min={40} max={80} />
        <OutputPane workspace={workspace} />
      </main>
      <nav class="pane-switch" aria-label="Panes">
        <Tabs
          label="Panes"
          tabs={{ files: 'Files', code: 'Code', output: 'Output' }}
          selected={pane.value}
          onSelect={(key) => {
            pane.value = key;
          }}
        />
      </nav>
    </>
  );
}

function handleShortcut(event: KeyboardEvent, workspace: Workspace): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
  if (event.key === 'Enter') void workspace.run({ trace: event.shiftKey });
  else if (event.key === '.') workspace.stop();
  else if (event.key === '`') focusTerminal(workspace);
  // Work is saved as it is typed, but habit would otherwise open the browser's Save dialog.
  else if (event.key === 's') workspace.changeDetails({ name: workspace.name.value });
  else return;
  event.preventDefault();
  event.stopPropagation();
}

function focusTerminal({ pane, panel, shell }: Workspace): void {
  pane.value = 'output';
  if (panel.value === 'trace') panel.value = 'terminal';
  void shell.focus();
}
