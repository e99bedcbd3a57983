const { codedError, describe, invalidArgType } = require('internal/errors');
const { settle } = require('internal/assert/native');

const isPromise = (value) =>
  typeof value === 'object' && typeof value?.then === 'function' && typeof value.catch === 'function';

async function outcomeOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (!isPromise(promise)) {
    if (promise === source) throw invalidArgType('promiseFn', ['Function', 'Promise'], source);
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describe(promise)}.`;
    throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  try {
    await promise;
    return { rejected: false };
  } catch (reason) {
    return { rejected: true, reason };
  }
}

async function rejects(source, ...expectations) {
  const { rejected, reason } = await outcomeOf(source);
  settle(rejects, rejected, reason, [source, ...expectations]);
}

async function doesNotReject(source, ...expectations) {
  const { rejected, reason } = await outcomeOf(source);
  settle(doesNotReject, rejected, reason, [source, ...expectations]);
}

module.exports = { rejects, doesNotReject };
