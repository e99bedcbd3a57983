import {
  ChevronDown,
  ChevronRight,
  File,
  FilePlus,
  FileSymlink,
  FileUp,
  FolderPlus,
  FolderUp,
  Pencil,
  Trash2,
  Upload,
} from 'lucide-preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { FileEntry } from '../../runtime/file-types.ts';
import { reasonOf } from '../app/notices.ts';
import type { Workspace } from '../app/workspace.ts';
import { ancestors, baseName, isInPackage, joinPath, parentOf } from '../project/paths.ts';
import { readDropped, readPicked } from '../project/upload.ts';
import { IconButton, Menu, MenuItem, type PickOptions, pickFiles } from './controls.tsx';
import { type Naming, TreeState } from './tree-state.ts';

const draggedPath = 'application/x-nodeglass-path';

const pathAt = ({ target }: Event) => (target as Element).closest<HTMLElement>('[data-path]')?.dataset.path ?? '';

export function FileTree({ workspace }: { workspace: Workspace }) {
  const tree = useMemo(() => new TreeState(workspace), [workspace]);
  const list = useRef<HTMLDivElement>(null);
  const [dropFolder, setDropFolder] = useState<string>();
  const [active, naming] = [workspace.tabs.active.value, tree.naming.value];
  const rows = useMemo(() => tree.rows(), [workspace.shape.value, tree.expanded.value]);
  const selected = rows.includes(tree.selected.value) ? tree.selected.value : rows[0];

  // A trace passes through many packages, which would all be left unfolded.
  useEffect(() => void (active && !isInPackage(active) && tree.reveal(active)), [active]);
  useDrops(tree, setDropFolder);
  const hadFocus = document.activeElement?.closest('[role=tree], .naming');
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>('[tabindex="0"]');
    row?.scrollIntoView({ block: 'nearest' });
    if (hadFocus && !naming) row?.focus();
  }, [selected, naming]);

  const upload = (options: PickOptions) => () =>
    pickFiles(options, (files) => tree.add(tree.currentFolder, readPicked(files)));
  return (
    <section class="pane files-pane" aria-label="Project files" data-drop={dropFolder === ''}>
      <div class="pane-bar">
        <h2>Files</h2>
        <IconButton icon={FilePlus} label="New file" onClick={() => tree.startNaming('file')} />
        <IconButton icon={FolderPlus} label="New folder" onClick={() => tree.startNaming('folder')} />
        <Menu label="Upload" button={<Upload size={16} />}>
          <MenuItem icon={FileUp} label="Upload files" onClick={upload({ multiple: true })} />
          <MenuItem icon={FolderUp} label="Upload a folder" onClick={upload({ webkitdirectory: true })} />
        </Menu>
      </div>
      {naming && <PathInput key={naming} {...{ tree, naming }} />}
      <div
        ref={list}
        role="tree"
        aria-label="Files"
        onKeyDown={(event) => selected && handleKey(event, tree, rows, selected)}
        onDragStart={(event) => event.dataTransfer?.setData(draggedPath, pathAt(event))}
      >
        {rows.map((path) => (
          <Row
            key={path}
            {...{ tree, path }}
            type={workspace.files.get(path)?.type ?? 'file'}
            isSelected={path === selected}
            isActive={path === active}
            isDropFolder={path === dropFolder}
          />
        ))}
      </div>
    </section>
  );
}

interface RowProps {
  tree: TreeState;
  path: string;
  type: FileEntry['type'];
  isSelected: boolean;
  isActive: boolean;
  isDropFolder: boolean;
}

