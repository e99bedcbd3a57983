exports.AbortError = class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';

  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
  }
};
