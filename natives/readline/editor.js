const { browse } = require('./history');
const { endPosition } = require('./screen');

const MAX_UNDO = 2048;
const MAX_KILLS = 32;

const WORD_BEFORE = /^\s*(?:[^\w\s]+|\w+)?/;
const WORD_AFTER = /^(?:\s+|[^\w\s]+|\w+)\s*/;
const DELETED_WORD_AFTER = /^(?:\s+|\W+|\w+)\s*/;

/** Changes the `line` and `cursor` of an interface, and keeps what is needed to take changes back. */
class Editor {
  // What the line began with when the arrows started to browse the history, or null.
  searchPrefix = null;
  // Whether the last key put back something that was killed.
  yanking = false;
  #undo = [];
  #redo = [];
  #kills = [];
  #killIndex = 0;
  #pasting = false;

  constructor(reader) {
    this.reader = reader;
  }

  get before() {
    return this.reader.line.slice(0, this.reader.cursor);
  }

  get after() {
    return this.reader.line.slice(this.reader.cursor);
  }

  // How far, with its sign, the cursor is from the next boundary of each kind.

  get characterLeft() {
    return this.reader.line.codePointAt(this.reader.cursor - 2) > 0xffff ? -2 : -Math.min(1, this.reader.cursor);
  }

  get characterRight() {
    return this.reader.line.codePointAt(this.reader.cursor) > 0xffff ? 2 : Math.min(1, this.after.length);
  }

  get wordLeft() {
    return -WORD_BEFORE.exec([...this.before].reverse().join(''))[0].length;
  }

  get wordRight() {
    return WORD_AFTER.exec(this.after)?.[0].length ?? 0;
  }

  #snapshot() {
    return { line: this.reader.line, cursor: this.reader.cursor };
  }

  #saveForUndo() {
    if (this.#undo.push(this.#snapshot()) > MAX_UNDO) this.#undo.shift();
  }

  #show(line, cursor) {
    Object.assign(this.reader, { line, cursor });
    this.reader._refreshLine();
  }

  forgetChanges() {
    this.#undo = [];
    this.#redo = [];
  }

  #travel(from, to) {
    if (from.length === 0) return;
    to.push(this.#snapshot());
    const { line, cursor } = from.pop();
    this.#show(line, cursor);
  }

  undo() {
    this.#travel(this.#undo, this.#redo);
  }

  redo() {
    this.#travel(this.#redo, this.#undo);
  }

  insert(text) {
    const { reader } = this;
    const atEnd = reader.cursor === reader.line.length;
    // Pasted text is only echoed: measuring the line after each character would take quadratic time.
    const isPasted = !reader.isCompletionEnabled;
    if (!isPasted || !this.#pasting) this.#saveForUndo();
    this.#pasting = isPasted;

    const rowsBefore = atEnd && !isPasted && endPosition(reader).rows;
    reader.line = atEnd ? reader.line + text : this.before + text + this.after;
    reader.cursor += text.length;
    if (isPasted || (atEnd && endPosition(reader).rows === rowsBefore)) reader._writeToOutput(text);
    else reader._refreshLine();
  }

  remove(distance) {
    if (distance !== 0) this.#cut(distance);
  }

  /** Removes the text between the cursor and a place at the given distance, and returns it. */
  #cut(distance) {
    const { line, cursor } = this.reader;
    const [start, end] = distance < 0 ? [cursor + distance, cursor] : [cursor, cursor + distance];
    this.#saveForUndo();
    this.#show(line.slice(0, start) + line.slice(end), start);
    return line.slice(start, end);
  }

  removeWordRight() {
    this.remove(DELETED_WORD_AFTER.exec(this.after)?.[0].length ?? 0);
  }

  kill(distance) {
    const text = this.#cut(distance);
    if (text === '' || text === this.#kills[0]) return;
    if (this.#kills.unshift(text) > MAX_KILLS) this.#kills.pop();
    this.#killIndex = 0;
  }

  yank() {
    if (this.#kills.length === 0) return;
    this.yanking = true;
    this.reader._insertString(this.#kills[this.#killIndex]);
  }

  /** Replaces what was just yanked with what was killed before it. */
  yankOlder() {
    if (!this.yanking || this.#kills.length < 2) return;
    const kept = this.before.slice(0, -this.#kills[this.#killIndex].length);
    this.#killIndex = (this.#killIndex + 1) % this.#kills.length;
    const before = kept + this.#kills[this.#killIndex];
    this.#show(before + this.after, before.length);
  }

  /** Shows an older (1) or a newer (-1) line of the history. */
  recall(direction) {
    const line = browse(this.reader, direction, this.searchPrefix ?? '');
    if (line === undefined) return;
    this.#saveForUndo();
    this.#show(line, line.length);
  }

  /** Goes to the row above in a line of several, or else to an older line. */
  up() {
    const rows = this.before.split('\n');
    if (rows.length === 1) return this.recall(1);
    const [above, present] = rows.slice(-2).map((row) => row.length);
    this.reader._moveCursor(-1 - Math.max(above, present));
  }

  down() {
    const [rest, below] = this.after.split('\n');
    if (below === undefined) return this.recall(-1);
    this.reader._moveCursor(rest.length + 1 + Math.min(below.length, this.before.split('\n').at(-1).length));
  }
}

module.exports = Editor;
