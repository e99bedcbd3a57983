import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { json } from '@codemirror/lang-json';
import { bracketMatching, foldGutter, foldKeymap, indentOnInput } from '@codemirror/language';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { lineMarks } from './marks.ts';
import { editorTheme } from './theme.ts';

const basics = [
  lineNumbers(),
  foldGutter(),
  highlightSpecialChars(),
  highlightActiveLine(),
  highlightSelectionMatches(),
  drawSelection(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ icons: false }),
  search({ top: true }),
  lineMarks,
  editorTheme,
  EditorView.lineWrapping,
  EditorState.allowMultipleSelections.of(true),
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...foldKeymap,
    { key: 'Tab', run: acceptCompletion },
    indentWithTab,
  ]),
];

/** The editor for a file of this name. The languages of web pages come from `loadWebLanguage`. */
export function editorSetup(path: string): Extension {
  const label = EditorView.contentAttributes.of({ 'aria-label': `Contents of ${path}`, tabindex: '0' });
  return [basics, label, languageOf(path)];
}

function languageOf(path: string): Extension {
  if (/\.[cm]?[jt]sx?$/.test(path)) return javascript({ typescript: /tsx?$/.test(path), jsx: path.endsWith('x') });
  return path.endsWith('.json') ? json() : [];
}

/** HTML and CSS are large and seldom needed, so they are downloaded on demand. */
export async function loadWebLanguage(path: string): Promise<Extension | undefined> {
  if (/\.(html?|ejs)$/.test(path)) return (await import('@codemirror/lang-html')).html();
  if (path.endsWith('.css')) return (await import('@codemirror/lang-css')).css();
  return undefined;
}
