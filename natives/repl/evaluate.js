// The REPL's own way to evaluate an input.

const { codedError } = require('internal/errors');
const { lexicalNames, rewriteAwait } = require('internal/repl/binding');
const { kQuietMainLoader } = require('internal/vm/options');
const { Script } = require('vm');

const REPL_MODE_SLOPPY = Symbol('repl-sloppy');
const REPL_MODE_STRICT = Symbol('repl-strict');

// The names that a server's inputs have declared with let, const or class.
const kLexicalNames = Symbol('kLexicalNames');

const ENDS_EARLY = /^(Unexpected end of input|Unterminated template|Missing \} in template expression)/;
// What could complete an input whose error does not say that it ended too soon.
const ENDINGS = ['*/', ')'.repeat(40), 'finally {}', '= 0'];

let inputCount = 0;

/** Says that an input is not wrong, but unfinished. */
class Recoverable extends SyntaxError {
  constructor(error) {
    super();
    this.err = error;
  }
}

function syntaxErrorOf(source) {
  try {
    new Script(source);
    return undefined;
  } catch (error) {
    return error;
  }
}

function isUnfinished(input) {
  // Only its place at the top level is wrong with an await, and no other operator parses differently.
  const source = input.replace(/\bfor\s+await\b/g, 'for').replace(/\bawait\b/g, 'void');
  const error = syntaxErrorOf(source);
  if (!error) return false;
  if (ENDS_EARLY.test(error.message) || /\\\r?\n$/.test(source)) return true;
  return ENDINGS.some((ending) => syntaxErrorOf(source + ending)?.message !== error.message);
}

const looksLikeObject = (input) => /^\s*\{/.test(input) && !/;\s*$/.test(input);

/** Returns the script to run, and whether it evaluates to an async function. */
function compile(server, source) {
  const rewritten = rewriteAwait(source);
  const strict = server.replMode === REPL_MODE_STRICT && source.trim() !== '';
  const code = `${strict ? "'use strict'; void 0; " : ''}${rewritten ?? source}`;
  const script = new Script(code, { filename: `REPL${inputCount}`, importModuleDynamically: kQuietMainLoader });
  return { script, code, awaits: rewritten !== undefined };
}

function compileInput(server, input) {
  const asObject = looksLikeObject(input) && `(${input.trim()})\n`;
  if (asObject && (rewriteAwait(asObject) || !syntaxErrorOf(asObject))) return compile(server, asObject);
  try {
    return compile(server, input);
  } catch (error) {
    throw isUnfinished(input) || (asObject && isUnfinished(`(${input}`)) ? new Recoverable(error) : error;
  }
}

/** Lets Ctrl+C reach the process as a signal while `body` runs. */
function interruptibly(server, body) {
  if (!server.breakEvalOnSigint) return body();
  const wasRaw = server._setRawMode(false);
  try {
    return body();
  } finally {
    server._setRawMode(wasRaw);
  }
}

/** Waits for an input that awaits. Meanwhile keys are held back, all but Ctrl+C, which gives up the wait. */
async function settle(server, completion, result, callback) {
  const { promise: interruption, reject } = Promise.withResolvers();
  const interrupt = () =>
    reject(codedError(Error, 'ERR_SCRIPT_EXECUTION_INTERRUPTED', 'Script execution was interrupted by `SIGINT`'));
  const releaseKeys = server.breakEvalOnSigint && server.terminal ? server._holdKeys(interrupt) : undefined;
  const onError = (error) => server._domain.emit('error', error);
  await Promise.race([completion, interruption]).then(() => callback(null, result.value), onError);
  releaseKeys?.();
}

function evaluate(server, input, context, callback) {
  if (input.trim() === '') return callback(null);
  inputCount++;
  let compiled;
  try {
    compiled = compileInput(server, input);
  } catch (error) {
    return callback(error);
  }

  const { script, code, awaits } = compiled;
  const options = { displayErrors: false, breakOnSigint: server.breakEvalOnSigint };
  const result = { value: undefined };
  let value;
  try {
    interruptibly(server, () => {
      value = server.useGlobal ? script.runInThisContext(options) : script.runInContext(context, options);
      if (awaits) value = value.call(context, result);
    });
  } catch (error) {
    // Not through the callback, which would take a thrown null or 0 for success.
    return (process.domain ?? server._domain).emit('error', error);
  }
  server[kLexicalNames].push(...lexicalNames(code));
  if (awaits) settle(server, value, result, callback);
  else callback(null, value);
}

module.exports = { REPL_MODE_SLOPPY, REPL_MODE_STRICT, Recoverable, evaluate, kLexicalNames, syntaxErrorOf };
