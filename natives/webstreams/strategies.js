const { codedError } = require('internal/errors');
const { validateObject } = require('internal/validators');
const { defineFace } = require('./shared');

function highWaterMarkOf(init) {
  validateObject(init, 'init');
  if (init.highWaterMark === undefined)
    throw codedError(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
  return +init.highWaterMark;
}

/** Each call makes private names of its own, so one class's getters refuse the other's instances. */
function strategyClass(name, { size }) {
  const { [name]: Strategy } = {
    [name]: class {
      #highWaterMark;
      #size = size;

      constructor(init) {
        this.#highWaterMark = highWaterMarkOf(init);
      }

      get highWaterMark() {
        return this.#highWaterMark;
      }

      get size() {
        return this.#size;
      }
    },
  };
  defineFace(Strategy, ({ highWaterMark }) => ({ highWaterMark }));
  return Strategy;
}

module.exports = {
  ByteLengthQueuingStrategy: strategyClass('ByteLengthQueuingStrategy', { size: (chunk) => chunk.byteLength }),
  CountQueuingStrategy: strategyClass('CountQueuingStrategy', { size: () => 1 }),
};
