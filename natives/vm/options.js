const { codedError, invalidArgType } = require('internal/errors');
const { validateBoolean, validateFunction, validateInt32, validateInteger, validateObject, validateString } =
  require('internal/validators');
const binding = require('./binding');

const constants = Object.freeze({
  __proto__: null,
  USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol('vm_dynamic_import_main_context_default'),
  DONT_CONTEXTIFY: Symbol('vm_context_no_contextify'),
});

/** USE_MAIN_CONTEXT_DEFAULT_LOADER without the warning, for built-ins. */
const kQuietMainLoader = Symbol('main loader');

/** Returns what the binding calls for import(). `referrer` gives the script, function or module. */
function readImporter(callback, referrer) {
  if (callback === undefined || callback === kQuietMainLoader) return callback;
  if (callback === constants.USE_MAIN_CONTEXT_DEFAULT_LOADER) {
    require('internal/warnings').emitExperimentalWarning('vm.USE_MAIN_CONTEXT_DEFAULT_LOADER');
    return callback;
  }
  validateFunction(callback, 'options.importModuleDynamically');
  return async ({ specifier, attributes, phase }) => {
    if (!binding.hasModules) {
      const message = 'A dynamic import callback was invoked without --experimental-vm-modules';
      throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG', message);
    }
    const imported = await callback(specifier, referrer(), attributes, phase);
    return binding.isNamespace(imported) ? imported : require('./module').importedNamespace(imported);
  };
}

/** Checks the options that all ways to compile share, and returns the binding's `origin`. */
function readOrigin(options, defaultFilename, referrer) {
  const { filename = defaultFilename, lineOffset = 0, columnOffset = 0 } = options;
  const { cachedData, produceCachedData = false } = options;
  validateString(filename, 'options.filename');
  validateInt32(lineOffset, 'options.lineOffset');
  validateInt32(columnOffset, 'options.columnOffset');
  if (cachedData !== undefined && !ArrayBuffer.isView(cachedData)) {
    throw invalidArgType('options.cachedData', ['Buffer', 'TypedArray', 'DataView'], cachedData);
  }
  validateBoolean(produceCachedData, 'options.produceCachedData');
  const importer = readImporter(options.importModuleDynamically, referrer);
  return { filename, lineOffset, columnOffset, cachedData, produceCachedData, importer };
}

function isCacheOf(code, { buffer, byteOffset, byteLength }) {
  return binding.fingerprint(code).equals(new Uint8Array(buffer, byteOffset, byteLength));
}

/** Tells a compiled script or function what became of the cache options. */
function reportCache(target, code, { cachedData, produceCachedData }) {
  if (cachedData !== undefined) {
    target.cachedDataRejected = !isCacheOf(code, cachedData);
  } else if (produceCachedData) {
    target.cachedData = binding.fingerprint(code);
    target.cachedDataProduced = true;
  }
}

function readRunOptions(options = {}) {
  validateObject(options, 'options');
  const { timeout, displayErrors = true, breakOnSigint = false } = options;
  if (timeout !== undefined) validateInteger(timeout, 'options.timeout', 1, 2 ** 32 - 1);
  validateBoolean(displayErrors, 'options.displayErrors');
  validateBoolean(breakOnSigint, 'options.breakOnSigint');
  return { timeout, displayErrors, breakOnSigint };
}

module.exports = { constants, isCacheOf, kQuietMainLoader, readImporter, readOrigin, readRunOptions, reportCache };
