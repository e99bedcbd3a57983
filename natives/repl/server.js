const domain = require('domain');
const { codedError } = require('internal/errors');
const { CONTINUATION } = require('internal/readline/screen');
const { shouldColorize } = require('internal/util/colors');
const { inspect } = require('internal/util/inspect');
const { validateFunction } = require('internal/validators');
const { Interface } = require('readline');
const defaultCommands = require('./commands');
const { createContext, defineLastValue } = require('./context');
const describeUncaught = require('./errors');
const { REPL_MODE_SLOPPY, Recoverable, evaluate, kLexicalNames } = require('./evaluate');

const NPM_ADVICE = 'npm should be run outside of the Node.js REPL, in your normal shell.\n(Press Ctrl+D to exit.)\n';
// What a domain notes on the errors that it catches.
const DOMAIN_KEYS = ['domain', 'domainThrown', 'domainEmitter'];
const COMMAND = /^\.(?![.\d])(\S+)\s*(.*)$/;

const writer = (value) => inspect(value, writer.options);
writer.options = { ...inspect.defaultOptions, showProxy: true };

function readOptions(prompt, stream, evaluator, useGlobal, ignoreUndefined, replMode) {
  const isOptions = typeof prompt === 'object' && prompt !== null;
  const given = isOptions ? prompt : { prompt, stream, eval: evaluator, useGlobal, ignoreUndefined, replMode };
  if (given.breakEvalOnSigint && given.eval) {
    throw codedError(
      TypeError,
      'ERR_INVALID_REPL_EVAL_CONFIG',
      'Cannot specify both "breakEvalOnSigint" and "eval" for REPL',
    );
  }
  const duplex = given.stream ?? given.socket ?? process;
  const { input, output } =
    given.input || given.output ? given : { input: duplex.stdin ?? duplex, output: duplex.stdout ?? duplex };
  return { ...given, input, output, terminal: Boolean(given.terminal ?? output.isTTY) };
}

class REPLServer extends Interface {
  // The rows of an input that is not finished yet.
  #unfinished = '';
  #lastInput = '';
  #sawInterrupt = false;

