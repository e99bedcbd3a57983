// Keeps the terminal showing the prompt, the line and the cursor.

const { getStringWidth, stripVTControlCharacters } = require('internal/util/inspect');
const { clearScreenDown, cursorTo, moveCursor } = require('./cursor');

// The prompt of the later rows of a line that holds line feeds.
const CONTINUATION = '| ';

const shown = (text) => text.replaceAll('\n', `\n${CONTINUATION}`);

/** Where the cursor ends up when text is written from the start of a row. */
function positionAfter({ columns, tabSize }, text) {
  let rows = 0;
  let offset = 0;
  if (/^[ -~]*$/.test(text)) offset = text.length;
  else {
    for (const character of stripVTControlCharacters(text)) {
      if (character === '\n') {
        rows += Math.ceil(offset / columns) || 1;
        offset = 0;
      } else if (character === '\t') {
        offset += tabSize - (offset % tabSize);
      } else {
        const width = getStringWidth(character);
        // A wide character does not start in the last column.
        offset += width === 2 && (offset + 1) % columns === 0 ? 3 : width;
      }
    }
  }
  return { cols: offset % columns, rows: rows + Math.floor(offset / columns) };
}

const cursorPosition = (reader) => positionAfter(reader, reader._prompt + shown(reader.line.slice(0, reader.cursor)));
const endPosition = (reader) => positionAfter(reader, reader._prompt + shown(reader.line));

function redraw(reader) {
  const { output } = reader;
  const [end, cursor] = [endPosition(reader), reader.getCursorPos()];
  moveCursor(output, 0, -(reader.prevRows ?? 0));
  cursorTo(output, 0);
  clearScreenDown(output);
  reader._writeToOutput(reader._prompt + shown(reader.line));
  // A terminal starts a new row only when it has something to put there.
  if (end.cols === 0) reader._writeToOutput(' ');
  cursorTo(output, cursor.cols);
  moveCursor(output, 0, Math.min(0, cursor.rows - end.rows));
  reader.prevRows = cursor.rows;
}

function shiftCursor(reader, distance) {
  if (distance === 0) return;
  const before = reader.getCursorPos();
  reader.cursor = Math.min(Math.max(reader.cursor + distance, 0), reader.line.length);
  const after = reader.getCursorPos();
  if (after.rows === before.rows) moveCursor(reader.output, after.cols - before.cols, 0);
  else redraw(reader);
}

function leaveLine(reader) {
  if (reader.terminal) shiftCursor(reader, Number.POSITIVE_INFINITY);
  reader._writeToOutput('\r\n');
  Object.assign(reader, { line: '', cursor: 0, prevRows: 0 });
}

module.exports = { CONTINUATION, cursorPosition, endPosition, leaveLine, positionAfter, redraw, shiftCursor };
