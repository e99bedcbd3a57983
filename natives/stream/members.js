// Helpers that put the stream classes together.

/** Copies members as a class would define them: not enumerable. */
exports.defineHidden = (prototype, members) => {
  const descriptors = Object.getOwnPropertyDescriptors(members);
  for (const name of Object.keys(descriptors)) descriptors[name].enumerable = false;
  Object.defineProperties(prototype, descriptors);
};

/** Installs each option that is a function as the method of that name with an underscore. */
exports.adoptMethods = (stream, options, names) => {
  for (let i = 0; i < names.length; i++) {
    if (typeof options[names[i]] === 'function') stream[`_${names[i]}`] = options[names[i]];
  }
};

/** Listens ahead of everyone else, even on an emitter too old to have prependListener. */
exports.prependListener = (emitter, type, listener) => {
  if (typeof emitter.prependListener === 'function') emitter.prependListener(type, listener);
  else if (emitter._events?.[type]) emitter._events[type] = [listener].concat(emitter._events[type]);
  else emitter.on(type, listener);
};

exports.callOnce = (callback) => {
  let called = false;
  return function (...args) {
    if (called) return undefined;
    called = true;
    return callback.apply(this, args);
  };
};

exports.doNothing = () => {};
