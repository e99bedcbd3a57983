// Which project is open. The URL's fragment names it: `project=ID`, `example=ID` or `share=SNAPSHOT`.
import { effect, signal } from '@preact/signals';
import { type Project, readJson } from '../project/project.ts';
import { readShared } from '../project/share.ts';
import { textFile } from '../project/text.ts';
import { deleteProject, loadProject } from '../storage/store.ts';
import type { View } from '../trace/steps.ts';
import { examples } from './built.ts';
import { notices, notify, reporting } from './notices.ts';
import { lastProject } from './preferences.ts';
import { embedded } from './runtime.ts';
import { Workspace } from './workspace.ts';

export const current = signal<Workspace | undefined>(undefined);

interface Opened {
  project: Project;
  /** Left out for a draft, which gets an id of its own and so can never overwrite a saved project. */
  savedId?: string;
  view?: View;
}

/** The fragment of the open project, to go back to when another cannot be opened. */
let shownFragment = '';

export async function startNavigation(): Promise<void> {
  addEventListener('hashchange', followFragment);
  addEventListener('beforeunload', (event) => {
    if (current.value?.autosave.hasUnsavedWork) event.preventDefault();
  });
  effect(() => {
    const workspace = current.value;
    if (!workspace) return;
    document.title = `${workspace.name.value} · nodeglass`;
    if (workspace.autosave.state.value.status !== 'saved') return;
    lastProject.value = workspace.id;
    setFragment(`#project=${workspace.id}`);
  });
  await followFragment();
}

/** Opens a new project, and saves it. */
export async function createProject(project: Project): Promise<Workspace | undefined> {
  if (!(await mayLeave())) return undefined;
  const workspace = show({ project });
  workspace.changeDetails({ name: project.name });
  return workspace;
}

export async function deleteCurrent(workspace: Workspace): Promise<void> {
  await workspace.close();
  const project = workspace.snapshot();
  await reporting('The project could not be deleted.', async () => {
    await deleteProject(workspace.id);
    notify({ text: `Deleted “${project.name}”.`, action: { label: 'Undo', run: () => createProject(project) } });
  });
  current.value = undefined;
  setFragment('');
  show(await findFirst());
}

async function followFragment(): Promise<void> {
  const { hash } = location;
  const opened = await reporting('That link cannot be opened.', () => find(hash));
  const goesAhead = opened !== undefined && (await mayLeave());
  if (location.hash !== hash) return;
  if (goesAhead) shownFragment = hash;
  else setFragment(shownFragment);
  if (goesAhead || !current.value) show(opened ?? (await findFirst()));
}

async function find(fragment: string): Promise<Opened> {
  const [, kind, value = ''] = /^#(\w+)=(.*)/s.exec(fragment) ?? [];
  if (kind === 'share') return { project: await readShared(value) };
  if (kind === 'example') return findExample(value);
  if (kind !== 'project') return findFirst();
  await current.value?.autosave.flush();
  const project = await loadProject(value);
  if (!project)
    throw new Error('Its project is not saved in this browser. Use Share to send a project to someone else.');
  return { project, savedId: value };
}

function findExample(id: string | undefined): Opened {
  const example = examples.find((candidate) => candidate.id === id);
  if (!example) throw new Error('There is no such example.');
  const files = new Map(Object.entries(example.files).map(([path, text]) => [path, textFile(text)]));
  return { project: { name: example.title, command: example.command, files }, view: example.view as View };
}

/** What opens when the URL names nothing. */
async function findFirst(): Promise<Opened> {
  if (embedded) return { project: await embedded.project() };
  const savedId = lastProject.value;
  const project = savedId && (await reporting('Your last project cannot be read.', () => loadProject(savedId)));
  return project ? { project, savedId } : findExample(examples[0]?.id);
}

async function mayLeave(): Promise<boolean> {
  const autosave = current.value?.autosave;
  await autosave?.flush();
  return !autosave?.hasUnsavedWork || confirm('Your changes could not be saved. Leave this project and lose them?');
}

function show({ project, savedId, view }: Opened): Workspace {
  // What they offer would act on the project that is being closed.
  if (current.value) notices.value = notices.value.filter(({ lasts }) => lasts);
  void current.value?.close();
  const workspace = new Workspace(savedId ?? newId(), project, view);
  if (savedId) workspace.autosave.state.value = { status: 'saved' };
  current.value = workspace;
  // The page reports a failure to start, and the first command tries again.
  workspace.machine.sandbox().catch(console.warn);
  suggestInstall(workspace);
  return workspace;
}

function suggestInstall({ files, shell, pane }: Workspace): void {
  const { dependencies, devDependencies } = readJson(files.entries, 'package.json') ?? {};
  const isNeeded = Object.keys({ ...Object(dependencies), ...Object(devDependencies) }).length > 0;
  if (!isNeeded || files.get('node_modules')) return;
  const run = () => {
    pane.value = 'output';
    void shell.run('npm install', false);
  };
  notify({ text: 'This project’s packages are not installed.', action: { label: 'npm install', run } });
}

function setFragment(fragment: string): void {
  shownFragment = fragment;
  if (location.hash !== fragment) history.replaceState(null, '', fragment || location.pathname + location.search);
}

/** `crypto.randomUUID` is missing on plain HTTP. */
const newId = () => (crypto.getRandomValues(new BigUint64Array(1))[0] as bigint).toString(36);
