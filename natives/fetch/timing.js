const { now } = require('internal/perf/binding');

/** Gathers the resource entry of one fetch. */
exports.FetchTiming = class {
  #url;
  #status;
  #info = {
    startTime: now(),
    redirectStartTime: 0,
    redirectEndTime: 0,
    finalServiceWorkerStartTime: 0,
    encodedBodySize: 0,
    decodedBodySize: 0,
  };

  constructor(url) {
    this.#url = url;
  }

  sending(isRedirected) {
    const info = this.#info;
    info.finalNetworkRequestStartTime = now();
    if (isRedirected) Object.assign(info, { redirectStartTime: info.startTime, redirectEndTime: now() });
    info.postRedirectStartTime = info.redirectEndTime || info.startTime;
  }

  answered(status) {
    this.#status = status;
    this.#info.finalNetworkResponseStartTime = now();
  }

  countEncoded(chunk) {
    this.#info.encodedBodySize += chunk.length;
  }

  countDecoded(chunk) {
    this.#info.decodedBodySize += chunk.length;
  }

  end() {
    // As in Node, the steps of connecting are not told apart.
    const steps = ['domainLookupStart', 'domainLookupEnd', 'connectionStart', 'connectionEnd', 'secureConnectionStart'];
    const connection = Object.fromEntries(steps.map((step) => [`${step}Time`, this.#info.postRedirectStartTime]));
    const info = { ...this.#info, endTime: now(), finalConnectionTimingInfo: connection };
    require('internal/perf/resources').methods.markResourceTiming(
      info,
      this.#url,
      'fetch',
      globalThis,
      '',
      {},
      this.#status,
    );
  }
};
