const { codedError } = require('internal/errors');
const { inspect } = require('internal/util/inspect');

const CANCELLING = ['cancelledByParent', 'testAborted', 'testTimeoutFailure'];

/** Inspects a value even if its own way of being inspected throws. */
function inspectSafely(value, options) {
  try {
    return inspect(value, options);
  } catch {
    return inspect(value, { ...options, customInspect: false });
  }
}

/** Wraps whatever made a test fail. `failureType` says how it came about. */
function testFailure(cause, failureType) {
  const message = cause?.message ?? cause;
  const error = codedError(Error, 'ERR_TEST_FAILURE', typeof message === 'string' ? message : inspectSafely(message));
  // A failure that is only a message has no place of its own.
  if (typeof cause === 'string' && !/^(multiple|parentAlready)/.test(failureType)) error.stack = `Error: ${cause}`;
  return Object.assign(error, { failureType, cause });
}

const isTestFailure = (value) => value?.code === 'ERR_TEST_FAILURE' && 'failureType' in value;

module.exports = {
  asFailure: (error, failureType) => (isTestFailure(error) ? error : testFailure(error, failureType)),
  causeOf: (error) => (isTestFailure(error) ? error.cause : error),
  inspectSafely,
  isCancellation: (error) => CANCELLING.includes(error?.failureType),
  isTestFailure,
  testFailure,
};
