import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

/** The line that a trace has reached, or the one that threw. */
export interface LineMark {
  kind: 'step' | 'error';
  line: number;
  note?: string;
}

const setMark = StateEffect.define<DecorationSet>();

/** An edit clears the mark: it described the text as it was. */
export const lineMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    return effects.find((effect) => effect.is(setMark))?.value ?? (docChanged ? Decoration.none : marks);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The offset of a line and column, counted from 1, or of the nearest place that exists. */
export function offsetOf({ state: { doc } }: EditorView, line: number, column = 1): number {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + Math.max(column - 1, 0), to);
}

/** Marks one line and scrolls to it, or clears the mark. */
export function markLine(view: EditorView, mark: LineMark | undefined): void {
  if (!mark) {
    view.dispatch({ effects: setMark.of(Decoration.none) });
    return;
  }
  const from = offsetOf(view, mark.line);
  const attributes = { class: `cm-${mark.kind}-line`, ...(mark.note && { 'data-note': mark.note }) };
  const decorations = Decoration.set(Decoration.line({ attributes }).range(from));
  view.dispatch({ effects: [setMark.of(decorations), EditorView.scrollIntoView(from, { yMargin: 60 })] });
}
