// performance.nodeTiming

const { idle, milestone, now } = require('./binding');
const { MILESTONES, PerformanceEntry } = require('./timeline');

class PerformanceNodeTiming extends PerformanceEntry {
  toJSON() {
    return { ...this };
  }
}

const readers = {
  name: () => 'node',
  entryType: () => 'node',
  startTime: () => 0,
  duration: now,
  ...Object.fromEntries(MILESTONES.map((name) => [name, () => milestone(name)])),
  idleTime: idle,
};

module.exports = Object.create(PerformanceNodeTiming.prototype);
for (const [name, get] of Object.entries(readers)) {
  Object.defineProperty(module.exports, name, { get, enumerable: true, configurable: true });
}
