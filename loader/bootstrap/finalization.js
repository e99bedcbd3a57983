// process.finalization: callbacks for the objects that are still alive when the process ends.

const { validateFunction, validateObject } = require('internal/validators');

const entries = new Set();
const watchedEvents = new Set();

function register(event, object, callback) {
  const name = event === 'exit' ? 'register' : 'registerBeforeExit';
  if (!watchedEvents.has(event)) {
    process.emitWarning(
      `process.finalization.${name} is an experimental feature and might change at any time`,
      'ExperimentalWarning',
    );
  }
  if (typeof object !== 'function') validateObject(object, 'obj');
  validateFunction(callback, 'fn');
  entries.add({ event, reference: new WeakRef(object), callback });
  if (watchedEvents.has(event)) return;
  watchedEvents.add(event);
  process.on(event, () => {
    for (const entry of entries) {
      const alive = entry.reference.deref();
      if (entry.event === event && entries.delete(entry) && alive) entry.callback(alive, event);
    }
  });
}

exports.finalization = {
  register: (object, callback) => register('exit', object, callback),
  registerBeforeExit: (object, callback) => register('beforeExit', object, callback),
  unregister(object) {
    for (const entry of entries) if (entry.reference.deref() === object) entries.delete(entry);
  },
};
