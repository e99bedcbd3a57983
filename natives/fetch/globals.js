// What is enumerable on the global object, and so has to be cheap to load.

const { refuse } = require('internal/classes');
const { illegalConstructor } = require('internal/errors');

exports.fetch = function fetch(input, init = undefined) {
  return require('./send').fetch(input, init);
};

class Navigator {
  constructor() {
    throw illegalConstructor();
  }

  get hardwareConcurrency() {
    return require('os').availableParallelism();
  }

  get language() {
    return 'en-US';
  }

  get languages() {
    return Object.freeze([this.language]);
  }

  get locks() {
    return require('worker_threads').locks;
  }

  get platform() {
    return 'Linux x86_64';
  }

  get userAgent() {
    return `Node.js/${Number.parseInt(process.versions.node, 10)}`;
  }
}

Object.assign(exports, { Navigator, navigator: Object.create(Navigator.prototype) });
refuse(exports, 'globalThis', "the ws package's client works", 'WebSocket');
