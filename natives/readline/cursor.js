// The escape sequences that move a terminal's cursor and clear its text, and the functions that write them.

const { codedError, invalidArgValue } = require('internal/errors');
const { validateFunction } = require('internal/validators');

const step = (distance, backward, forward) =>
  distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? backward : forward}` : '';

const sequences = {
  cursorTo: (x, y) => (typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`),
  moveCursor: (dx, dy) => step(dx, 'D', 'C') + step(dy, 'A', 'B'),
  clearLine: (direction) => `\x1b[${(direction < 0 && 1) || (direction > 0 ? 0 : 2)}K`,
  clearScreenDown: () => '\x1b[0J',
};

function checkCallback(callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
}

function send(stream, sequence, callback) {
  checkCallback(callback);
  if (stream !== null && stream !== undefined && sequence !== '') return stream.write(sequence, callback);
  if (callback) process.nextTick(callback, null);
  return true;
}

function cursorTo(stream, x, y, callback) {
  checkCallback(callback);
  if (typeof y === 'function') [y, callback] = [undefined, y];
  if (Number.isNaN(x)) throw invalidArgValue('x', x);
  if (Number.isNaN(y)) throw invalidArgValue('y', y);
  if (typeof x === 'number') return send(stream, sequences.cursorTo(x, y), callback);
  if (!stream || typeof y !== 'number') return send(stream, '', callback);
  throw codedError(TypeError, 'ERR_INVALID_CURSOR_POS', 'Cannot set cursor row without setting its column');
}

module.exports = {
  clearLine: (stream, direction, callback) => send(stream, sequences.clearLine(direction), callback),
  clearScreenDown: (stream, callback) => send(stream, sequences.clearScreenDown(), callback),
  cursorTo,
  moveCursor: (stream, dx, dy, callback) => send(stream, sequences.moveCursor(dx, dy), callback),
  sequences,
};
