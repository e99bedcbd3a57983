// The first JavaScript that runs. Go has built a raw `process`; startup() makes it Node's.

const NativeModule = require('native_module');
const { expose, optionValues, setup, step } = require('internal/process');

function startup() {
  step('process', inheritFromEventEmitter);
  step('globals', setup.globals); // global, process, timers, console, Buffer…, each loaded on first use
  step('hrtime', () => expose('hrtime', 'uptime'));
  step('usage', () => expose('cpuUsage', 'memoryUsage', 'resourceUsage', 'availableMemory', 'constrainedMemory'));
  step('config', setup.config); // and versions, release, features
  step('env', setup.env);
  step('warnings', setupWarnings);
  step('nextTick', () => expose('nextTick', '_tickCallback', 'getActiveResourcesInfo'));
  step('stdio', setup.stdio);
  step('kill and exit', setupKillAndExit);
  step('signals', setupSignalHandlers);
  step('_rawDebug', () => expose('_rawDebug'));
  step('fatal exceptions', setupFatalExceptions);
  step('argv', setupArgv);
  step('channel', setupChannel);
  step('main', setup.main);
}

function inheritFromEventEmitter() {
  const EventEmitter = NativeModule.require('events');
  Object.setPrototypeOf(Object.getPrototypeOf(process), EventEmitter.prototype);
  EventEmitter.call(process);
  Object.defineProperty(process, 'EventEmitter', { value: EventEmitter, writable: true, configurable: true });
}

function setupWarnings() {
  expose('emitWarning');
  if (optionValues('warnings').at(-1) === 'false' || process.env.NODE_NO_WARNINGS === '1') return;
  process.on('warning', function onWarning(warning) {
    NativeModule.require('internal/warnings').printWarning(warning);
  });
}

function setupKillAndExit() {
  setup.exitCode();
  expose('kill', '_kill', 'exit', 'reallyExit', 'abort');
}

// A signal is caught for as long as it has a listener. Otherwise it has its default action.
function setupSignalHandlers() {
  process.on('newListener', function startListeningIfSignal(name) {
    setup.catchSignal(name, true);
  });
  process.on('removeListener', function stopListeningIfSignal(name) {
    setup.catchSignal(name, process.listenerCount(name) > 0);
  });
}

function setupFatalExceptions() {
  expose('_fatalException', 'setUncaughtExceptionCaptureCallback', 'hasUncaughtExceptionCaptureCallback');
}

function setupArgv() {
  const { argv } = process;
  Object.defineProperty(process, 'argv0', { value: argv[0], enumerable: true });
  argv[0] = process.execPath;
  if (setup.hasEntryFile()) argv[1] = setup.absolute(argv[1]);
}

// A forked child finds its channel to the parent, and a cluster's worker its id, in the environment.
function setupChannel() {
  if (process.env.NODE_CHANNEL_FD) NativeModule.require('internal/child_process/channel').setupChild();
  if (process.env.NODE_UNIQUE_ID) NativeModule.require('internal/cluster/worker').setupWorker();
}

startup();
