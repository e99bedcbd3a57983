const { builtinNames } = require('./context');
const { REPL_MODE_SLOPPY, REPL_MODE_STRICT, Recoverable, syntaxErrorOf } = require('./evaluate');
const { REPLServer, writer } = require('./server');

module.exports = {
  start: (...args) => new REPLServer(...args),
  writer,
  REPLServer,
  REPL_MODE_SLOPPY,
  REPL_MODE_STRICT,
  Recoverable,
  isValidSyntax: (input) => !syntaxErrorOf(input) || !syntaxErrorOf(`_=${input}`),
};

for (const name of ['builtinModules', '_builtinLibs']) {
  Object.defineProperty(module.exports, name, { value: [...builtinNames], configurable: true, writable: true });
}
