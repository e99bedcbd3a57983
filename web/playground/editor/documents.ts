import { historyField, isolateHistory } from '@codemirror/commands';
import { Annotation, Compartment, EditorState, type Extension } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import type { FileEntry } from '../../runtime/file-types.ts';
import type { ProjectFiles } from '../project/files.ts';
import { formatSize, limits } from '../project/project.ts';
import { decodeText, textFile } from '../project/text.ts';
import { editorSetup, loadWebLanguage } from './setup.ts';
import { joinFormat, splitFormat, type TextFormat } from './text-format.ts';

interface Document {
  state: EditorState;
  format: TextFormat;
  /** The version of the file that `state` holds. */
  entry: FileEntry & { type: 'file' };
  scroll?: ReturnType<EditorView['scrollSnapshot']>;
}

const fromFile = Annotation.define<true>();
const webLanguage = new Compartment();
const lineEnds = new Compartment();

/** One editor that shows any of a project's files, each with its own undo history. Every edit is written through. */
export class Documents {
  readonly view = new EditorView();
  readonly #documents = new Map<string, Document>();
  #shown: Document | undefined;

  constructor(
    readonly files: ProjectFiles,
    readonly extensionsFor: (path: string) => Extension,
  ) {}

  /** Shows the file as it is now. If it cannot be edited, returns the reason. */
  show(path: string): string | undefined {
    const entry = this.files.get(path);
    if (entry?.type === 'symlink') return `This is a link to ${entry.target}`;
    if (entry?.type !== 'file') return 'This file no longer exists.';
    let document = this.#documents.get(path);
    if (document?.entry === entry) {
      this.#switchTo(document, path);
      return undefined;
    }
    const size = formatSize(entry.data.length);
    if (entry.data.length > limits.text) return `This file is too large to edit (${size}).`;
    const text = decodeText(entry.data);
    if (text === undefined) return `This file is not UTF-8 text (${size}).`;
    const { doc, format } = splitFormat(text);
    document ??= { entry, format, state: EditorState.create({ doc, extensions: this.#extensions(path, format) }) };
    this.#documents.set(path, document);
    this.#switchTo(document, path);
    if (document.entry !== entry) this.#reload(Object.assign(document, { entry, format }), doc);
    return undefined;
  }

  /** Carries undo histories over to the paths that `rename` gives. */
  rename(rename: (path: string) => string): void {
    for (const [path, document] of [...this.#documents]) {
      if (rename(path) === path) continue;
      const fields = { history: historyField };
      const extensions = this.#extensions(rename(path), document.format);
      const state = EditorState.fromJSON(document.state.toJSON(fields), { extensions }, fields);
      this.#documents.delete(path);
      this.#documents.set(rename(path), { ...document, state });
    }
  }

  #extensions(path: string, format: TextFormat): Extension {
    const listener = EditorView.updateListener.of((update) => this.#onUpdate(path, update));
    return [editorSetup(path), webLanguage.of([]), lineEnds.of(format.extension), this.extensionsFor(path), listener];
  }

  #switchTo(document: Document, path: string): void {
    if (this.#shown === document) return;
    if (this.#shown) this.#shown.scroll = this.view.scrollSnapshot();
    this.#shown = document;
    this.view.setState(document.state);
    this.view.dispatch({ effects: document.scroll ?? EditorView.scrollIntoView(0, { y: 'start', yMargin: 20 }) });
    void loadWebLanguage(path).then((language) => {
      if (language && this.#shown === document) this.view.dispatch({ effects: webLanguage.reconfigure(language) });
    });
  }

  /** Takes in what a program or another tab wrote, as one step that can be undone. */
  #reload({ format }: Document, doc: string): void {
    const { view } = this;
    view.dispatch({ effects: lineEnds.reconfigure(format.extension) });
    const insert = view.state.toText(doc);
    if (insert.eq(view.state.doc)) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      selection: { anchor: Math.min(view.state.selection.main.head, insert.length) },
      annotations: [fromFile.of(true), isolateHistory.of('full')],
    });
  }

  #onUpdate(path: string, { state, docChanged, transactions }: ViewUpdate): void {
    const document = this.#documents.get(path);
    if (!document) return;
    document.state = state;
    if (!docChanged || transactions.some((transaction) => transaction.annotation(fromFile))) return;
    document.entry = { ...document.entry, ...textFile(joinFormat(state, document.format)) };
    this.files.apply(new Map([[path, document.entry]]), 'user');
  }
}
