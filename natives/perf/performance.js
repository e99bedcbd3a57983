const { illegalConstructor } = require('internal/errors');
const { defineInterface, inspectAs, kInspect } = require('internal/events/interface');
const { defineEventHandler, EventTarget } = require('internal/events/target');
const { idle, milestone, now, origin } = require('./binding');

class Performance extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }

  now() {
    return now();
  }

  get timeOrigin() {
    return origin();
  }

  get nodeTiming() {
    return require('./node_timing');
  }

  eventLoopUtilization(later = undefined, earlier = undefined) {
    const start = milestone('loopStart');
    if (start < 0) return { idle: 0, active: 0, utilization: 0 };
    const current = { idle: idle(), active: now() - start - idle() };
    const [to, from = { idle: 0, active: 0 }] = earlier ? [later, earlier] : [current, later];
    const [waited, active] = [to.idle - from.idle, to.active - from.active];
    return { idle: waited, active, utilization: active / (waited + active) };
  }

  [kInspect](depth, options) {
    return inspectAs('Performance', { nodeTiming: this.nodeTiming, timeOrigin: this.timeOrigin }, depth, options);
  }

  toJSON() {
    return {
      nodeTiming: this.nodeTiming,
      timeOrigin: this.timeOrigin,
      eventLoopUtilization: this.eventLoopUtilization(),
    };
  }
}

const homes = {
  './timeline': 'mark measure clearMarks clearMeasures getEntries getEntriesByName getEntriesByType timerify',
  './resources': 'clearResourceTimings markResourceTiming setResourceTimingBufferSize',
};
for (const [home, names] of Object.entries(homes)) {
  for (const name of names.split(' ')) Performance.prototype[name] = (...args) => require(home).methods[name](...args);
}
defineInterface(Performance);
defineEventHandler(Performance.prototype, 'resourcetimingbufferfull');

module.exports = { Performance, performance: Reflect.construct(EventTarget, [], Performance) };
