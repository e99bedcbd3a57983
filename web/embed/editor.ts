import { EditorView } from '@codemirror/view';
import { markLine } from '../playground/editor/marks.ts';
import { editorSetup } from '../playground/editor/setup.ts';

export interface Editor {
  readonly text: string;
  focus(): void;
  /** Marks the line that a trace has reached, or none. */
  mark(line: number | undefined): void;
  destroy(): void;
}

export function openEditor(parent: Element, name: string, doc: string, isEditable: boolean): Editor {
  const view = new EditorView({ parent, doc, extensions: [editorSetup(name), EditorView.editable.of(isEditable)] });
  return {
    get text() {
      return view.state.doc.toString();
    },
    focus: () => view.focus(),
    mark: (line) => markLine(view, line === undefined ? undefined : { kind: 'step', line }),
    destroy: () => view.destroy(),
  };
}
