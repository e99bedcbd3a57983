import { batch, effect, signal } from '@preact/signals';
import type { FileEntry, TraceEvent } from '../../runtime/index.ts';
import { nodeCompletions } from '../editor/completions.ts';
import { Documents } from '../editor/documents.ts';
import { type Changes, ProjectFiles } from '../project/files.ts';
import { isWithin } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import { Autosave } from '../storage/autosave.ts';
import type { Update } from '../storage/store.ts';
import { findFailure, type Location } from '../terminal/locations.ts';
import type { View } from '../trace/steps.ts';
import { EditorTabs } from './editor-tabs.ts';
import { Machine } from './machine.ts';
import { notify } from './notices.ts';
import { type Outcome, Shell } from './shell.ts';

export interface Trace {
  events: TraceEvent[];
  /** The files as they were when the run began. */
  files: ReadonlyMap<string, FileEntry>;
}

export type Panel = 'terminal' | 'trace' | 'preview';

/** A server that closes sooner, as one in a test does, is not disturbed by the preview's request. */
const previewDelay = 500;

/** One open project, and all that the page shows of it. */
export class Workspace {
  readonly name = signal('');
  readonly command = signal('');
  readonly files: ProjectFiles;
  /** Changes whenever a file does. */
  readonly revision = signal(0);
  /** Changes whenever the tree of files does. */
  readonly shape = signal(0);
  readonly tabs = new EditorTabs();
  readonly documents: Documents;
  readonly autosave: Autosave;
  readonly machine: Machine;
  readonly shell: Shell;
  /** For commands beside one that goes on running, such as a server. */
  readonly secondShell = signal<Shell | undefined>(undefined);

  /** The one pane that a narrow screen shows. */
  readonly pane = signal<'files' | 'code' | 'output'>('code');
  readonly panel = signal<Panel>('terminal');
  readonly trace = signal<Trace | undefined>(undefined);
  /** The page that the preview was last asked to show. */
  readonly page = signal<{ url: string; isNewServer?: boolean } | undefined>(undefined);

  #tracedFiles: Trace['files'] = new Map();
  readonly #stopWatchingPorts: () => void;

  constructor(
    readonly id: string,
    project: Project,
    /** The view that its traces open on. */
    readonly traceView?: View,
  ) {
    this.files = new ProjectFiles(project.files);
    this.#setDetails(project);
    this.autosave = new Autosave(
      id,
      () => this.snapshot(),
      (update) => this.#takeFromOtherTab(update),
    );
    this.machine = new Machine(this.files);
    this.documents = new Documents(this.files, (path) =>
      nodeCompletions(path, this.files, (expression) => this.machine.evaluate(expression)),
    );
    this.shell = this.#openShell();
    this.files.subscribe((changes, origin) => {
      if (origin !== 'tab') this.autosave.add({ files: changes });
      this.#filesChanged(changes, origin === 'user');
    });
    this.#stopWatchingPorts = this.#previewNewServers();
    const first = firstFile(this.files, project.command);
    if (first) this.tabs.open(first);
  }

  snapshot(): Project {
    return { name: this.name.value, command: this.command.value, files: new Map(this.files.entries) };
  }

  changeDetails(details: Update['details']): void {
    this.#setDetails(details);
    this.autosave.add({ details });
  }

  /** Opens a file and moves the focus to it. */
  openFile(path: string, { line, column }: Partial<Location> = {}): void {
    if (!this.files.get(path) || this.files.isFolder(path)) return;
    batch(() => {
      this.tabs.open(path);
      this.tabs.focus.value = { line, column };
      this.pane.value = 'code';
    });
  }

  move(from: string, to: string): void {
    const changes = this.files.planMove(from, to);
    const rename = (path: string) => (isWithin(path, from) ? to + path.slice(from.length) : path);
    // Only a word that names a file follows it: `test` in `npm test` is not the folder.
    const follow = (word: string) =>
      word.includes('.') && this.files.get(word) && !to.includes(' ') ? rename(word) : word;
    const command = this.command.value.replace(/\S+/g, follow);
    batch(() => {
      this.documents.rename(rename);
      this.tabs.rename(rename);
      this.files.apply(changes, 'user');
      if (command !== this.command.value) this.changeDetails({ command });
    });
  }

