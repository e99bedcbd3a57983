import { EditorState, type Extension } from '@codemirror/state';

const bom = '\uFEFF';

/** What the editor hides of a file, and has to put back on saving. */
export interface TextFormat {
  prefix: string;
  lineEnd: string;
  extension: Extension;
}

/** Splits a file's text into what is edited and the format that `joinFormat` restores exactly. */
export function splitFormat(text: string): { doc: string; format: TextFormat } {
  const prefix = text.startsWith(bom) ? bom : '';
  const [lineEnd = '\n', ...otherEnds] = new Set(text.match(/\r\n?|\n/g));
  // With mixed line ends only LF breaks a line, and each CR stays in the text, where it can be seen.
  const format =
    otherEnds.length > 0
      ? { prefix, lineEnd: '\n', extension: EditorState.lineSeparator.of('\n') }
      : { prefix, lineEnd, extension: [] };
  return { doc: text.slice(prefix.length), format };
}

export function joinFormat({ doc }: EditorState, { prefix, lineEnd }: TextFormat): string {
  return prefix + doc.sliceString(0, doc.length, lineEnd);
}