  constructor(...args) {
    const options = readOptions(...args);
    const { input, output, terminal, historySize, prompt = '> ' } = options;
    const completer = options.completer ?? ((line, callback) => this.#complete(line, callback));
    super({ input, output, terminal, historySize, prompt, completer });

    Object.assign(this, {
      allowBlockingCompletions: Boolean(options.allowBlockingCompletions),
      useColors: Boolean(options.useColors ?? (terminal && shouldColorize(output))),
      useGlobal: Boolean(options.useGlobal),
      ignoreUndefined: Boolean(options.ignoreUndefined),
      replMode: options.replMode || REPL_MODE_SLOPPY,
      breakEvalOnSigint: Boolean(options.breakEvalOnSigint),
      editorMode: false,
      last: undefined,
      lastError: undefined,
      writer: options.writer ?? require('repl').writer,
      _domain: options.domain ?? domain.create(),
      _initialPrompt: prompt,
    });
    if (this.writer === writer) writer.options.colors = this.useColors;
    this.eval = this._domain.bind(
      options.eval ?? ((code, context, _file, callback) => evaluate(this, code, context, callback)),
    );
    this.commands = defaultCommands(this);
    this.resetContext();

    this._domain.on('error', (error) => this.#onUncaught(error));
    this.on('line', (line) => this.#onLine(line ?? ''));
    this.on('SIGINT', () => this.#onInterrupt());
    const guard = (type) => this.#refuseUncaughtListener(type);
    process.prependListener('newListener', guard);
    this.on('close', () => {
      process.removeListener('newListener', guard);
      this.emit('exit');
    });
    if (terminal) require('./keys')(this);
    this.displayPrompt();
  }

  get inputStream() {
    return this.input;
  }

  get outputStream() {
    return this.output;
  }

  /** The errors of an embedded REPL's inputs never reach the process, so a listener would wait in vain. */
  #refuseUncaughtListener(type) {
    if (type !== 'uncaughtException' || this.ownsProcess || process.domain !== this._domain) return;
    throw codedError(
      TypeError,
      'ERR_INVALID_REPL_INPUT',
      'Listeners for `uncaughtException` cannot be used in the REPL',
    );
  }

  #onLine(line) {
    this.#sawInterrupt = false;
    if (this.editorMode) {
      this.#unfinished += `${line}\n`;
      // The next row starts at the same depth, unless it is being pasted.
      const indent = this._sawKeyPress ? /^\s*/.exec(line)[0] : '';
      if (indent !== '') this._insertString(indent);
      return;
    }
    const [, keyword, rest] = COMMAND.exec(line.slice(line.lastIndexOf('\n') + 1).trim()) ?? [];
    if (keyword in this.commands) {
      this.commands[keyword].action.call(this, rest);
    } else if (keyword && this.#unfinished === '' && !line.includes('\n')) {
      this.output.write('Invalid REPL keyword\n');
      this.displayPrompt();
    } else {
      this._evaluate(this.#unfinished + line);
    }
  }

  _evaluate(input) {
    this.#lastInput = input;
    this.eval(`${input}\n`, this.context, 'REPL', (...outcome) => this.#onEvaluated(input, outcome));
  }

  #onEvaluated(input, outcome) {
    const [error, value] = outcome;
    if (error instanceof Recoverable) return this.#continueInput(input);
    if (error && input.trim().startsWith('npm ')) this.output.write(NPM_ADVICE);
    else if (error) return this._domain.emit('error', error);

    if (input.trim() !== '') this.lines.push(...input.split('\n'));
    if (outcome.length === 2 && !error && (value !== undefined || !this.ignoreUndefined)) {
      if (!this.underscoreAssigned) this.last = value;
      this.output.write(`${this.writer(value)}\n`);
    }
    this.clearBufferedCommand();
    this.displayPrompt();
  }

  /** On a terminal the rows so far stay part of the line, so that they can still be edited. */
  #continueInput(input) {
    if (!this.terminal) {
      this.#unfinished = `${input}\n`;
      this.displayPrompt();
      return;
    }
    this.line = `${input}\n`;
    this.cursor = this.line.length;
    this.prevRows = this.getCursorPos().rows;
    this._writeToOutput(CONTINUATION);
  }

  /** An input of several rows is one entry of the history, which replaces that of its first rows. */
  _addHistory() {
    const { line, history } = this;
    const earlierRows = line.slice(0, Math.max(line.lastIndexOf('\n'), 0));
    if (earlierRows !== '' && earlierRows === this.#lastInput) history.shift();
    return super._addHistory();
  }

  #onUncaught(error) {
    if (Object(error) === error) for (const key of DOMAIN_KEYS) Reflect.deleteProperty(error, key);
    if (!this.underscoreErrAssigned) this.lastError = error;
    this.clearBufferedCommand();
    if (this.ownsProcess && process.listenerCount('uncaughtException') > 0) process.emit('uncaughtException', error);
    else this.output.write(describeUncaught(this, error, this.#lastInput));
    this.displayPrompt();
  }

  #onInterrupt() {
    const wasEmpty = this.line === '' && this.#unfinished === '';
    this.clearLine();
    this._setEditorMode(false);
    if (wasEmpty && this.#sawInterrupt) return this.close();
    if (wasEmpty) this.output.write('(To exit, press Ctrl+C again or Ctrl+D or type .exit)\n');
    this.#sawInterrupt = wasEmpty;
    this.clearBufferedCommand();
    this.displayPrompt();
  }

  _setEditorMode(on) {
    this.editorMode = on;
    super.setPrompt(on ? '' : this._initialPrompt);
  }

  _finishEditing() {
    const input = this.#unfinished + this.line;
    this.clearLine();
    this._setEditorMode(false);
    this.clearBufferedCommand();
    this._evaluate(input);
  }

  #complete(line, callback) {
    const answer = this.editorMode ? this.completeOnEditorMode(callback) : callback;
    answer(null, require('./completion')(this, line));
  }

  complete(line, callback) {
    this.completer(line, callback);
  }

  /** The editor lists no choices: it only completes what they have in common. */
  completeOnEditorMode(callback) {
    return (error, [completions, typed = ''] = []) => {
      if (error) return callback(error);
      const choices = completions.filter(Boolean);
      const { commonPrefix } = require('internal/readline/completion');
      callback(null, [typed && choices.length > 0 ? [commonPrefix(choices)] : choices, typed]);
    };
  }

  setupHistory(config = {}, callback = undefined) {
    const {
      filePath,
      size,
      removeHistoryDuplicates,
      onHistoryFileLoaded = callback,
    } = typeof config === 'string' ? { filePath: config } : config;
    this.historySize = size ?? this.historySize;
    this.removeHistoryDuplicates = removeHistoryDuplicates ?? this.removeHistoryDuplicates;
    require('./history_file')(this, filePath);
    if (onHistoryFileLoaded) process.nextTick(onHistoryFileLoaded, null, this);
  }

  clearBufferedCommand() {
    this.#unfinished = '';
  }

  close() {
    process.nextTick(() => super.close());
  }

  createContext() {
    return createContext(this);
  }

  resetContext() {
    this.context = this.createContext();
    this.lines = [];
    this[kLexicalNames] = [];
    defineLastValue(this, '_', 'last', 'underscoreAssigned');
    defineLastValue(this, '_error', 'lastError', 'underscoreErrAssigned');
    this.emit('reset', this.context);
  }

  displayPrompt(preserveCursor) {
    if (this.closed) return;
    super.setPrompt(this.#unfinished === '' ? this._initialPrompt : CONTINUATION);
    this.prompt(preserveCursor);
  }

  setPrompt(prompt) {
    this._initialPrompt = prompt;
    super.setPrompt(prompt);
  }

  defineCommand(keyword, command) {
    if (typeof command !== 'function') validateFunction(command.action, 'cmd.action');
    this.commands[keyword] = typeof command === 'function' ? { action: command } : command;
  }
}

module.exports = { REPLServer, writer };
