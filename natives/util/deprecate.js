const { validateString } = require('internal/validators');

// Each code warns once, and so does each function that has no code.
const warned = new Set();

function deprecate(fn, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  function deprecated(...args) {
    if (!process.noDeprecation && !warned.has(code ?? deprecated)) {
      warned.add(code ?? deprecated);
      process.emitWarning(message, 'DeprecationWarning', code, deprecated);
    }
    return new.target ? Reflect.construct(fn, args, new.target) : Reflect.apply(fn, this, args);
  }
  if (modifyPrototype) {
    Object.setPrototypeOf(deprecated, fn);
    Object.defineProperty(deprecated, 'length', { value: fn.length });
    if (fn.prototype) deprecated.prototype = fn.prototype;
  }
  return deprecated;
}

function _extend(target, source) {
  if (typeof source !== 'object' || source === null) return target;
  for (const key of Object.keys(source).reverse()) target[key] = source[key];
  return target;
}

module.exports = {
  deprecate,
  _extend: deprecate(_extend, 'The `util._extend` API is deprecated. Please use Object.assign() instead.', 'DEP0060'),
  isArray: deprecate(
    Array.isArray,
    'The `util.isArray` API is deprecated. Please use `Array.isArray()` instead.',
    'DEP0044',
  ),
};
