// createHook. The loader tells `listener` of callbacks and promises only while a hook is enabled.

const { codedError } = require('internal/errors');
const { afterIO } = require('internal/timers/binding');
const { executionAsyncId, newAsyncId, setIds, setListener } = require('./binding');

const EVENTS = ['init', 'before', 'after', 'destroy', 'promiseResolve'];
/** The kinds that the loader queues anew for each callback, and whose resources are announced otherwise. */
const UNANNOUNCED = ['Promise', 'Timeout', 'Immediate', 'Destroy'];
const JOBS = ['Microtask', 'TickObject'];

let hooks = [];
/** An entry is { id, triggerId, resource, isOnce }. These are of the resources that have not ended. */
const entries = new Map();
const promiseEntries = new WeakMap();
const collected = new FinalizationRegistry(end);
const ended = new Set();
/** The entry whose callback is running. */
let current = null;
/** The promise that the next one derives from, and the one that the next reaction settles. */
let parent = null;
let derived = null;

function emit(event, ...args) {
  try {
    for (const hook of hooks) hook[event]?.(...args);
  } catch (error) {
    process._rawDebug(typeof error?.stack === 'string' ? error.stack : new Error(String(error)).stack);
    process.exit(1);
  }
}

function announce(id, type, resource, triggerId = executionAsyncId()) {
  const entry = { id, triggerId, resource };
  if (type === 'PROMISE') promiseEntries.set(resource, entry);
  else entries.set(id, entry);
  emit('init', id, type, triggerId, resource);
  return entry;
}

function begin(entry) {
  if (!entry) return;
  current = entry;
  setIds(entry.id, entry.triggerId);
  emit('before', entry.id);
}

function end(id) {
  if (ended.add(id).size > 1) return;
  afterIO('Destroy', () => {
    for (const each of ended) {
      entries.delete(each);
      emit('destroy', each);
    }
    ended.clear();
  });
}

function announcePromise(promise) {
  const triggerId = promiseEntries.get(parent)?.id;
  parent = null;
  const entry = announce(newAsyncId(), 'PROMISE', promise, triggerId);
  if (hooks.some((hook) => hook.destroy)) collected.register(promise, entry.id);
  return entry;
}

const listener = {
  queue(id, kind) {
    if (JOBS.includes(kind)) announce(id, kind, {}).isOnce = true;
    else if (!UNANNOUNCED.includes(kind)) announce(id, kind.toUpperCase().replace('SOCKET', ''), {});
  },
  timer: announce,
  enter: (id) => begin(entries.get(id)),
  leave(id) {
    if (current) emit('after', current.id);
    current = null;
    if (entries.get(id)?.isOnce) end(id);
  },
  end: (id) => entries.has(id) && end(id),

  parent(_, promise) {
    parent = promise;
  },
  derived(_, promise) {
    derived = promise;
  },
  made: (_, promise) => announcePromise(promise),
  react() {
    const entry = derived ? promiseEntries.get(derived) : announcePromise({});
    derived = null;
    return entry;
  },
  resume: (_, entry) => begin(entry),
  settled(_, promise) {
    if (promiseEntries.has(promise)) emit('promiseResolve', promiseEntries.get(promise).id);
  },
};

class AsyncHook {
  #callbacks = {};

  constructor(callbacks) {
    for (const event of EVENTS) {
      const callback = callbacks[event];
      if (callback !== undefined && typeof callback !== 'function') {
        throw codedError(TypeError, 'ERR_ASYNC_CALLBACK', `hook.${event} must be a function`);
      }
      this.#callbacks[event] = callback?.bind(this);
    }
  }

  enable() {
    if (!hooks.includes(this.#callbacks)) hooks = [...hooks, this.#callbacks];
    setListener(listener);
    return this;
  }

  disable() {
    hooks = hooks.filter((hook) => hook !== this.#callbacks);
    if (hooks.length > 0) return this;
    setListener(null);
    entries.clear();
    return this;
  }
}

/** Runs a callback of an AsyncResource, whose ids have been set. */
function runAsResource(resource, run) {
  const outer = current;
  const id = executionAsyncId();
  current = { id, resource };
  emit('before', id);
  try {
    return run();
  } finally {
    emit('after', id);
    current = outer;
  }
}

/** Stands for the resource of code that no hook saw being queued. */
let unseen = {};

function executionAsyncResource() {
  const id = executionAsyncId();
  if (current?.id === id) return current.resource;
  if (unseen.id !== id) unseen = { id, resource: {} };
  return unseen.resource;
}

module.exports = {
  AsyncHook,
  executionAsyncResource,
  runAsResource,
  announceResource(id, type, triggerId, resource, endsWhenCollected) {
    if (hooks.length === 0) return;
    if (type === '') throw codedError(TypeError, 'ERR_ASYNC_TYPE', `Invalid name for async "type": ${type}`);
    if (endsWhenCollected) collected.register(resource, id, resource);
    emit('init', id, type, triggerId, resource);
  },
  endResource(id, resource) {
    collected.unregister(resource);
    if (hooks.length > 0) end(id);
  },
};
