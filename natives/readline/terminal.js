// What each key does on a terminal. Loading this file gives interfaces their methods for editing.

const { AbortError } = require('internal/errors');
const { clearScreenDown, cursorTo } = require('./cursor');
const Editor = require('./editor');
const { remember } = require('./history');
const { LINE_END, LineReader } = require('./interface');
const emitKeypressEvents = require('./keypress');
const { positionAfter, redraw, shiftCursor } = require('./screen');

const kEditor = Symbol('kEditor');

function closeByKey(reader, keyName) {
  reader.close();
  reader._rejectQuestion?.(new AbortError(`Aborted with ${keyName}`));
}

function submit(_editor, reader) {
  reader._sawReturnAt = Date.now();
  reader._line();
}

const moveBy = (boundary) => (editor, reader) => reader._moveCursor(editor[boundary]);
const removeTo = (boundary) => (editor) => editor.remove(editor[boundary]);
const toStart = (_editor, reader) => reader._moveCursor(Number.NEGATIVE_INFINITY);
const toEnd = (_editor, reader) => reader._moveCursor(Number.POSITIVE_INFINITY);
const killLeft = (editor) => editor.kill(-editor.before.length);
const killRight = (editor) => editor.kill(editor.after.length);

// The keys that work even where nothing can be edited.
const BASIC_ACTIONS = {
  __proto__: null,
  'ctrl c': (_editor, reader) => reader.emit('SIGINT') || closeByKey(reader, 'Ctrl+C'),
  'ctrl d': (editor, reader) =>
    reader.line === '' ? closeByKey(reader, 'Ctrl+D') : editor.remove(editor.characterRight),
  return: submit,
  enter: (_editor, reader) => reader._followsReturn() || reader._line(),
  escape() {},
};

const ACTIONS = {
  __proto__: BASIC_ACTIONS,
  backspace: removeTo('characterLeft'),
  'ctrl h': removeTo('characterLeft'),
  delete: removeTo('characterRight'),
  'ctrl w': removeTo('wordLeft'),
  'ctrl backspace': removeTo('wordLeft'),
  'meta backspace': removeTo('wordLeft'),
  'ctrl delete': (editor) => editor.removeWordRight(),
  'meta delete': (editor) => editor.removeWordRight(),
  'meta d': (editor) => editor.removeWordRight(),
  'ctrl u': killLeft,
  'ctrl shift backspace': killLeft,
  'ctrl k': killRight,
  'ctrl shift delete': killRight,
  'ctrl y': (editor) => editor.yank(),
  'meta y': (editor) => editor.yankOlder(),
  left: moveBy('characterLeft'),
  'ctrl b': moveBy('characterLeft'),
  right: moveBy('characterRight'),
  'ctrl f': moveBy('characterRight'),
  'ctrl left': moveBy('wordLeft'),
  'meta b': moveBy('wordLeft'),
  'ctrl right': moveBy('wordRight'),
  'meta f': moveBy('wordRight'),
  home: toStart,
  'ctrl a': toStart,
  end: toEnd,
  'ctrl e': toEnd,
  up: (editor) => editor.up(),
  down: (editor) => editor.down(),
  'ctrl p': (editor) => editor.recall(1),
  'ctrl n': (editor) => editor.recall(-1),
  // A sandbox has no job control, so there is nothing to do but tell the listeners.
  'ctrl z': (_editor, reader) => reader.emit('SIGTSTP'),
  'ctrl l'(_editor, reader) {
    cursorTo(reader.output, 0, 0);
    clearScreenDown(reader.output);
    reader._refreshLine();
  },
};

function chordOf({ ctrl, meta, shift, name }) {
  if (ctrl) return shift ? `ctrl shift ${name}` : `ctrl ${name}`;
  return meta ? `meta ${name}` : name;
}

function type(reader, text) {
  if (typeof text !== 'string' || text === '') return;
  const lines = text.split(LINE_END);
  const unfinished = lines.pop();
  for (const line of lines) {
    reader._insertString(line);
    reader._line();
  }
  if (unfinished !== '') reader._insertString(unfinished);
}

/** The arrows browse the lines that start as this one did. Any other key ends that. */
function followSearch(editor, reader, key) {
  if ((key.name === 'up' || key.name === 'down') && !key.ctrl && !key.meta && !key.shift) {
    if (!reader.line.includes('\n')) editor.searchPrefix ??= editor.before;
  } else if (editor.searchPrefix !== null) {
    editor.searchPrefix = null;
    if (reader.historyIndex === reader.history.length) reader.historyIndex = -1;
  }
}

function writeToDumbTerminal(text, key) {
  const action = BASIC_ACTIONS[chordOf(key ?? {})];
  if (key?.name !== 'enter') this._sawReturnAt = 0;
  if (action) action(this[kEditor], this);
  else if (typeof text === 'string') {
    this.line += text;
    this.cursor += text.length;
    this._writeToOutput(text);
  }
}

Object.assign(LineReader.prototype, {
  _ttyWrite(text, givenKey) {
    const key = givenKey ?? {};
    const editor = this[kEditor];
    const chord = chordOf(key);
    const repeatsTab = this._previousKey?.name === 'tab';
    this._previousKey = key;
    if (chord !== 'meta y') editor.yanking = false;
    if (chord === key.name && chord !== 'enter') this._sawReturnAt = 0;
    followSearch(editor, this, key);

    if (key.sequence === '\x1f') editor.undo();
    else if (key.sequence === '\x1e') editor.redo();
    else if (chord in ACTIONS) ACTIONS[chord](editor, this);
    else if (chord === 'tab' && this.completer && this.isCompletionEnabled) this._tabComplete(repeatsTab);
    else if (!key.ctrl && !key.meta) type(this, text);
  },

  _line() {
    const line = this._addHistory();
    this[kEditor].forgetChanges();
    this.clearLine();
    this._onLine(line);
  },

  _addHistory() {
    return remember(this);
  },

  _insertString(text) {
    this[kEditor].insert(text);
  },

  _tabComplete(shouldList) {
    require('./completion').complete(this, shouldList);
  },

  _refreshLine() {
    redraw(this);
  },

  _moveCursor(distance) {
    shiftCursor(this, distance);
  },

  _getDisplayPos(text) {
    return positionAfter(this, text);
  },

  _getCursorPos() {
    return this.getCursorPos();
  },
});

exports.attach = (reader) => {
  reader[kEditor] = new Editor(reader);
  reader.cursor = 0;
  if (process.env.TERM === 'dumb') reader._ttyWrite = writeToDumbTerminal;
  emitKeypressEvents(reader.input, reader);
};
