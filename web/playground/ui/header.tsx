import { useSignal } from '@preact/signals';
import {
  Archive,
  ChevronDown,
  Copy,
  Ellipsis,
  FileCode,
  FilePlus,
  FolderInput,
  Footprints,
  Keyboard,
  Link,
  Pencil,
  Play,
  Settings,
  Square,
  Trash2,
} from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { examples } from '../app/built.ts';
import { createProject, deleteCurrent } from '../app/navigation.ts';
import { reporting } from '../app/notices.ts';
import { downloadSingleFile, downloadZip, importZip } from '../app/transfers.ts';
import type { Workspace } from '../app/workspace.ts';
import { textFile } from '../project/text.ts';
import { listProjects, type SavedProject } from '../storage/store.ts';
import { Menu, MenuItem, pickFiles } from './controls.tsx';
import { type DialogName, dialogs, modifier } from './dialogs.tsx';

interface Props {
  workspace: Workspace;
}

export function Header({ workspace }: Props) {
  const dialog = useSignal<DialogName | undefined>(undefined);
  const show = (name?: DialogName) => () => {
    dialog.value = name;
  };
  const OpenDialog = dialog.value && dialogs[dialog.value];
  return (
    <header>
      <div class="header-start">
        <h1>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M11 2l7.5 4.3v8.7L11 19.3 3.5 15V6.3zM17 17l5 5M7.5 11V8.5L10 7" />
          </svg>
          <span>nodeglass</span>
        </h1>
        <ProjectMenu workspace={workspace} show={show} />
        <SaveState workspace={workspace} />
      </div>
      <RunControls workspace={workspace} />
      <div class="header-end">
        <Menu
          label="Examples"
          button={
            <>
              Examples <ChevronDown size={14} />
            </>
          }
        >
          {examples.map(({ id, title }) => (
            <a key={id} href={`#example=${id}`} aria-current={location.hash === `#example=${id}`}>
              {title}
            </a>
          ))}
        </Menu>
        <button type="button" class="share" aria-label="Share" onClick={show('share')}>
          <Link size={15} /> <span>Share</span>
        </button>
        <Menu label="More" button={<Ellipsis size={18} />}>
          <MenuItem icon={FileCode} label="Download as one HTML file" onClick={() => downloadSingleFile(workspace)} />
          <MenuItem icon={Archive} label="Download as zip" onClick={() => downloadZip(workspace)} />
          <hr />
          <MenuItem icon={Keyboard} label="Keyboard shortcuts" onClick={show('shortcuts')} />
          <MenuItem icon={Settings} label="Settings" onClick={show('settings')} />
        </Menu>
      </div>
      {OpenDialog && <OpenDialog workspace={workspace} onClose={show()} />}
    </header>
  );
}

const saveLabels = { draft: '', saving: 'Saving', saved: 'Saved', failed: 'Not saved' };

/** Most saves take an instant, and would make the label flicker with each key. */
const slowSave = 400;

function SaveState({ workspace }: Props) {
  const { status } = workspace.autosave.state.value;
  const [shown, setShown] = useState(status);
  useEffect(() => {
    const timer = setTimeout(() => setShown(status), status === 'saving' ? slowSave : 0);
    return () => clearTimeout(timer);
  }, [status]);
  return (
    <span class="save-state" data-status={status}>
      {saveLabels[shown]}
    </span>
  );
}

function ProjectMenu({ workspace, show }: Props & { show(name: DialogName): () => void }) {
  const saved = useSignal<SavedProject[]>([]);
  const refresh = async () => {
    saved.value = (await reporting('Your saved projects cannot be read.', listProjects)) ?? [];
  };
  const name = workspace.name.value;
  const createEmpty = async () => {
    const files = new Map([['app.js', textFile('')]]);
    (await createProject({ name: unusedName(saved.value), command: 'node app.js', files }))?.openFile('app.js');
  };
  const duplicate = () => createProject({ ...workspace.snapshot(), name: `${name} (copy)` });
  const pickZip = () => pickFiles({ accept: '.zip' }, ([file]) => file && importZip(file));
  const isDraft = workspace.autosave.state.value.status === 'draft';
  return (
    <Menu
      label={`Projects: ${name}`}
      button={
        <>
          <span class="project-name">{name}</span> <ChevronDown size={14} />
        </>
      }
      onOpen={refresh}
    >
      <MenuItem icon={FilePlus} label="New project" onClick={createEmpty} />
      <MenuItem icon={FolderInput} label="Import a zip" onClick={pickZip} />
      <hr />
      <MenuItem icon={Pencil} label="Rename" onClick={show('rename')} />
      <MenuItem icon={Copy} label="Duplicate" onClick={duplicate} />
      <MenuItem icon={Trash2} label="Delete" disabled={isDraft} onClick={() => deleteCurrent(workspace)} />
      {saved.value.length > 0 && <hr />}
      {saved.value.map(({ id, name, savedAt }) => (
        <a key={id} href={`#project=${id}`} aria-current={id === workspace.id}>
          <span>{name}</span>{' '}
          <small>{new Date(savedAt).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' })}</small>
        </a>
      ))}
    </Menu>
  );
}

function unusedName(projects: SavedProject[]): string {
  let number = 1;
  while (projects.some(({ name }) => name === `Project ${number}`)) number++;
  return `Project ${number}`;
}

function RunControls({ workspace }: Props) {
  const { shell, secondShell, machine, command } = workspace;
  const run = (event: SubmitEvent) => {
    event.preventDefault();
    void workspace.run();
    // The program may ask for input. On a touch screen the keyboard would cover its output.
    if (matchMedia('(pointer: fine)').matches) void shell.focus();
  };
  return (
    <form class="run-controls" onSubmit={run}>
      <label>
        <span aria-hidden="true">$</span>
        <input
          aria-label="Command to run"
          value={command.value}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          onInput={({ currentTarget }) => workspace.changeDetails({ command: currentTarget.value })}
        />
      </label>
      <button type="submit" class="primary" title={`Run (${modifier}+Enter)`}>
        <Play size={13} /> Run
      </button>
      <button
        type="button"
        title={`Run, then step through it (${modifier}+Shift+Enter)`}
        onClick={() => workspace.run({ trace: true })}
      >
        <Footprints size={15} /> Trace
      </button>
      <button
        type="button"
        class="stop"
        aria-label="Stop"
        title={`Stop (${modifier}+.)`}
        disabled={!shell.isRunning.value && !secondShell.value?.isRunning.value && machine.ports.value.length === 0}
        onClick={() => workspace.stop()}
      >
        <Square size={12} /> <span>Stop</span>
      </button>
    </form>
  );
}
