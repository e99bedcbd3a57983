import type { Completion } from '../../runtime/types.ts';
import { commonPrefix, edit, type Line, lineOf, textOf } from './line.ts';
import { printable, type Screen } from './screen.ts';

const historyLength = 500;

/** A line that ends with a backslash, unless that is itself escaped. */
const continues = /(?<!\\)(\\\\)*\\$/;

export interface PromptHost {
  /** Earlier commands, joined by NUL, which no command can hold. */
  history: { value: string };
  /** The folder to show before the `$`. */
  cwd(): string;
  complete(line: string): Promise<Completion>;
  submit(command: string): void;
}

/** Reads shell commands: line editing, history and completion. */
export class Prompt {
  #line = lineOf('');
  /** The history and the new line, with the edits made while moving through them. */
  #drafts = [''];
  #draft = 0;

  constructor(
    readonly screen: Screen,
    readonly host: PromptHost,
  ) {
    this.#remember('');
  }

  get isEmpty(): boolean {
    return textOf(this.#line) === '';
  }

  /** Draws the prompt, with whatever had been typed at it. */
  show(line = this.#line): void {
    this.#line = line;
    this.#draw(line);
  }

  /** Leaves a command on the screen and in the history, as if it had been typed. */
  echo(command: string): void {
    this.#draw(lineOf(command));
    this.screen.endInput();
    this.#remember(command);
  }

  handle(input: string): void {
    switch (input) {
      case '\r':
        this.#submit();
        break;
      case '\t':
        void this.#complete();
        break;
      case '\x03':
        this.#draw(lineOf(`${textOf(this.#line)}^C`));
        this.screen.endInput();
        this.show(lineOf(''));
        break;
      case '\x0c':
        this.screen.clear();
        break;
      case '\x1b[A':
      case '\x10':
        this.#recall(this.#draft - 1);
        break;
      case '\x1b[B':
      case '\x0e':
        this.#recall(this.#draft + 1);
        break;
      default:
        this.show(edit(this.#line, input));
    }
  }

  #draw({ before, after }: Line): void {
    this.screen.drawInput(`\x1b[36m${printable(this.host.cwd())}\x1b[0m $ ${printable(before)}`, printable(after));
  }

  #submit(): void {
    const command = textOf(this.#line);
    if (continues.test(command)) {
      this.show(lineOf(`${command}\n`));
    } else {
      this.#line = lineOf('');
      this.host.submit(command);
    }
  }

  #remember(command: string): void {
    const history = this.host.history.value.split('\0').filter(Boolean).slice(-historyLength);
    if (command.trim() && command !== history.at(-1)) history.push(command);
    this.host.history.value = history.join('\0');
    this.#drafts = [...history, ''];
    this.#draft = history.length;
  }

  #recall(index: number): void {
    const text = this.#drafts[index];
    if (text === undefined) return;
    this.#drafts[this.#draft] = textOf(this.#line);
    this.#draft = index;
    this.show(lineOf(text));
  }

  async #complete(): Promise<void> {
    const line = this.#line;
    const { start, candidates } = await this.host.complete(line.before);
    if (line !== this.#line || candidates.length === 0) return;
    const word = commonPrefix(candidates);
    const isWhole = candidates.length === 1 && !word.endsWith('/');
    const before = line.before.slice(0, start) + word + (isWhole ? ' ' : '');
    if (before.length > line.before.length) this.show({ ...line, before });
    else void this.screen.print(`${printable(candidates.join('  '))}\n`);
  }
}
