// The prototype of a module's exports while a cycle can see them unfinished.

function warnOf(key) {
  if (key === '__esModule') return; // transpiled code asks every module for it
  process.emitWarning(`Accessing non-existent property '${String(key)}' of module exports inside circular dependency`);
}

module.exports = new Proxy(
  {},
  {
    get: (target, key) => (key in target ? target[key] : warnOf(key)),
    getOwnPropertyDescriptor: (_, key) => warnOf(key),
  },
);
