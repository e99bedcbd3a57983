const { codedError } = require('internal/errors');
const { validateObject } = require('internal/validators');
const { defineFace } = require('./shared');

function highWaterMarkOf(init) {
  validateObject(init, 'init');
  if (init.highWaterMark === undefined)
    throw codedError(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
  return +init.highWaterMark;
}

// Both functions have to be named size.
const { size: byteLength } = { size: (chunk) => chunk.byteLength };
const { size: one } = { size: () => 1 };

class ByteLengthQueuingStrategy {
  #highWaterMark;
  #size = byteLength;

  constructor(init) {
    this.#highWaterMark = highWaterMarkOf(init);
  }

  get highWaterMark() {
    return this.#highWaterMark;
  }

  get size() {
    return this.#size;
  }
}

class CountQueuingStrategy {
  #highWaterMark;
  #size = one;

  constructor(init) {
    this.#highWaterMark = highWaterMarkOf(init);
  }

  get highWaterMark() {
    return this.#highWaterMark;
  }

  get size() {
    return this.#size;
  }
}

module.exports = { ByteLengthQueuingStrategy, CountQueuingStrategy };

for (const Class of Object.values(module.exports)) defineFace(Class, ({ highWaterMark }) => ({ highWaterMark }));
