// Makes process.stdin, process.stdout and process.stderr.

const binding = require('internal/tty/binding');
const { Socket } = require('./socket');

const isTerminal = (fd) => binding.windowSize(fd) !== undefined;

/** A paused stdin neither takes input nor keeps the process alive. */
function stopReadingIfPaused(stdin) {
  if (!stdin.readableFlowing && binding.cancelRead()) stdin._readableState.reading = false;
}

function openInput() {
  const stdin = isTerminal(0) ? new (require('tty').ReadStream)(0) : new Socket(0);
  if (!stdin.isTTY) stdin._writableState.ended = true;
  stdin.on('pause', () => process.nextTick(stopReadingIfPaused, stdin));
  stdin.on('end', () => stdin.destroy());
  return stdin;
}

/** The process's outputs outlive destroy(). */
function surviveDestruction(error, callback) {
  callback(error);
  this._undestroy();
}

function openOutput(fd) {
  const output = isTerminal(fd) ? new (require('tty').WriteStream)(fd) : new Socket(fd, { readable: false });
  if (output.isTTY) process.on('SIGWINCH', () => output._refreshSize());
  return Object.assign(output, {
    _type: output.isTTY ? 'tty' : 'pipe',
    _isStdio: true,
    destroySoon: output.destroy,
    _destroy: surviveDestruction,
  });
}

exports.open = (fd) => Object.assign(fd === 0 ? openInput() : openOutput(fd), { fd });
