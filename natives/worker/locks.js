// The Web Locks API, for the main thread.

const { illegalConstructor, unsupported } = require('internal/errors');
const { validateAbortSignal, validateFunction, validateOneOf } = require('internal/validators');
const { afterIO } = require('internal/timers/binding');

/** The requests that hold a lock, and those that wait for one, oldest first. */
const held = new Set();
const pending = new Set();

class Lock {
  constructor({ name, mode }) {
    Object.defineProperties(this, { name: { value: name }, mode: { value: mode } });
  }
}

function isGrantable(request) {
  const conflicts = ({ name, mode }) => name === request.name && (mode === 'exclusive' || request.mode === 'exclusive');
  return ![...held].some(conflicts) && [...pending].find(({ name }) => name === request.name) === request;
}

function grantWaiting() {
  for (const request of pending) {
    if (!isGrantable(request)) continue;
    pending.delete(request);
    held.add(request);
    afterIO('Lock', () => {
      const result = Promise.try(request.callback, new Lock(request));
      result.finally(() => held.delete(request) && grantWaiting()).then(request.resolve, request.reject);
    });
  }
}

function checkThread() {
  if (!require('worker_threads').isMainThread) throw unsupported('locks in a worker', 'use Atomics or messages');
}

class LockManager {
  constructor() {
    throw illegalConstructor();
  }

  async request(given, options, callback = undefined) {
    checkThread();
    if (callback === undefined) [options, callback] = [{}, options];
    validateFunction(callback, 'callback');
    const { mode = 'exclusive', ifAvailable, steal, signal } = options ?? {};
    const name = `${given}`;
    validateOneOf(mode, 'options.mode', ['exclusive', 'shared']);
    validateAbortSignal(signal, 'options.signal');
    if (name[0] === '-' || (steal && (ifAvailable || mode === 'shared')) || (signal && (steal || ifAvailable))) {
      throw new DOMException('This name or these options are not allowed for a lock', 'NotSupportedError');
    }
    signal?.throwIfAborted();
    const request = { name, mode, callback, ...Promise.withResolvers() };
    const others = steal ? [...pending] : [];
    for (const holder of steal ? held : []) {
      if (holder.name === name && held.delete(holder))
        holder.reject(new DOMException('The operation was aborted', 'AbortError'));
    }
    if (steal) pending.clear();
    for (const each of [request, ...others]) pending.add(each);
    if (ifAvailable && !isGrantable(request) && pending.delete(request)) return callback(null);
    signal?.addEventListener('abort', () => {
      if (pending.delete(request)) request.reject(signal.reason);
      grantWaiting();
    });
    grantWaiting();
    return request.promise;
  }

  async query() {
    checkThread();
    const describe = (requests) =>
      [...requests].map(({ name, mode }) => ({ name, mode, clientId: `node-${process.pid}-0` }));
    return { held: describe(held), pending: describe(pending) };
  }
}

exports.locks = Object.create(LockManager.prototype);
