const { inherit } = require('internal/classes');
const { validateAbortSignal } = require('internal/validators');
const { clearLine, clearScreenDown, cursorTo, moveCursor } = require('./cursor');
const { LineReader, ask, askPromising, toOptions } = require('./interface');

function Interface(input, output, completer, terminal) {
  if (!(this instanceof Interface)) return new Interface(input, output, completer, terminal);
  LineReader.call(this, toOptions(input, output, completer, terminal));

  const complete = this.completer;
  if (complete && complete.length !== 2) this.completer = (line, callback) => callback(null, complete(line));
}

inherit(Interface, LineReader, {
  question(query, options, callback) {
    const answer = typeof options === 'function' ? options : callback;
    const signal = options?.signal;
    validateAbortSignal(signal, 'options.signal');
    if (!signal?.aborted && typeof answer === 'function') ask(this, query, signal, answer);
  },

  _complete(line, callback) {
    this.completer(line, callback);
  },
});

Interface.prototype.question[Symbol.for('nodejs.util.promisify.custom')] = function question(query, options) {
  return askPromising(this, query, options);
};

module.exports = {
  Interface,
  clearLine,
  clearScreenDown,
  createInterface: (input, output, completer, terminal) => new Interface(input, output, completer, terminal),
  cursorTo,
  emitKeypressEvents: (stream, reader = {}) => require('./keypress')(stream, reader),
  moveCursor,
  promises: require('./promises'),
};
