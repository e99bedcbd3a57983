const { codedError, describe, invalidArgType } = require('internal/errors');
const { validateBoolean, validateObject, validateOneOf, validateString } = require('internal/validators');
const binding = require('./binding');
const { constants, readImporter } = require('./options');

/** The binding's handle of each contextified object. */
const handles = new WeakMap();

function isContext(object) {
  if (typeof object !== 'object' || object === null) throw invalidArgType('object', 'Object', object);
  return handles.has(object);
}

function handleOf(contextifiedObject) {
  if (isContext(contextifiedObject)) return handles.get(contextifiedObject);
  const message = `The "contextifiedObject" argument must be an vm.Context. Received ${describe(contextifiedObject)}`;
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** Returns the handle of an option that may name a context. */
function readContextOption(context, name, className) {
  if (context !== undefined && !handles.has(context)) throw invalidArgType(name, className, context);
  return handles.get(context);
}

/** createContext and runInNewContext call the same options by different names. */
function checkContextOptions(options, nameKey, originKey, generationKey) {
  validateObject(options, 'options');
  for (const key of [nameKey, originKey]) {
    if (options[key] !== undefined) validateString(options[key], `options.${key}`);
  }
  const { [generationKey]: codeGeneration = {} } = options;
  validateObject(codeGeneration, `options.${generationKey}`);
  const { strings = true, wasm = true } = codeGeneration;
  validateBoolean(strings, `options.${generationKey}.strings`);
  validateBoolean(wasm, `options.${generationKey}.wasm`);
  return { strings };
}

function createContext(contextObject = {}, options = {}) {
  const isBare = contextObject === constants.DONT_CONTEXTIFY;
  if (!isBare && isContext(contextObject)) return contextObject;
  const { strings } = checkContextOptions(options, 'name', 'origin', 'codeGeneration');
  const { microtaskMode, importModuleDynamically } = options;
  validateOneOf(microtaskMode, 'options.microtaskMode', ['afterEvaluate', undefined]);
  readImporter(importModuleDynamically);
  const handle = binding.createContext(contextObject, strings, microtaskMode === 'afterEvaluate');
  const contextified = isBare ? binding.globalOf(handle) : contextObject;
  handles.set(contextified, handle);
  return contextified;
}

/** Makes the context of runInNewContext. */
function createContextForRun(contextObject, options = {}) {
  const codeGeneration = checkContextOptions(options, 'contextName', 'contextOrigin', 'contextCodeGeneration');
  const { microtaskMode } = options;
  if (microtaskMode !== undefined) validateString(microtaskMode, 'options.microtaskMode');
  return createContext(contextObject, { codeGeneration, microtaskMode });
}

module.exports = { createContext, createContextForRun, handleOf, isContext, readContextOption };
