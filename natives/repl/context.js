// The global object that a REPL's inputs see.

const Module = require('module');
const { resolve } = require('path');

const builtinNames = Module.builtinModules.filter((name) => !name.startsWith('_') && !name.startsWith('node:'));

const defineHidden = (object, name, value) =>
  Object.defineProperty(object, name, { value, configurable: true, writable: true });

function createSeparateContext(output) {
  const vm = require('vm');
  const context = vm.createContext();
  const languageGlobals = vm.runInContext('Object.getOwnPropertyNames(globalThis)', context);
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!languageGlobals.includes(name)) defineOnUse(context, name, () => globalThis[name]);
  }
  context.global = context;
  return defineHidden(context, 'console', new (require('console').Console)(output));
}

/** Defines a global that is made when it is first read, unless it has been assigned to. */
function defineOnUse(context, name, create) {
  const set = (value) =>
    Object.defineProperty(context, name, { value, configurable: true, writable: true, enumerable: true });
  Object.defineProperty(context, name, { configurable: true, get: create, set });
}

function createModule() {
  const module = new Module('<repl>');
  module.paths = [...Module._nodeModulePaths(resolve('repl')), ...Module.globalPaths];
  const moduleRequire = (id) => module.require(id);
  const resolveId = (id, options) => Module._resolveFilename(id, module, false, options);
  const { cache, extensions, main } = Module.createRequire(resolve('repl'));
  resolveId.paths = (id) => Module._resolveLookupPaths(id, module);
  Object.defineProperty(moduleRequire, 'name', { value: 'require' });
  return { module, moduleRequire: Object.assign(moduleRequire, { resolve: resolveId, main, extensions, cache }) };
}

function createContext({ useGlobal, output }) {
  const context = useGlobal ? globalThis : createSeparateContext(output);
  const { module, moduleRequire } = createModule();
  defineHidden(context, 'module', module);
  defineHidden(context, 'require', moduleRequire);
  for (const name of builtinNames) {
    if (!Object.hasOwn(context, name) && !name.includes('/')) defineOnUse(context, name, () => require(name));
  }
  return context;
}

/** Defines `_` or `_error`, which shows a field of the server until the user assigns to it. */
function defineLastValue(server, name, field, flag) {
  server[flag] = false;
  Object.defineProperty(server.context, name, {
    configurable: true,
    get: () => server[field],
    set(value) {
      server[field] = value;
      if (!server[flag]) server.output.write(`Expression assignment to ${name} now disabled.\n`);
      server[flag] = true;
    },
  });
}

module.exports = { builtinNames, createContext, defineLastValue };
