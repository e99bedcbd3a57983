// vm.Module and its two kinds, which exist only under --experimental-vm-modules.

const { codedError, describe, invalidArgValue, invalidThis } = require('internal/errors');
const { validateArray, validateFunction, validateObject, validateString } = require('internal/validators');
const binding = require('./binding');
const { readContextOption } = require('./context');
const { isCacheOf, readOrigin, readRunOptions } = require('./options');

/** The state of each module. */
const records = new WeakMap();

/** How many modules without an identifier each context has had. */
const unnamedCounts = new WeakMap();

const statusError = (complaint) => codedError(Error, 'ERR_VM_MODULE_STATUS', `Module status ${complaint}`);
const linkFailure = (message) => codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message);
const linkMismatch = (message) => codedError(TypeError, 'ERR_MODULE_LINK_MISMATCH', message);

function recordOf(module, className = 'Module') {
  if (!records.has(module)) throw invalidThis(className);
  return records.get(module);
}

function dependencyRecord(module) {
  if (records.has(module)) return records.get(module);
  throw codedError(Error, 'ERR_VM_MODULE_NOT_MODULE', 'Provided module is not an instance of Module');
}

/** Returns the start of a module's record. */
function readPlace(options) {
  validateObject(options, 'options');
  const { context } = options;
  if (context !== undefined) validateObject(context, 'options.context');
  const contextHandle = readContextOption(context, 'options.context', 'vm.Context');
  let { identifier } = options;
  if (identifier === undefined) {
    const count = unnamedCounts.get(context ?? globalThis) ?? 0;
    unnamedCounts.set(context ?? globalThis, count + 1);
    identifier = `vm:module(${count})`;
  }
  validateString(identifier, 'options.identifier');
  return { context, contextHandle, identifier, requests: [] };
}

function errorOf(record) {
  const state = binding.describeModule(record.handle);
  return 'error' in state ? state : record.linkFailure;
}

function statusOf(record) {
  const { isLinked, isEvaluating, hasRun } = binding.describeModule(record.handle);
  if (errorOf(record)) return 'errored';
  if (!isLinked) return record.isLinking ? 'linking' : 'unlinked';
  if (isEvaluating) return 'evaluating';
  return hasRun ? 'evaluated' : 'linked';
}

const keyOf = ({ specifier, attributes }) => JSON.stringify([specifier, Object.entries(attributes).sort()]);

/** The engine lists a request for each declaration. Programs see each distinct one once. */
function readRequests(handle) {
  const requests = [];
  const indexes = new Map();
  const requestIndexes = binding.moduleRequests(handle).map((request) => {
    const key = keyOf(request) + request.phase;
    if (!indexes.has(key)) indexes.set(key, requests.push(request) - 1);
    return indexes.get(key);
  });
  const specifiers = requests.map(({ specifier }) => specifier);
  return { requests: Object.freeze(requests), specifiers: Object.freeze(specifiers), requestIndexes };
}

function satisfy(record, dependencies) {
  record.dependencies = dependencies;
  const handles = record.requestIndexes.map((index) => dependencies[index].handle);
  binding.satisfyRequests(record.handle, handles);
}

async function resolveRequest(record, { specifier, attributes }, linker) {
  const dependency = dependencyRecord(await linker(specifier, record.module, { attributes, assert: attributes }));
  if (dependency.context !== record.context) {
    throw codedError(Error, 'ERR_VM_MODULE_DIFFERENT_CONTEXT', 'Linked modules must use the same context');
  }
  const status = statusOf(dependency);
  if (status === 'errored') {
    const failure = linkFailure(`request for '${specifier}' resolved to an errored module`);
    throw Object.assign(failure, { cause: errorOf(dependency).error });
  }
  if (status === 'unlinked') await resolveGraph(dependency, linker);
  return dependency;
}

async function resolveGraph(record, linker) {
  record.isLinking = true;
  try {
    satisfy(record, await Promise.all(record.requests.map((request) => resolveRequest(record, request, linker))));
  } catch (error) {
    record.linkFailure = { error };
    throw error;
  }
}

function instantiate(root) {
  const graph = new Set([root]);
  for (const { identifier, requests, dependencies } of graph) {
    if (dependencies) {
      for (const dependency of dependencies) graph.add(dependency);
    } else if (requests.length > 0) {
      const place = `on module '${identifier}' that is not linked`;
      throw linkFailure(`request for '${requests[0].specifier}' can not be resolved ${place}`);
    }
  }
  binding.linkModule(root.handle);
}

class Module {
  constructor() {
    if (new.target === Module) throw new TypeError('Module is not a constructor');
    require('internal/warnings').emitExperimentalWarning('VM Modules');
  }

  get identifier() {
    return recordOf(this).identifier;
  }

  get context() {
    return recordOf(this).context;
  }

  get status() {
    return statusOf(recordOf(this));
  }

  get namespace() {
    const { handle } = recordOf(this);
    if (!binding.describeModule(handle).isLinked) throw statusError('must not be unlinked or linking');
    return binding.namespaceOf(handle);
  }

  get error() {
    if (this.status !== 'errored') throw statusError('must be errored');
    return errorOf(recordOf(this)).error;
  }