  run({ trace = false } = {}): Promise<void> {
    this.pane.value = 'output';
    if (trace) this.#tracedFiles = new Map(this.files.entries);
    return this.shell.run(this.command.value, trace);
  }

  /** Ends the first terminal's command or, if there is none, everything else. */
  stop(): void {
    if (!this.shell.isRunning.value) this.secondShell.value?.stop();
    this.shell.stop();
  }

  toggleSecondShell(): void {
    const open = this.secondShell.value;
    this.secondShell.value = open ? undefined : this.#openShell();
    this.panel.value = 'terminal';
    void open?.dispose();
    void (this.secondShell.value ?? this.shell).focus();
  }

  async close(): Promise<void> {
    this.#stopWatchingPorts();
    this.documents.view.destroy();
    await Promise.all([this.shell.dispose(), this.secondShell.value?.dispose()]);
    this.machine.stop();
    await this.autosave.flush();
    this.autosave.close();
  }

  #openShell(): Shell {
    return new Shell(this.machine, {
      openLocation: (location) => this.openFile(location.path, location),
      openPage: (url) => this.#openPage({ url }),
      started: () => {
        this.#clearMark();
        if (this.panel.value === 'trace') this.panel.value = 'terminal';
      },
      finished: (outcome) => this.#finished(outcome),
    });
  }

  #setDetails({ name, command }: Update['details']): void {
    this.name.value = name ?? this.name.peek();
    this.command.value = command ?? this.command.peek();
  }

  #takeFromOtherTab({ details, files }: Update): void {
    this.#setDetails(details);
    this.files.apply(files, 'tab');
  }

  #filesChanged(changes: Changes, isByUser: boolean): void {
    const [active, mark] = [this.tabs.active.peek(), this.tabs.mark.peek()];
    batch(() => {
      if (isByUser && active && changes.get(active)) this.tabs.open(active);
      if (mark && changes.has(mark.path)) this.#clearMark();
      this.tabs.closeWhere((path) => changes.get(path) === null);
      this.revision.value++;
      this.shape.value = this.files.shape;
    });
  }

  #clearMark(): void {
    this.tabs.mark.value = undefined;
  }

  #finished({ exitCode, tail, trace }: Outcome): void {
    if (trace?.length === 0 && exitCode === 0)
      notify({ text: 'Nothing was recorded: the command started no Node process.' });
    if (trace?.length) {
      this.trace.value = { events: trace, files: this.#tracedFiles };
      this.panel.value = 'trace';
      return;
    }
    const failure = exitCode === 0 ? undefined : findFailure(tail);
    if (failure && this.files.get(failure.path)) {
      this.tabs.point(failure.path, { kind: 'error', line: failure.line, note: failure.message.slice(0, 200) });
    }
  }

  #openPage(page: { url: string; isNewServer?: boolean }): void {
    this.page.value = page;
    // The preview would take the second terminal's place, while it is being typed in.
    if (!(page.isNewServer && this.secondShell.value)) this.panel.value = 'preview';
  }

  #previewNewServers(): () => void {
    let settled: number[] = [];
    return effect(() => {
      const ports = this.machine.ports.value;
      settled = settled.filter((port) => ports.includes(port));
      const timer = setTimeout(() => {
        const port = ports.find((candidate) => !settled.includes(candidate));
        settled = ports;
        if (port) this.#openPage({ url: `http://localhost:${port}/`, isNewServer: true });
      }, previewDelay);
      return () => clearTimeout(timer);
    });
  }
}

/** The file that the command names, or else a likely one. */
function firstFile(files: ProjectFiles, command: string): string | undefined {
  const top = files.list('');
  const candidates = [...command.split(' '), ...top.filter((path) => /\.[cm]?[jt]s$/.test(path)), ...top];
  return candidates.find((path) => files.get(path)?.type === 'file');
}
