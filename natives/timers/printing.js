// Node keeps timers in linked lists, and prints the links. Here the loop keeps them, so the links are worked out to print.

const { inspect } = require('internal/util/inspect');
const { listQueued } = require('./binding');

const kHasPrimitive = Symbol('kHasPrimitive');
const kAsyncContextFrame = Symbol('kAsyncContextFrame');

class TimersList {
  _idleNext;
}

/** A copy of an object that has the given fields first. */
const viewOf = (object, first) =>
  Object.setPrototypeOf({ ...first, ...object, [kAsyncContextFrame]: undefined }, Object.getPrototypeOf(object));

exports.printTimeout = (timer, options, { kId, firing, timersById }) => {
  const isInList = (other) => other !== firing && Math.trunc(other._idleTimeout) === Math.trunc(timer._idleTimeout);
  const list = listQueued()
    .filter(isInList)
    .sort((a, b) => a._idleStart - b._idleStart || a[kId] - b[kId]);
  const index = list.indexOf(timer);
  const link = (step) => (index < 0 ? null : (list[index + step] ?? new TimersList()));
  const [kRefed] = Object.getOwnPropertySymbols(timer);
  const view = viewOf(timer, {
    _idleTimeout: null,
    _idlePrev: link(1),
    _idleNext: link(-1),
    [kRefed]: null,
    [kHasPrimitive]: timer[kId] in timersById,
  });
  return inspect(view, { ...options, depth: 0, customInspect: false });
};

exports.printImmediate = (immediate, options, { kId, kRefed }) => {
  const waiting = immediate._destroyed ? [immediate] : listQueued().filter((each) => '_onImmediate' in each);
  waiting.sort((a, b) => a[kId] - b[kId]);
  const views = waiting.map((each) => viewOf(each, { _idleNext: null, _idlePrev: null }));
  for (const [i, view] of views.entries()) {
    Object.assign(view, { _idleNext: views[i + 1] ?? null, _idlePrev: views[i - 1] ?? null });
    if (view._destroyed) view[kRefed] = null;
  }
  return inspect(views[waiting.indexOf(immediate)] ?? immediate, { ...options, customInspect: false });
};
