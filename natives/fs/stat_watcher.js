const EventEmitter = require('events');
const { resolve } = require('path');
const { clearInterval, setInterval } = require('timers');
const { validateFunction, validateUint32 } = require('internal/validators');
const { afterTurn, currentStats, toPath } = require('./binding');

const comparedFields = ['ctimeMs', 'mtimeMs', 'size', 'mode', 'uid', 'gid', 'ino'];

// One for each absolute path, shared by all its listeners.
const watchers = new Map();

class StatWatcher extends EventEmitter {
  #timer;
  #references = 0;
  // The last time that the file existed, which is `previous` when it returns.
  #known;
  #missing = false;

  constructor(path, { bigint, interval }) {
    super();
    const poll = () => this.#compare(currentStats(path, bigint));
    this.#known = currentStats(path, bigint);
    this.#timer = setInterval(poll, interval).unref();
    if (!this.#known.ino) {
      const absent = this.#known;
      afterTurn(() => this.#compare(absent));
    }
  }

  #compare(current) {
    const previous = this.#known;
    const wasMissing = this.#missing;
    this.#missing = !current.ino;
    if (this.#timer === null || (this.#missing && wasMissing)) return;
    if (!this.#missing) this.#known = current;
    if (this.#missing !== wasMissing || comparedFields.some((field) => current[field] !== previous[field])) {
      this.emit('change', current, previous);
    }
  }

  stop() {
    if (this.#timer === null) return;
    clearInterval(this.#timer);
    this.#timer = null;
    process.nextTick(() => this.emit('stop'));
  }

  // Each listener holds at most one reference.
  ref() {
    this.#references = Math.min(this.#references + 1, this.listenerCount('change'));
    if (this.#references > 0) this.#timer?.ref();
    return this;
  }

  unref() {
    this.#references = Math.max(this.#references - 1, 0);
    if (this.#references === 0) this.#timer?.unref();
    return this;
  }
}

exports.watchFile = function watchFile(filename, options, listener) {
  const path = resolve(toPath(filename));
  if (options === null || typeof options !== 'object') return watchFile(path, {}, options);
  const { bigint = false, interval = 5007, persistent = true } = options;
  validateFunction(listener, 'listener');
  validateUint32(interval, 'interval');
  if (!watchers.has(path)) watchers.set(path, new StatWatcher(path, { bigint, interval }));
  const watcher = watchers.get(path).on('change', listener);
  return persistent ? watcher.ref() : watcher;
};

exports.unwatchFile = function unwatchFile(filename, listener) {
  const path = resolve(toPath(filename));
  const watcher = watchers.get(path);
  if (watcher === undefined) return;
  if (typeof listener !== 'function') watcher.removeAllListeners('change');
  else if (watcher.listeners('change').includes(listener)) watcher.removeListener('change', listener).unref();
  if (watcher.listenerCount('change') === 0) {
    watcher.stop();
    watchers.delete(path);
  }
};
