const graphemes = new Intl.Segmenter();

/** The line being typed at the prompt, as the text on each side of the cursor. */
export interface Line {
  before: string;
  after: string;
}

export const lineOf = (text: string): Line => ({ before: text, after: '' });

export const textOf = ({ before, after }: Line) => before + after;

const lastCharacter = (text: string) => graphemes.segment(text).containing(text.length - 1)?.segment ?? '';
const firstCharacter = (text: string) => graphemes.segment(text).containing(0)?.segment ?? '';
const lastWord = (text: string) => text.slice(text.trimEnd().lastIndexOf(' ') + 1);
const firstWord = (text: string) => /^\s*\S*/.exec(text)?.[0] ?? '';
const everything = (text: string) => text;

type Span = (text: string) => string;
type Edit = (line: Line) => Line;

const eraseLeft =
  (span: Span): Edit =>
  ({ before, after }) => ({ before: before.slice(0, before.length - span(before).length), after });
const eraseRight =
  (span: Span): Edit =>
  ({ before, after }) => ({ before, after: after.slice(span(after).length) });
const moveLeft =
  (span: Span): Edit =>
  (line) => ({ ...eraseLeft(span)(line), after: span(line.before) + line.after });
const moveRight =
  (span: Span): Edit =>
  (line) => ({ ...eraseRight(span)(line), before: line.before + span(line.after) });

/** Readline's editing keys, by what the terminal sends for them. */
const bindings: [keys: string[], edit: Edit][] = [
  [['\x1b[D', '\x02'], moveLeft(lastCharacter)],
  [['\x1b[C', '\x06'], moveRight(firstCharacter)],
  [['\x1b[1;5D', '\x1b[1;3D', '\x1bb'], moveLeft(lastWord)],
  [['\x1b[1;5C', '\x1b[1;3C', '\x1bf'], moveRight(firstWord)],
  [['\x1b[H', '\x01'], moveLeft(everything)],
  [['\x1b[F', '\x05'], moveRight(everything)],
  [['\x7f', '\b'], eraseLeft(lastCharacter)],
  [['\x1b[3~', '\x04'], eraseRight(firstCharacter)],
  [['\x17', '\x1b\x7f'], eraseLeft(lastWord)],
  [['\x1bd'], eraseRight(firstWord)],
  [['\x15'], eraseLeft(everything)],
  [['\x0b'], eraseRight(everything)],
];

/** Applies a key, or inserts typed or pasted text. A paste keeps its line breaks and waits for Enter. */
export function edit(line: Line, input: string): Line {
  const binding = bindings.find(([keys]) => keys.includes(input));
  if (binding) return binding[1](line);
  if (input.startsWith('\x1b')) return line;
  return { ...line, before: line.before + input.replaceAll('\r', '\n').replace(/[^\P{Cc}\n\t]/gu, '') };
}

export function commonPrefix([first = '', ...others]: string[]): string {
  let prefix = first;
  while (!others.every((other) => other.startsWith(prefix))) prefix = prefix.slice(0, -lastCharacter(prefix).length);
  return prefix;
}
