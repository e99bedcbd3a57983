// Resource Timing: an entry for each fetch, in a buffer of limited size.

const { setImmediate } = require('timers');
const { clear, keep, makeResourceEntry, methods, notify } = require('./timeline');

/** What the standard adds to the size of a body, in place of its headers. */
const HEADER_SIZE = 300;

let capacity = 250;
/** The entries that found the buffer full, until the program has had its chance to make room. */
const overflow = [];

const room = () => Math.max(0, capacity - methods.getEntriesByType('resource').length);

function offerOverflow() {
  const { performance } = require('./performance');
  while (overflow.length > 0) {
    const before = overflow.length;
    if (room() === 0) performance.dispatchEvent(new Event('resourcetimingbufferfull'));
    for (const entry of overflow.splice(0, room())) keep(entry);
    if (overflow.length >= before) overflow.length = 0;
  }
}

function markResourceTiming(timing, name, initiatorType, _global, cacheMode, _body, responseStatus, deliveryType = '') {
  const { startTime, endTime, encodedBodySize, finalConnectionTimingInfo: connection } = timing;
  const entry = makeResourceEntry({
    name,
    entryType: 'resource',
    startTime,
    duration: endTime - startTime,
    initiatorType,
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    responseStart: timing.finalNetworkResponseStartTime,
    responseEnd: endTime,
    transferSize: cacheMode === 'local' ? 0 : HEADER_SIZE + (cacheMode === 'validated' ? 0 : encodedBodySize),
    encodedBodySize,
    decodedBodySize: timing.decodedBodySize,
    deliveryType,
    responseStatus,
  });
  notify(entry);
  if (overflow.length === 0 && room() > 0) keep(entry);
  else if (overflow.push(entry) === 1) setImmediate(offerOverflow);
  return entry;
}

exports.methods = {
  markResourceTiming,
  clearResourceTimings: (name) => clear('resource', name),
  setResourceTimingBufferSize(size) {
    capacity = Number.isInteger(size) && size > 0 ? size : 0;
  },
};
