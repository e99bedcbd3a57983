// createHook. The loader tells `listener` of callbacks and promises only while a hook is enabled.

const { codedError } = require('internal/errors');
const { afterIO } = require('internal/timers/binding');
const { executionAsyncId, newAsyncId, setIds, setListener } = require('./binding');

const EVENTS = ['init', 'before', 'after', 'destroy', 'promiseResolve'];
/** The kinds that the loader queues anew for each callback, and whose resources are announced otherwise. */
const UNANNOUNCED = ['Promise', 'Timeout', 'Immediate', 'Destroy'];
const JOBS = ['Microtask', 'TickObject'];

let hooks = [];
/** Those of v8.promiseHooks, which get the promises themselves. */
let promiseHooks = [];
/** An entry is { id, triggerId, resource, isPromise, isOnce }. These are of the resources that have not ended. */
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

function emitPromise(event, ...promises) {
  for (const hook of promiseHooks) {
    try {
      hook[event]?.(...promises);
    } catch (error) {
      if (process._fatalException(error, false)) continue;
      process._rawDebug(error);
      process.exit(1);
    }
  }
}

function updateListener() {
  setListener(hooks.length + promiseHooks.length > 0 ? listener : null);
  if (hooks.length === 0) entries.clear();
}

function addPromiseHook(hook) {
  promiseHooks = [...promiseHooks, hook];
  updateListener();
  return () => {
    promiseHooks = promiseHooks.filter((each) => each !== hook);
    updateListener();
  };
}

function announce(id, type, resource, triggerId = executionAsyncId()) {
  const entry = { id, triggerId, resource, isPromise: type === 'PROMISE' };
  if (entry.isPromise) promiseEntries.set(resource, entry);
  else entries.set(id, entry);
  emit('init', id, type, triggerId, resource);
  return entry;
}

function begin(entry) {
  if (!entry) return;
  current = entry;
  setIds(entry.id, entry.triggerId);
  emit('before', entry.id);
  if (entry.isPromise) emitPromise('before', entry.resource);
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
  const from = parent ?? undefined;
  const triggerId = promiseEntries.get(from)?.id;
  parent = null;
  const entry = announce(newAsyncId(), 'PROMISE', promise, triggerId);
  if (hooks.some((hook) => hook.destroy)) collected.register(promise, entry.id);
  emitPromise('init', promise, from);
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
    if (current?.isPromise) emitPromise('after', current.resource);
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
    const entry = promiseEntries.get(derived ?? new Promise(() => {})); // V8 makes one for an await too
    derived = null;
    return entry;
  },
  resume: (_, entry) => begin(entry),
  settled(_, promise) {
    if (promiseEntries.has(promise)) emit('promiseResolve', promiseEntries.get(promise).id);
    emitPromise('settled', promise);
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
    updateListener();
    return this;
  }

  disable() {
    hooks = hooks.filter((hook) => hook !== this.#callbacks);
    updateListener();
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
  addPromiseHook,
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
