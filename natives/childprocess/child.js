const EventEmitter = require('events');
const { codedError } = require('internal/errors');
const { validateArray, validateObject, validateOneOf, validateString } = require('internal/validators');
const { handles, kRefed } = require('internal/bootstrap/active');
const binding = require('internal/child_process/binding');
const { publish } = require('internal/net/arguments');
const { expandStdio, toDescriptor } = require('./options');

/** A function, since old programs inherit from it with call. */
function ChildProcess() {
  EventEmitter.call(this);
  this._closesNeeded = 1;
  this._closesGot = 0;
  this.connected = false;
  this.signalCode = null;
  this.exitCode = null;
  this.killed = false;
  this.spawnfile = null;
  this._handle = null;
  publish('child_process', { process: this });
}

Object.setPrototypeOf(ChildProcess, EventEmitter);
Object.setPrototypeOf(ChildProcess.prototype, EventEmitter.prototype);

/** 'close' follows the last of the exit, the end of each output and the end of the channel. */
function countClose(child) {
  if (++child._closesGot === child._closesNeeded) child.emit('close', child.exitCode, child.signalCode);
}

function awaitClose(child) {
  child._closesNeeded++;
  return () => countClose(child);
}

function ended(child, exitCode, signalCode, error) {
  Object.assign(child, { exitCode, signalCode, _handle: null });
  handles.delete(child);
  child.stdin?.destroy();
  if (error) child.emit('error', error);
  else child.emit('exit', exitCode, signalCode);
  // Output that nobody reads would otherwise never end.
  process.nextTick(() => {
    for (const stream of child.stdio) {
      if (stream?.readable && !lentStreams.has(stream)) stream.resume();
    }
  });
  countClose(child);
}

/** Programs expect to have had a child's output by its 'exit', if they are reading it as fast as it comes. */
function afterOutput(child, closedDescriptors, action) {
  const stream = closedDescriptors.map((fd) => child.stdio[fd]).find((pipe) => pipe?.readable && pipe.readableFlowing);
  if (!stream) return action();
  const events = ['end', 'close', 'pause'];
  const next = () => {
    for (const event of events) stream.off(event, next);
    process.nextTick(afterOutput, child, closedDescriptors, action);
  };
  for (const event of events) stream.on(event, next);
}

/** Sockets that were given to another child as its input, and so are not ours to drain. */
const lentStreams = new WeakSet();

/** Stands a pipe in for a socket that the child cannot inherit. */
function join(child, socket, pipe, fd) {
  pipe.on('error', () => socket.unpipe(pipe));
  if (fd === 0) {
    lentStreams.add(socket);
    socket.pipe(pipe);
    child.once('exit', () => {
      socket.unpipe(pipe);
      pipe.destroy();
    });
  } else {
    pipe.pipe(socket, { end: false });
  }
}

function takePipes(child, pipes, descriptors) {
  child.stdio = pipes.map((pipe, fd) => {
    if (pipe && fd > 0) pipe.on('close', awaitClose(child));
    if (pipe && fd === 0) pipe.readable = false;
    if (typeof descriptors[fd] !== 'object') return pipe;
    join(child, descriptors[fd], pipe, fd);
    return null;
  });
  [child.stdin, child.stdout, child.stderr] = child.stdio;
}

function checkOptions(options) {
  validateObject(options, 'options');
  validateOneOf(options.serialization, 'options.serialization', [undefined, 'json', 'advanced']);
  const descriptors = expandStdio(options.stdio || 'pipe').map(toDescriptor);
  if (descriptors.indexOf('ipc') !== descriptors.lastIndexOf('ipc')) {
    throw codedError(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
  }
  if (options.envPairs !== undefined) validateArray(options.envPairs, 'options.envPairs');
  validateString(options.file, 'options.file');
  if (options.args !== undefined) validateArray(options.args, 'options.args');
  return descriptors;
}

Object.assign(ChildProcess.prototype, {
  spawn(options) {
    const descriptors = checkOptions(options);
    const { file, args = [], serialization = 'json' } = options;
    const envPairs = [...(options.envPairs ?? [])];
    if (descriptors.includes('ipc')) {
      envPairs.push(
        `NODE_CHANNEL_FD=${descriptors.indexOf('ipc')}`,
        `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`,
      );
    }
    this.spawnfile = file;
    this.spawnargs = args;

    publish('tracing:child_process.spawn:start', { process: this, options });
    const handle = binding.spawn(
      { __proto__: null, ...options, envPairs },
      descriptors.map((descriptor) => (typeof descriptor === 'object' ? 'pipe' : descriptor)),
      (exitCode, signalCode, closed) => afterOutput(this, closed, () => ended(this, exitCode, signalCode)),
    );
    const { error } = handle;
    if (error) publish('tracing:child_process.spawn:error', { process: this, error });
    else publish('tracing:child_process.spawn:end', { process: this });
    if (error && !handle.reportedLater) {
      for (const pipe of handle.pipes) pipe?.destroy();
      throw error;
    }
    if (error) {
      Object.assign(error, { path: file, spawnargs: args.slice(1) });
      process.nextTick(ended, this, error.errno, null, error);
    } else {
      this._handle = handle;
      handles.add(this);
      process.nextTick(() => this.emit('spawn'));
    }
    this.pid = handle.pid;
    takePipes(this, handle.pipes, descriptors);
    if (handle.channel) require('./channel').connect(this, handle.channel, serialization, awaitClose(this));
    return error?.errno ?? 0;
  },

  kill(signal = 'SIGTERM') {
    const number = signal === 0 ? 0 : binding.signalNumber(signal);
    if (!this._handle) return false;
    this._handle.kill(number);
    this.killed = true;
    return true;
  },

  ref() {
    this[kRefed] = true;
    this._handle?.setRef(true);
  },

  unref() {
    this[kRefed] = false;
    this._handle?.setRef(false);
  },

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  },
});

module.exports = { ChildProcess };
