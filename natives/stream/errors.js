const { codedError, invalidArgType } = require('internal/errors');

module.exports = {
  destroyedError: (method) =>
    codedError(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  invalidChunk: (chunk) => invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk),
  multipleCallback: () => codedError(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'),
  notImplemented: (method) =>
    codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${method} method is not implemented`),
  nullValues: () => codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  prematureClose: () => codedError(Error, 'ERR_STREAM_PREMATURE_CLOSE', 'Premature close'),

  unknownEncoding(encoding) {
    const shown = require('internal/util/inspect').format('%s', encoding);
    return codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${shown}`);
  },

  invalidReturnValue(expected, name, value) {
    const { describe } = require('internal/errors');
    const message = `Expected ${expected} to be returned from the "${name}" function but got ${describe(value)}.`;
    return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  },

  /** Joins an error with the one that came before it. Either may be missing. */
  combineErrors(latest, earlier) {
    if (!latest || !earlier || latest === earlier) return latest || earlier;
    if (Array.isArray(earlier.errors)) {
      earlier.errors.push(latest);
      return earlier;
    }
    return Object.assign(new AggregateError([earlier, latest], earlier.message), { code: earlier.code });
  },
};
