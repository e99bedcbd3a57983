const { illegalConstructor } = require('internal/errors');
const { defineInterface } = require('internal/events/interface');
const { EventTarget } = require('internal/events/target');
const { idle, now, origin } = require('./binding');

const nodeTiming = {
  name: 'node',
  entryType: 'node',
  startTime: 0,
  get duration() {
    return now();
  },
  nodeStart: 0,
  get idleTime() {
    return idle();
  },
};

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
    return nodeTiming;
  }

  eventLoopUtilization(later = undefined, earlier = undefined) {
    const current = { idle: idle(), active: now() - idle() };
    const [to, from = { idle: 0, active: 0 }] = earlier ? [later, earlier] : [current, later];
    const [waited, active] = [to.idle - from.idle, to.active - from.active];
    return { idle: waited, active, utilization: active / (waited + active) };
  }

  toJSON() {
    return {
      nodeTiming: this.nodeTiming,
      timeOrigin: this.timeOrigin,
      eventLoopUtilization: this.eventLoopUtilization(),
    };
  }
}

const TIMELINE_METHODS = `mark measure clearMarks clearMeasures clearResourceTimings markResourceTiming
  getEntries getEntriesByName getEntriesByType setResourceTimingBufferSize timerify`;
for (const name of TIMELINE_METHODS.split(/\s+/)) {
  Performance.prototype[name] = (...args) => require('./timeline').methods[name](...args);
}
defineInterface(Performance);

module.exports = { Performance, performance: Reflect.construct(EventTarget, [], Performance) };
