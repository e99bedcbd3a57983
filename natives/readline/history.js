// The lines entered so far, newest first. An entry of several rows has them in reverse, joined by
// carriage returns, which is how it reads in a history file.

const toEntry = (line) => line.split('\n').reverse().join('\r');
const toLine = (entry) => entry.split('\r').reverse().join('\n');

exports.toLine = toLine;

/** Adds the present line, and returns it as the listeners of 'history' found it. */
exports.remember = (reader) => {
  const { history, historySize, line } = reader;
  if (historySize === 0 || line.trim() === '') return line;
  const entry = toEntry(line);
  if (history[0] !== entry) {
    const duplicate = reader.removeHistoryDuplicates ? history.indexOf(entry) : -1;
    if (duplicate >= 0) history.splice(duplicate, 1);
    history.unshift(entry);
    if (history.length > historySize) history.pop();
  }
  reader.historyIndex = -1;
  reader.emit('history', history);
  return line;
};

/** Goes to the next older (1) or newer (-1) entry that starts with `prefix`, and returns its line, if it moved. */
exports.browse = (reader, direction, prefix) => {
  const { history, line } = reader;
  let index = reader.historyIndex + direction;
  if (index < -1 || index > history.length || history.length === 0) return undefined;
  const isWanted = (entry) => entry.startsWith(prefix) && toLine(entry) !== line;
  while (index in history && !isWanted(history[index])) index += direction;
  reader.historyIndex = index;
  return index in history ? toLine(history[index]) : prefix;
};
