const { defineInterface } = require('internal/events/interface');

/** Gives a class the iteration methods of a web interface, over what pairsOf(instance) lists. */
exports.defineIterable = (Class, pairsOf) => {
  const methods = {
    entries() {
      return pairsOf(this).values();
    },
    keys() {
      return this.entries().map(([name]) => name);
    },
    values() {
      return this.entries().map(([, value]) => value);
    },
    forEach(callback, thisArg = undefined) {
      for (const [name, value] of pairsOf(this)) callback.call(thisArg, value, name, this);
    },
  };
  Object.assign(Class.prototype, methods);
  Object.defineProperty(Class.prototype, Symbol.iterator, {
    value: methods.entries,
    writable: true,
    configurable: true,
  });
  defineInterface(Class);
};
