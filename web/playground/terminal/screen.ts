import type { Terminal } from '@xterm/xterm';

/** Shows control characters as their Unicode pictures, so that a name or a command cannot steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) =>
    control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : '\uFFFD',
  );
}

/** Undoes what a killed program may have left on: colours, a hidden cursor, and key, paste and mouse modes. */
const resetModes = '\x18\x1b[0m\x1b[?25h\x1b[?1;1000;1002;1003;1004;2004l\x1b[?7h';

/**
 * Writes output above an input line that can be redrawn. It reads the cursor back from xterm.js instead of measuring
 * text, so wide characters and wrapping cannot put the two out of step. It can be used before xterm.js has loaded.
 */
export class Screen {
  #queue: Promise<Terminal>;
  #input: { before: string; after: string } | undefined;
  /** How many rows below the input line's start the cursor is, while that line is on the screen. */
  #cursorRow: number | undefined;

  constructor(terminal: Promise<Terminal>) {
    this.#queue = terminal;
  }

  /** Settles once the text has been taken in, so that a flood of output can be made to wait. */
  print(text: string): Promise<unknown> {
    const input = this.#input;
    return this.#enqueue(async (terminal) => {
      await write(terminal, this.#eraseInput() + text);
      if (input) await this.#draw(terminal, input.before, input.after);
    });
  }

  /** Draws or redraws the input line, with the cursor between its two parts. */
  drawInput(before: string, after: string): void {
    const input = { before, after };
    this.#input = input;
    void this.#enqueue(async (terminal) => {
      if (this.#input === input) await this.#draw(terminal, before, after);
    });
  }

  /** Leaves the input line behind as ordinary text. */
  endInput(): void {
    const { before = '', after = '' } = this.#input ?? {};
    this.#input = undefined;
    void this.#enqueue(async (terminal) => {
      await this.#draw(terminal, before + after, '');
      this.#cursorRow = undefined;
      await write(terminal, '\n');
    });
  }

  clear(): void {
    void this.print('\x1b[H\x1b[2J\x1b[3J');
  }

  redraw(): void {
    void this.print('');
  }

  #enqueue(task: (terminal: Terminal) => Promise<void>): Promise<unknown> {
    this.#queue = this.#queue.then((terminal) => task(terminal).then(() => terminal));
    return this.#queue;
  }

  /** Returns the codes that remove the input line from the screen. */
  #eraseInput(): string {
    const rows = this.#cursorRow;
    this.#cursorRow = undefined;
    return rows === undefined ? '' : `${up(rows)}\r\x1b[J`;
  }

  async #draw(terminal: Terminal, before: string, after: string): Promise<void> {
    const buffer = () => terminal.buffer.active;
    const leaveAlternate = buffer().type === 'alternate' ? '\x1b[?1049l' : '';
    await write(terminal, this.#eraseInput() || resetModes + leaveAlternate);
    if (buffer().cursorX > 0) await write(terminal, '\n');
    // The space makes a full row wrap now, so that the cell it lands in is the cursor's.
    const cursorRow = await writeCountingRows(terminal, `${before} `);
    const column = `\x1b[${buffer().cursorX}G`;
    const rowsBelow = await writeCountingRows(terminal, `${column}\x1b[X${after}`);
    await write(terminal, up(rowsBelow) + column);
    this.#cursorRow = cursorRow;
  }
}

function write(terminal: Terminal, text: string): Promise<void> {
  return new Promise((resolve) => (text ? terminal.write(text, resolve) : resolve()));
}

/** A marker follows its row as the screen scrolls. */
async function writeCountingRows(terminal: Terminal, text: string): Promise<number> {
  const start = terminal.registerMarker();
  await write(terminal, text);
  const { baseY, cursorY } = terminal.buffer.active;
  const rows = baseY + cursorY - start.line;
  start.dispose();
  return rows;
}

const up = (rows: number) => (rows > 0 ? `\x1b[${rows}A` : '');
