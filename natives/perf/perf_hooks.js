const { defineLazy } = require('internal/classes');
const { Performance, performance } = require('./performance');

const { eventLoopUtilization, timerify } = performance;
Object.assign(exports, { Performance, performance, eventLoopUtilization, timerify });

const entryClasses = ['Entry', 'Mark', 'Measure', 'Observer', 'ObserverEntryList', 'ResourceTiming'].map(
  (name) => `Performance${name}`,
);
defineLazy(exports, entryClasses, (name) => require('./timeline')[name]);
defineLazy(exports, ['createHistogram', 'monitorEventLoopDelay'], (name) => require('./histogram')[name]);

exports.constants = Object.freeze({
  NODE_PERFORMANCE_GC_MAJOR: 4,
  NODE_PERFORMANCE_GC_MINOR: 1,
  NODE_PERFORMANCE_GC_INCREMENTAL: 8,
  NODE_PERFORMANCE_GC_WEAKCB: 16,
});
