// What the interfaces of `readline` and `readline/promises` share: input, prompts and questions.
// Packages replace the underscored methods, so each step goes through them.

const EventEmitter = require('events');
const { inherit } = require('internal/classes');
const { codedError, invalidArgValue } = require('internal/errors');
const {
  validateAbortSignal,
  validateArray,
  validateInteger,
  validateNumber,
  validateString,
} = require('internal/validators');
const { StringDecoder } = require('string_decoder');

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;
const MIN_CRLF_DELAY = 100;

const kLines = Symbol('kLines');

function checkOptions({ completer, escapeCodeTimeout, history, historySize, signal, tabSize }) {
  if (tabSize !== undefined) validateInteger(tabSize, 'tabSize', 1, 2 ** 32 - 1);
  if (escapeCodeTimeout !== undefined && !Number.isFinite(escapeCodeTimeout)) {
    throw invalidArgValue('input.escapeCodeTimeout', escapeCodeTimeout);
  }
  if (signal) validateAbortSignal(signal, 'options.signal');
  if (completer !== undefined && typeof completer !== 'function') throw invalidArgValue('completer', completer);
  if (history !== undefined) validateArray(history, 'history');
  if (historySize !== undefined) validateNumber(historySize, 'size', 0);
}

/** Accepts the options in one object, or the four oldest of them one by one. */
const toOptions = (input, output, completer, terminal) =>
  input?.input ? input : { input, output, completer, terminal };

function LineReader(options) {
  EventEmitter.call(this);
  checkOptions(options);
  const { input, output, signal } = options;
  Object.assign(this, {
    isCompletionEnabled: true,
    escapeCodeTimeout: options.escapeCodeTimeout ?? 500,
    tabSize: options.tabSize ?? 8,
    history: options.history ?? [],
    historyIndex: -1,
    historySize: options.historySize ?? 30,
    removeHistoryDuplicates: Boolean(options.removeHistoryDuplicates),
    line: '',
    output,
    input,
    crlfDelay: Math.max(MIN_CRLF_DELAY, options.crlfDelay || 0),
    completer: options.completer,
    terminal: Boolean(options.terminal === undefined ? output?.isTTY : options.terminal),
    _decoder: new StringDecoder('utf8'),
    _line_buffer: '',
    _questionCallback: null,
    _sawReturnAt: 0,
  });
  this.setPrompt(options.prompt === undefined ? '> ' : options.prompt);

  const listeners = [[input, 'error', (error) => this.emit('error', error)]];
  listeners.push(...(this.terminal ? attachToTerminal(this) : attachToStream(this)));
  for (const [emitter, type, listener] of listeners) emitter.on(type, listener);
  this.once('close', () => {
    for (const [emitter, type, listener] of listeners) emitter.removeListener(type, listener);
  });
  if (this.terminal) this._setRawMode(true);

  if (signal?.aborted) process.nextTick(() => this.close());
  else if (signal)
    this.once(
      'close',
      require('internal/events/statics').onAbort(signal, () => this.close()),
    );
  input.resume();
}

function endInput(reader, unfinishedLine) {
  if (unfinishedLine) reader.emit('line', unfinishedLine);
  reader.close();
}

function attachToStream(reader) {
  return [
    [reader.input, 'data', (data) => reader._normalWrite(data)],
    [reader.input, 'end', () => endInput(reader, reader._line_buffer)],
  ];
}

function attachToTerminal(reader) {
  require('./terminal').attach(reader);
  return [
    [reader.input, 'keypress', (text, key) => reader._ttyWrite(text, key)],
    [reader.input, 'end', () => endInput(reader, reader.line)],
    ...(reader.output ? [[reader.output, 'resize', () => reader._refreshLine()]] : []),
  ];
}

function checkOpen(reader) {
  if (reader.closed) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
}

inherit(LineReader, EventEmitter, {
  get columns() {
    return this.output?.columns || Number.POSITIVE_INFINITY;
  },

  setPrompt(prompt) {
    this._prompt = prompt;
  },

  getPrompt() {
    return this._prompt;
  },

  prompt(preserveCursor) {
    if (this.paused) this.resume();
    if (!this.terminal || process.env.TERM === 'dumb') {
      this._writeToOutput(this._prompt);
      return;
    }
    if (!preserveCursor) this.cursor = 0;
    this._refreshLine();
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    this.emit('close');
  },

  pause() {
    checkOpen(this);
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },

  resume() {
    checkOpen(this);
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },

  write(data, key) {
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else this._normalWrite(data);
  },

  getCursorPos() {
    return require('./screen').cursorPosition(this);
  },

  /** Leaves the line on the screen, and starts an empty one below it. */
  clearLine() {
    require('./screen').leaveLine(this);
  },

  _setRawMode(raw) {
    const wasRaw = this.input.isRaw;
    if (typeof this.input.setRawMode === 'function') this.input.setRawMode(raw);
    return wasRaw;
  },

  _writeToOutput(text) {
    validateString(text, 'stringToWrite');
    this.output?.write(text);
  },

  _onLine(line) {
    const answer = this._questionCallback;
    if (!answer) {
      this.emit('line', line);
      return;
    }
    this._questionCallback = null;
    this.setPrompt(this._oldPrompt);
    answer(line);
  },

  /** Tells whether a line feed that arrives now is the second half of a CRLF. */
  _followsReturn() {
    const follows = this._sawReturnAt !== 0 && Date.now() - this._sawReturnAt <= this.crlfDelay;
    this._sawReturnAt = 0;
    return follows;
  },

  _normalWrite(data) {
    if (data === undefined) return;
    let text = this._decoder.write(data);
    if (text === '') return;
    if (this._followsReturn() && text[0] === '\n') text = text.slice(1);
    if (text.endsWith('\r')) this._sawReturnAt = Date.now();

    const lines = text.split(LINE_END);
    lines[0] = this._line_buffer + lines[0];
    this._line_buffer = lines.pop();
    for (let i = 0; i < lines.length; i++) this._onLine(lines[i]);
  },

  [Symbol.asyncIterator]() {
    const options = { close: ['close'], highWaterMark: 1024 };
    this[kLines] ??= require('internal/events/iterate').on(this, 'line', options, (args) => args[0]);
    return this[kLines];
  },

  [Symbol.dispose]() {
    this.close();
  },
});

function cancelQuestion(reader) {
  if (!reader._questionCallback) return;
  reader._questionCallback = null;
  reader.setPrompt(reader._oldPrompt);
  reader.clearLine();
}

/** Shows a query in place of the prompt, and hands the next line to `answer`, unless the signal aborts first. */
function ask(reader, query, signal, answer, onAborted) {
  checkOpen(reader);
  const abort = () => {
    cancelQuestion(reader);
    onAborted?.();
  };
  const forgetSignal = signal && require('internal/events/statics').onAbort(signal, abort);
  if (!reader._questionCallback) {
    reader._oldPrompt = reader._prompt;
    reader.setPrompt(query);
    reader._questionCallback = (line) => {
      forgetSignal?.();
      answer(line);
    };
  }
  reader.prompt();
}

/** ask(), as a promise. */
function askPromising(reader, query, options) {
  return new Promise((resolve, reject) => {
    const signal = options?.signal;
    validateAbortSignal(signal, 'options.signal');
    const onAborted = () => reject(require('internal/events/statics').abortErrorOf(signal));
    if (signal?.aborted) return onAborted();
    ask(reader, query, signal, resolve, onAborted);
    reader._rejectQuestion = reject;
  });
}

module.exports = { LINE_END, LineReader, ask, askPromising, toOptions };
