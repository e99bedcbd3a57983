// process.allowedNodeEnvironmentFlags: a set that cannot change, and that knows a flag's other spellings.

exports.create = (flags) => {
  const bareNames = new Set(flags.map((flag) => flag.replace(/^--?/, '')));

  class NodeEnvironmentFlagsSet extends Set {
    add() {
      return this;
    }

    delete() {
      return false;
    }

    clear() {}

    // Set.prototype.add.call can still change the set itself, so these read the list.
    get size() {
      return flags.length;
    }

    forEach(callback, thisArg = undefined) {
      for (const flag of flags) callback.call(thisArg, flag, flag, this);
    }

    entries() {
      return new Set(flags).entries();
    }

    keys() {
      return flags.values();
    }

    values() {
      return flags.values();
    }

    [Symbol.iterator]() {
      return flags.values();
    }

    has(flag) {
      if (typeof flag !== 'string') return false;
      const name = flag.replaceAll('_', '-');
      return name.startsWith('-') ? flags.includes(name.replace(/=.*/, '')) : bareNames.has(name);
    }
  }

  return Object.freeze(Object.setPrototypeOf(new Set(flags), NodeEnvironmentFlagsSet.prototype));
};