/** Since it reads a signal, Preact draws it again only when that or a prop changes. */
function Row({ tree, path, type, isSelected, isActive, isDropFolder }: RowProps) {
  const isExpanded = tree.expanded.value.has(path);
  const Icon = { file: File, symlink: FileSymlink, directory: isExpanded ? ChevronDown : ChevronRight }[type];
  const level = ancestors(path).length + 1;
  const act = (action: () => void) => (event: Event) => {
    event.stopPropagation();
    tree.selected.value = path;
    action();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree handles the keys of all its rows.
    <div
      role="treeitem"
      aria-label={baseName(path)}
      aria-level={level}
      aria-selected={isActive}
      aria-expanded={type === 'directory' ? isExpanded : undefined}
      tabIndex={isSelected ? 0 : -1}
      draggable
      data-path={path}
      data-drop={isDropFolder}
      style={{ '--level': level }}
      onClick={() => tree.activate(path)}
      onFocus={() => {
        tree.selected.value = path;
      }}
    >
      <Icon size={14} />
      <span title={path}>{baseName(path)}</span>
      <IconButton
        icon={Pencil}
        label="Rename or move (F2)"
        tabIndex={-1}
        onClick={act(() => tree.startNaming('rename'))}
      />
      <IconButton icon={Trash2} label="Delete" tabIndex={-1} onClick={act(() => tree.remove(path))} />
    </div>
  );
}

function handleKey(event: KeyboardEvent, tree: TreeState, rows: string[], path: string): void {
  const select = (row: string | undefined) => {
    tree.selected.value = row || path;
  };
  const index = rows.indexOf(path);
  const [isFolder, isExpanded] = [tree.workspace.files.isFolder(path), tree.expanded.value.has(path)];
  const actions: Record<string, () => void> = {
    ArrowDown: () => select(rows[index + 1]),
    ArrowUp: () => select(rows[index - 1]),
    ArrowRight: () => isFolder && tree.setExpanded([path], true),
    ArrowLeft: () => (isExpanded ? tree.setExpanded([path], false) : select(parentOf(path))),
    Home: () => select(rows[0]),
    End: () => select(rows.at(-1)),
    Enter: () => tree.activate(path),
    ' ': () => tree.activate(path),
    F2: () => tree.startNaming('rename'),
    Delete: () => tree.remove(path),
    ...((event.ctrlKey || event.metaKey) && { z: () => tree.undo(), Backspace: () => tree.remove(path) }),
  };
  if (!actions[event.key]) return;
  event.preventDefault();
  select(path);
  actions[event.key]?.();
}

/** The whole path is edited, so renaming is also moving. */
function PathInput({ tree, naming }: { tree: TreeState; naming: Naming }) {
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState('');
  const initial = naming.action === 'rename' ? naming.path : joinPath(naming.path, '');
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(initial.lastIndexOf('/') + 1, initial.replace(/(?<=[^/])\.\w+$/, '').length);
  }, [initial]);
  const close = () => {
    tree.naming.value = undefined;
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    try {
      tree.finishNaming(naming, input.current?.value.trim() ?? '');
      close();
    } catch (error) {
      setProblem(reasonOf(error));
    }
  };
  return (
    <form class="naming" onSubmit={submit}>
      <label>
        {{ rename: 'New path', file: 'Path of the new file', folder: 'Path of the new folder' }[naming.action]}
        <input
          ref={input}
          defaultValue={initial}
          spellcheck={false}
          autocapitalize="off"
          onBlur={() => document.hasFocus() && tree.naming.peek() === naming && close()}
          onKeyDown={({ key, isComposing }) => key === 'Escape' && !isComposing && close()}
        />
      </label>
      {problem && <p role="alert">{problem}</p>}
    </form>
  );
}

/** Files from the computer can be dropped anywhere on the page, which the browser would otherwise leave to show them. */
function useDrops(tree: TreeState, highlight: (folder: string | undefined) => void): void {
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      const { type, dataTransfer, target } = event;
      const isMove = dataTransfer?.types.includes(draggedPath) && (target as Element).closest('.files-pane');
      if (!dataTransfer || !(isMove || dataTransfer.types.includes('Files'))) return;
      event.preventDefault();
      event.stopPropagation();
      const folder = tree.folderAt(pathAt(event));
      highlight(type === 'dragover' ? folder : undefined);
      if (type !== 'drop') return;
      if (isMove) tree.moveInto(folder, dataTransfer.getData(draggedPath));
      else void tree.add(folder, readDropped(dataTransfer));
    };
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [tree, highlight]);
}
