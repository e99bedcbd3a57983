const EventEmitter = require('events');
const { refuse } = require('internal/classes');
const { unsupported } = require('internal/errors');
const { validateArray, validateNumber, validateObject, validateString } = require('internal/validators');
const { checkFlags, checkSource, toEnvPairs } = require('./options');
const { MessageChannel, receiveMessageOnPort } = require('./port');
const { environmentData } = require('./self');
const threads = require('./threads');

/** An option for Node's own use: the id of a built-in module to run in place of a file. */
const kBuiltinEntry = Symbol('kBuiltinEntry');

function reviveError({ error, lacksStack, properties: { name, ...properties } }) {
  if (lacksStack) error = Object.assign(new Error(error), { stack: undefined });
  if (!(error instanceof Error)) return error;
  if (error.name !== name) Object.defineProperty(error, 'name', { value: name, writable: true, configurable: true });
  return Object.assign(error, properties);
}

class Worker extends EventEmitter {
  /** Null once the thread has ended. */
  #thread;
  #port;
  #stdin;
  #name;
  #resourceLimits;
  /** For descriptors 1 and 2: whether the program keeps the output to itself, and its stream once it is wanted. */
  #outputs;

  constructor(source, options = {}) {
    super();
    const { argv = [], execArgv, name = '', resourceLimits, transferList = [], workerData } = options;
    if (execArgv) checkFlags(execArgv);
    validateArray(argv, 'options.argv');
    const entry = options[kBuiltinEntry]
      ? { kind: 'builtin', source: options[kBuiltinEntry] }
      : checkSource(source, options);
    const sharesEnv = options.env === require('worker_threads').SHARE_ENV;
    const envPairs = toEnvPairs(sharesEnv ? null : options.env);
    validateString(name, 'options.name');
    this.#name = name.trim() || 'WorkerThread';
    this.performance = {};
    refuse(this.performance, 'worker.performance', 'measure it inside the worker', 'eventLoopUtilization');
    this.#resourceLimits = { ...resourceLimits };
    this.#outputs = [undefined, { kept: Boolean(options.stdout) }, { kept: Boolean(options.stderr) }];

    const { port1, port2: parentPort } = new MessageChannel();
    const inherited = { environmentData, resourceLimits: this.#resourceLimits, threadName: this.#name };
    this.#thread = threads.start({
      execArgv: execArgv || process.execArgv,
      envPairs,
      sharesEnv,
      tracksDescriptors: options.trackUnmanagedFds ?? true,
      hasStdin: Boolean(options.stdin),
      setup: { ...inherited, argv: argv.map(String), entry, parentPort, workerData },
      transferList: [parentPort, ...transferList],
      onOutput: (fd, chunk) => this.#write(fd, chunk),
      onReport: (report) => (report === 'online' ? this.emit('online') : this.emit('error', reviveError(report))),
      onExit: (code) => this.#exit(code),
    });
    this.#stdin = this.#thread.stdin?.unref() ?? null;
    this.#listenTo(port1);
    process.nextTick(() => process.emit('worker', this));
    require('internal/net/arguments').publish('worker_threads', { worker: this });
  }

  /** Messages wait in the port until there is a listener for them. */
  #listenTo(port) {
    this.#port = port;
    port.on('messageerror', (error) => this.emit('messageerror', error));
    const forward = (value) => this.emit('message', value);
    this.on('newListener', (event) => {
      if (event === 'message') port.on('message', forward).unref();
    });
  }

  #write(fd, chunk) {
    const { kept, stream } = this.#outputs[fd];
    if (kept || stream) this.#streamOf(fd).push(chunk);
    if (!kept) (fd === 1 ? process.stdout : process.stderr).write(chunk);
  }

  #streamOf(fd) {
    const output = this.#outputs[fd];
    if (!output.stream) {
      output.stream = new (require('stream').Readable)({ read() {} });
      if (!output.kept) output.stream.resume();
      if (!this.#thread) output.stream.push(null);
    }
    return output.stream;
  }

  #exit(code) {
    for (let next = receiveMessageOnPort(this.#port); next; next = receiveMessageOnPort(this.#port)) {
      this.emit('message', next.message);
    }
    this.#thread = null;
    this.#port.close();
    this.#stdin?.destroy();
    for (const output of this.#outputs) output?.stream?.push(null);
    this.emit('exit', code);
    this.removeAllListeners();
  }

  postMessage(...args) {
    if (this.#thread) this.#port.postMessage(...args);
  }

  terminate(callback) {
    if (typeof callback === 'function') {
      const message = 'Passing a callback to worker.terminate() is deprecated. It returns a Promise instead.';
      process.emitWarning(message, 'DeprecationWarning', 'DEP0132');
      this.once('exit', (code) => callback(null, code));
    }
    if (!this.#thread) return Promise.resolve();
    this.ref();
    this.#thread.stop();
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    this.#thread?.setRef(true);
  }

  unref() {
    this.#thread?.setRef(false);
  }

  cpuUsage(previous) {
    if (previous) {
      validateObject(previous, 'prev');
      for (const key of ['user', 'system']) validateNumber(previous[key], `prev.${key}`, 0);
    }
    const since = previous || { user: 0, system: 0 };
    return this.#ask('cpuUsage').then(({ user, system }) => ({
      user: user - since.user,
      system: system - since.system,
    }));
  }

  getHeapStatistics() {
    return this.#ask('heapStatistics');
  }

  #ask(topic) {
    return require('./questions').askWorker(this.threadId, topic);
  }

  get threadId() {
    return this.#thread?.threadId ?? -1;
  }

  get threadName() {
    return this.#thread ? this.#name : null;
  }

  get resourceLimits() {
    return this.#thread ? this.#resourceLimits : {};
  }

  get stdin() {
    return this.#stdin;
  }

  get stdout() {
    return this.#streamOf(1);
  }

  get stderr() {
    return this.#streamOf(2);
  }
}

for (const name of ['getHeapSnapshot', 'startCpuProfile', 'startHeapProfile']) {
  const value = () => Promise.reject(unsupported(`worker.${name}`, 'all threads share one heap and one processor'));
  Object.defineProperty(Worker.prototype, name, { value, writable: true, configurable: true });
}

module.exports = { Worker, kBuiltinEntry };
