const { invalidArgType } = require('internal/errors');
const { validateAbortSignal } = require('internal/validators');

async function aborted(signal, resource) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  if (Object(resource) !== resource) throw invalidArgType('resource', 'Object', resource);
  if (signal.aborted) return undefined;
  return new Promise((resolve) => require('internal/events/statics').onAbort(signal, resolve));
}

module.exports = { aborted };
