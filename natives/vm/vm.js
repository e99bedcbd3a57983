const { validateArray, validateObject, validateOneOf, validateString } = require('internal/validators');
const binding = require('./binding');
const { createContext, createContextForRun, handleOf, isContext, readContextOption } = require('./context');
const { constants, readOrigin, readRunOptions, reportCache } = require('./options');

/** The option by which a syntax error comes from the context that the script was meant for. */
const kParsingContext = Symbol('parsing context');

/** Returns the value of the last `//# name=value` in a source. */
function magicComment(code, name) {
  const at = code.lastIndexOf(` ${name}=`);
  if (at < 0) return undefined;
  return /\/\/[#@] \w+=[ \t]*([^\s'"]+)[ \t]*$/my.exec(code.slice(Math.max(at - 3, 0)))?.[1];
}

const spreadOptions = (options) => (typeof options === 'string' ? { filename: options } : { ...options });

class Script {
  #code;
  #handle;

  constructor(code, options = {}) {
    this.#code = `${code}`;
    if (typeof options === 'string') options = { filename: options };
    validateObject(options, 'options');
    const origin = readOrigin(options, 'evalmachine.<anonymous>', () => this);
    this.#handle = binding.compileScript(this.#code, origin, options[kParsingContext]);
    reportCache(this, this.#code, origin);
    this.sourceURL = magicComment(this.#code, 'sourceURL');
    this.sourceMapURL = magicComment(this.#code, 'sourceMappingURL');
  }

  /** Returns the arguments of binding.runScript, which is called one frame up as stacks show it. */
  static #prepare(script, context, options) {
    const checked = readRunOptions(options);
    if (Object(script) !== script || !(#handle in script)) throw new TypeError('Illegal invocation');
    return [script.#handle, context, checked];
  }

  runInThisContext(options) {
    return binding.runScript(...Script.#prepare(this, undefined, options));
  }

  runInContext(contextifiedObject, options) {
    return binding.runScript(...Script.#prepare(this, handleOf(contextifiedObject), options));
  }

  runInNewContext(contextObject, options) {
    return this.runInContext(createContextForRun(contextObject, options), options);
  }

  createCachedData() {
    return binding.fingerprint(this.#code);
  }
}

function createScript(code, options) {
  return new Script(code, options);
}

function runInContext(code, contextifiedObject, options) {
  options = { ...spreadOptions(options), [kParsingContext]: handleOf(contextifiedObject) };
  return createScript(code, options).runInContext(contextifiedObject, options);
}

function runInNewContext(code, contextObject, options) {
  options = spreadOptions(options);
  const context = createContextForRun(contextObject, options);
  return createScript(code, { ...options, [kParsingContext]: handleOf(context) }).runInNewContext(context, options);
}

function runInThisContext(code, options) {
  if (typeof options === 'string') options = { filename: options };
  return createScript(code, options).runInThisContext(options);
}

function compileFunction(code, params, options = {}) {
  validateString(code, 'code');
  if (params !== undefined) {
    validateArray(params, 'params');
    for (const [i, param] of params.entries()) validateString(param, `params[${i}]`);
  }
  validateObject(options, 'options');
  const origin = readOrigin(options, '', () => compiled);
  const { parsingContext, contextExtensions = [] } = options;
  const context = readContextOption(parsingContext, 'options.parsingContext', 'Context');
  validateArray(contextExtensions, 'options.contextExtensions');
  for (const [i, extension] of contextExtensions.entries()) {
    validateObject(extension, `options.contextExtensions[${i}]`);
  }
  const compiled = binding.compileFunction(code, origin, context, params, contextExtensions);
  reportCache(compiled, code, origin);
  return compiled;
}

function measureMemory(options = {}) {
  require('internal/warnings').emitExperimentalWarning('vm.measureMemory');
  validateObject(options, 'options');
  const { mode = 'summary', execution = 'default' } = options;
  validateOneOf(mode, 'options.mode', ['summary', 'detailed']);
  validateOneOf(execution, 'options.execution', ['default', 'eager']);
  const { bytes, contexts } = binding.measure();
  const atLeast = (known) => ({ jsMemoryEstimate: known, jsMemoryRange: [known, bytes] });
  const result = { total: atLeast(bytes) };
  if (mode === 'detailed') {
    // All contexts share one heap, so none of it can be attributed to any one of several.
    result.current = atLeast(contexts === 0 ? bytes : 0);
    result.other = Array.from({ length: contexts }, () => atLeast(0));
  }
  return Promise.resolve(result);
}

module.exports = {
  Script,
  createContext,
  createScript,
  runInContext,
  runInNewContext,
  runInThisContext,
  isContext,
  compileFunction,
  measureMemory,
  constants,
};

if (binding.hasModules) Object.assign(module.exports, require('./module').classes);
