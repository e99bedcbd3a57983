const EventEmitter = require('events');
const { handles } = require('internal/bootstrap/active');
const { invalidArgType, invalidArgValue } = require('internal/errors');
const { validateBoolean } = require('internal/validators');
const { startWatch, toOptions, toPath } = require('./binding');

function ignoreTest(rule, name) {
  if (typeof rule === 'function') return rule;
  if (rule instanceof RegExp) return (filename) => rule.test(filename);
  if (typeof rule !== 'string') throw invalidArgType(name, ['string', 'RegExp', 'Function'], rule);
  if (rule === '') throw invalidArgValue(name, rule, 'must be a non-empty string');
  const { basename, matchesGlob } = require('path');
  return (filename) => matchesGlob(rule.includes('/') ? `${filename}` : basename(`${filename}`), rule);
}

function ignoreTests(ignore) {
  if (ignore == null) return [];
  if (!Array.isArray(ignore)) return [ignoreTest(ignore, 'options.ignore')];
  return ignore.map((rule, i) => ignoreTest(rule, `options.ignore[${i}]`));
}

// What lies in an ignored folder is ignored with it.
function isIgnored(filename, tests) {
  if (tests.some((test) => test(filename))) return true;
  const slash = tests.length > 0 && typeof filename === 'string' ? filename.lastIndexOf('/') : -1;
  return slash > 0 && isIgnored(filename.slice(0, slash), tests);
}

class FSWatcher extends EventEmitter {
  #handle = null;

  constructor(path, { recursive, encoding, ignore, throwIfNoEntry = true }) {
    super();
    const tests = ignoreTests(ignore);
    try {
      this.#handle = startWatch(path, recursive, encoding, (eventType, filename) => {
        if (!isIgnored(filename, tests)) this.emit('change', eventType, filename);
      });
      handles.add(this);
    } catch (error) {
      if (throwIfNoEntry || error.code !== 'ENOENT') throw error;
    }
  }

  close() {
    if (this.#handle === null) return;
    handles.delete(this);
    this.#handle.close();
    this.#handle = null;
    process.nextTick(() => this.emit('close'));
  }

  ref() {
    if (this.#handle) handles.add(this);
    this.#handle?.setRef(true);
    return this;
  }

  unref() {
    handles.delete(this);
    this.#handle?.setRef(false);
    return this;
  }
}

exports.watch = function watch(filename, optionsOrListener, listener) {
  const options = toOptions(optionsOrListener);
  const { persistent = true, recursive, signal } = options;
  if (recursive) {
    validateBoolean(recursive, 'options.recursive');
    validateBoolean(persistent, 'options.persistent');
  }
  const watcher = new FSWatcher(toPath(filename), options);
  if (!persistent) watcher.unref();
  const onChange = typeof optionsOrListener === 'function' ? optionsOrListener : listener;
  if (onChange) watcher.on('change', onChange);
  if (signal?.aborted) {
    process.nextTick(() => watcher.close());
  } else if (signal) {
    const stopListening = require('internal/events/statics').onAbort(signal, () => watcher.close());
    watcher.once('close', stopListening);
  }
  return watcher;
};