  async link(linker) {
    const record = recordOf(this);
    validateFunction(linker, 'linker');
    if (this.status === 'linked')
      throw codedError(Error, 'ERR_VM_MODULE_ALREADY_LINKED', 'Module has already been linked');
    if (this.status !== 'unlinked') throw statusError('must be unlinked');
    await resolveGraph(record, linker);
    instantiate(record);
  }

  evaluate(options) {
    try {
      const record = recordOf(this);
      const checked = readRunOptions(options);
      if (record.linkFailure || !['linked', 'evaluated', 'errored'].includes(this.status)) {
        throw statusError('must be one of linked, evaluated, or errored');
      }
      return binding.evaluateModule(record.handle, checked);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const { identifier, context } = recordOf(this);
    if (depth < 0) return `[${this.constructor.name}]`;
    const namesake = { [this.constructor.name]: class {} }[this.constructor.name];
    return inspect(Object.assign(new namesake(), { status: this.status, identifier, context }), options);
  }
}

class SourceTextModule extends Module {
  constructor(code, options = {}) {
    validateString(code, 'code');
    const record = readPlace(options);
    const { initializeImportMeta = () => {}, lineOffset, columnOffset, cachedData, importModuleDynamically } = options;
    validateFunction(initializeImportMeta, 'options.initializeImportMeta');
    const given = { lineOffset, columnOffset, cachedData, importModuleDynamically };
    const origin = readOrigin(given, record.identifier, () => this);
    if (cachedData !== undefined && !isCacheOf(code, cachedData)) {
      throw codedError(Error, 'ERR_VM_MODULE_CACHED_DATA_REJECTED', 'cachedData buffer was rejected');
    }
    super();
    record.handle = binding.compileModule(code, origin, record.contextHandle, (meta) =>
      initializeImportMeta(meta, this),
    );
    records.set(this, Object.assign(record, readRequests(record.handle), { module: this, code }));
  }

  get moduleRequests() {
    return recordOf(this, 'SourceTextModule').requests;
  }

  get dependencySpecifiers() {
    return recordOf(this, 'SourceTextModule').specifiers;
  }

  linkRequests(modules) {
    const record = recordOf(this, 'SourceTextModule');
    if (this.status !== 'unlinked') throw statusError('must be unlinked');
    validateArray(modules, 'modules');
    const dependencies = modules.map(dependencyRecord);
    if (dependencies.length !== record.requests.length) {
      throw linkMismatch('Modules array size mismatches the number of module requests');
    }
    const chosen = new Map();
    for (const [i, request] of record.requests.entries()) {
      const key = keyOf(request);
      if ((chosen.get(key) ?? dependencies[i]) !== dependencies[i]) {
        throw linkMismatch(`Module request '${request.specifier}' at index ${i} must be linked to the same module`);
      }
      chosen.set(key, dependencies[i]);
    }
    satisfy(record, dependencies);
  }

  instantiate() {
    const record = recordOf(this, 'SourceTextModule');
    if (this.status !== 'unlinked') throw statusError('must be unlinked');
    if (!record.dependencies && record.requests.length === 0) throw linkFailure('module is not linked');
    instantiate(record);
  }

  hasTopLevelAwait() {
    return binding.describeModule(recordOf(this, 'SourceTextModule').handle).awaits;
  }

  hasAsyncGraph() {
    const { handle } = recordOf(this, 'SourceTextModule');
    if (!binding.describeModule(handle).isLinked) throw statusError('must be instantiated');
    return binding.hasAsyncGraph(handle);
  }

  createCachedData() {
    if (['evaluating', 'evaluated', 'errored'].includes(this.status)) {
      const message = 'Cached data cannot be created for a module which has been evaluated';
      throw codedError(Error, 'ERR_VM_MODULE_CANNOT_CREATE_CACHED_DATA', message);
    }
    return binding.fingerprint(recordOf(this).code);
  }
}

class SyntheticModule extends Module {
  constructor(exportNames, evaluateCallback, options = {}) {
    if (!Array.isArray(exportNames) || exportNames.some((name) => typeof name !== 'string')) {
      const message = `The "exportNames" argument must be an Array of unique strings. Received ${describe(exportNames)}`;
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
    }
    const names = new Set();
    for (const name of exportNames) {
      if (names.has(name)) throw invalidArgValue(`exportNames.${name}`, name, 'is duplicated');
      names.add(name);
    }
    validateFunction(evaluateCallback, 'evaluateCallback');
    const record = readPlace(options);
    super();
    record.handle = binding.synthesizeModule(exportNames, () => evaluateCallback.call(this), record.contextHandle);
    records.set(this, Object.assign(record, { module: this, names }));
    instantiate(record);
  }

  /** A synthetic module has no requests, so it is linked from the start. */
  link() {}

  setExport(name, value) {
    const { handle, names } = recordOf(this, 'SyntheticModule');
    validateString(name, 'name');
    if (!names.has(name)) throw new ReferenceError(`Export '${name}' is not defined in module`);
    binding.setExport(handle, name, value);
  }
}

/** Returns what import() gives for the module that an importModuleDynamically callback returned. */
function importedNamespace(module) {
  const failure = errorOf(dependencyRecord(module));
  if (failure) throw failure.error;
  return module.namespace;
}

module.exports = { classes: { Module, SourceTextModule, SyntheticModule }, importedNamespace };
