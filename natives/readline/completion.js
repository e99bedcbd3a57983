// What the Tab key does with a completer's answer.

const { getStringWidth, inspect } = require('internal/util/inspect');

const GAP = 2;

function commonPrefix(texts) {
  const [first, last = first] = texts.toSorted().filter((_, index) => index === 0 || index === texts.length - 1);
  let length = 0;
  while (length < (first?.length ?? 0) && first[length] === last[length]) length++;
  return first?.slice(0, length) ?? '';
}

/** Lays completions out in columns. An empty one stands between groups. */
function tabulate(completions, screenWidth) {
  const widths = completions.map((completion) => getStringWidth(completion));
  const columnWidth = widths.reduce((a, b) => Math.max(a, b)) + GAP;
  const perRow = Number.isFinite(screenWidth) ? Math.floor(screenWidth / columnWidth) || 1 : 1;
  const pieces = ['\r\n'];
  let inRow = 0;
  completions.forEach((completion, index) => {
    if (completion === '' || inRow === perRow) {
      pieces.push('\r\n');
      inRow = 0;
    }
    if (inRow > 0) pieces.push(' '.repeat(columnWidth - widths[index - 1]));
    pieces.push(completion || '\r\n');
    if (completion !== '') inRow++;
  });
  return `${pieces.join('')}${inRow > 0 ? '\r\n\r\n' : ''}`;
}

function apply(reader, [completions, typed], shouldList) {
  if (!completions?.length) return;
  const prefix = commonPrefix(completions.filter((completion) => completion !== ''));
  if (prefix.startsWith(typed) && prefix.length > typed.length) {
    reader._insertString(prefix.slice(typed.length));
  } else if (!typed.startsWith(prefix)) {
    const start = reader.cursor - typed.length;
    reader.line = reader.line.slice(0, start) + prefix + reader.line.slice(reader.cursor);
    reader.cursor = start + prefix.length;
    reader._refreshLine();
  } else if (shouldList) {
    reader._writeToOutput(tabulate(completions, reader.columns));
    reader._refreshLine();
  }
}

/** Completes as far as is certain, and with `shouldList` shows the choices where nothing is. */
function complete(reader, shouldList) {
  reader.pause();
  reader._complete(reader.line.slice(0, reader.cursor), (error, answer) => {
    if (!reader.closed) reader.resume();
    if (error) reader._writeToOutput(`Tab completion error: ${inspect(error)}`);
    else apply(reader, answer, shouldList);
  });
}

module.exports = { commonPrefix, complete };
