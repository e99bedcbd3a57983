const { codedError } = require('internal/errors');
const { validateFunction } = require('internal/validators');
const { isPromise } = require('util/types');

const custom = Symbol.for('nodejs.util.promisify.custom');

// Promisifying the result again gives it back.
const markPromisified = (fn) => Object.defineProperty(fn, custom, { value: fn, configurable: true });

function promisify(original) {
  validateFunction(original, 'original');
  if (original[custom]) {
    validateFunction(original[custom], 'util.promisify.custom');
    return markPromisified(original[custom]);
  }
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      const callback = (error, value) => (error ? reject(error) : resolve(value));
      if (isPromise(Reflect.apply(original, this, [...args, callback]))) {
        const message = 'Calling promisify on a function that returns a Promise is likely a mistake.';
        process.emitWarning(message, 'DeprecationWarning', 'DEP0174');
      }
    });
  }
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  return Object.defineProperties(markPromisified(promisified), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = custom;

// A callback could not tell a falsy reason from success.
function reportRejection(callback, reason) {
  if (reason) return callback(reason);
  const error = codedError(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value');
  Error.captureStackTrace(error, reportRejection);
  return callback(Object.assign(error, { reason }));
}

function callbackify(original) {
  validateFunction(original, 'original');
  function callbackified(...args) {
    validateFunction(args.at(-1), 'last argument');
    const callback = args.pop().bind(this);
    Reflect.apply(original, this, args).then(
      (value) => process.nextTick(callback, null, value),
      (reason) => process.nextTick(reportRejection, callback, reason),
    );
  }
  const properties = Object.getOwnPropertyDescriptors(original);
  if (typeof properties.length?.value === 'number') properties.length.value += 1;
  if (typeof properties.name?.value === 'string') properties.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, properties);
}

module.exports = { callbackify, promisify };
