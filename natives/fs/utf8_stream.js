// fs.Utf8Stream: a writer for logs that gathers small writes into large ones.
const { Buffer } = require('buffer');
const EventEmitter = require('events');
const { dirname } = require('path');
const { clearInterval, setInterval, setTimeout } = require('timers');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const validators = require('internal/validators');

const highWaterMark = 16387;
const retryDelay = 100;
const usedFunctions = ['write', 'writeSync', 'fsync', 'fsyncSync', 'close', 'open', 'mkdir', 'mkdirSync'];

const invalidState = (state) => codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${state}`);
const destroyedError = () => invalidState('Utf8Stream is destroyed');

function readSettings(options) {
  validators.validateObject(options, 'options');
  const { append = true, contentMode = 'utf8', fs = {}, mode } = options;
  validators.validateObject(fs, 'options.fs');
  const settings = { mode, contentMode, append: append || false, fs: { ...require('fs'), ...fs } };
  for (const name of usedFunctions) validators.validateFunction(settings.fs[name], `options.fs.${name}`);
  const read = (name, fallback, validate) => {
    settings[name] ??= options[name] || fallback;
    validate(settings[name], `options.${name}`);
  };
  for (const name of ['minLength', 'maxLength', 'periodicFlush']) read(name, 0, validators.validateUint32);
  for (const name of ['sync', 'fsync', 'append', 'mkdir']) read(name, false, validators.validateBoolean);
  read('maxWrite', 16 * 1024, validators.validateUint32);
  read('retryEAGAIN', () => true, validators.validateFunction);
  validators.validateOneOf(contentMode, 'options.contentMode', ['buffer', 'utf8']);
  if (settings.minLength >= settings.maxWrite) {
    const reason = `should be smaller than maxWrite (${settings.maxWrite})`;
    throw invalidArgValue('minLength', settings.minLength, reason, RangeError);
  }
  return settings;
}

// What is left of a string or Buffer once so many bytes of it have been written.
function remainder(data, bytes) {
  if (!(bytes < Buffer.byteLength(data))) return '';
  if (typeof data !== 'string') return data.subarray(bytes);
  const { read } = new TextEncoder().encodeInto(data, new Uint8Array(bytes));
  return data.slice(read);
}

class Utf8Stream extends EventEmitter {
  #settings;
  #fs;
  #fd = -1;
  #file = null;
  #timer;
  // The batch that is being written, the writes that wait, and the length of both.
  #batch = '';
  #waiting = [];
  #length = 0;
  #writing = false;
  #opening = false;
  #ending = false;
  #destroyed = false;
  #mustReopen = false;
  #flushing = false;
  #drainIsDue = false;

  constructor(options = {}) {
    super();
    this.#settings = readSettings(options);
    this.#fs = this.#settings.fs;
    const target = options.fd ?? options.dest;
    if (typeof target === 'string') {
      this.#open(target);
    } else if (typeof target === 'number') {
      this.#fd = target;
      process.nextTick(() => this.emit('ready'));
    } else {
      throw invalidArgType('fd', ['number', 'string'], target);
    }
    if (this.periodicFlush > 0) this.#timer = setInterval(() => this.flush(), this.periodicFlush).unref();
  }

  static {
    for (const name of [
      'mode',
      'minLength',
      'maxLength',
      'sync',
      'fsync',
      'append',
      'periodicFlush',
      'contentMode',
      'mkdir',
    ]) {
      Object.defineProperty(Utf8Stream.prototype, name, {
        get() {
          return this.#settings[name];
        },
        configurable: true,
      });
    }
  }

  get file() {
    return this.#file;
  }

  get fd() {
    return this.#fd;
  }

  get writing() {
    return this.#writing;
  }

  write(data) {
    if (this.#destroyed) throw destroyedError();
    if (this.contentMode === 'utf8') validators.validateString(data, 'data');
    else if (!Buffer.isBuffer(data)) throw invalidArgType('data', 'Buffer', data);
    if (this.maxLength > 0 && this.#length + data.length > this.maxLength) {
      this.emit('drop', data);
    } else {
      this.#waiting.push(data);
      this.#length += data.length;
      if (!this.#writing && this.#length >= this.minLength) this.#writeBatch();
    }
    return this.#length < Math.max(highWaterMark, this.minLength);
  }

  flush(callback = () => {}) {
    validators.validateFunction(callback, 'cb');
    if (this.#destroyed) return callback(destroyedError());
    if (this.minLength === 0) return callback();
    this.#flushing = true;
    const finish = (error) => {
      this.#flushing = false;
      this.off('drain', onDrain).off('error', finish);
      callback(error?.code === 'EBADF' ? undefined : error);
    };
    const onDrain = () => (this.fsync || this.#destroyed ? finish() : this.#fs.fsync(this.#fd, finish));
    this.once('drain', onDrain).once('error', finish);
    if (!this.#writing) this.#writeBatch();
  }

  flushSync() {
    if (this.#destroyed) throw destroyedError();
    if (this.#fd < 0) throw invalidState('Invalid file descriptor');
    if (!this.#writing && this.#batch.length > 0) this.#waiting.unshift(this.#batch);
    if (!this.#writing) this.#batch = '';
    while (this.#waiting.length > 0) {
      const batch = this.#takeBatch();
      let rest = batch;
      try {
        rest = remainder(batch, this.#fs.writeSync(this.#fd, ...this.#dataArguments(batch)));
      } catch (error) {
        if (!this.#mayRetry(error, batch)) throw error;
      } finally {
        this.#length -= batch.length - rest.length;
        if (rest.length > 0) this.#waiting.unshift(rest);
      }
    }
    try {
      this.#fs.fsyncSync(this.#fd);
    } catch {
      // A pipe or a terminal cannot be synchronized.
    }
  }

  reopen(file) {
    if (this.#destroyed) throw destroyedError();
    if (this.#opening) return void this.once('ready', () => this.reopen(file));
    if (this.#ending) return;
    if (!this.#file) {
      const reason = 'Unable to reopen a file descriptor, you must pass a file to SonicBoom';
      throw codedError(Error, 'ERR_OPERATION_FAILED', `Operation failed: ${reason}`);
    }
    this.#file = file || this.#file;
    this.#mustReopen = this.#writing;
    if (!this.#writing) this.#open(this.#file);
  }

  end() {
    if (this.#destroyed) throw destroyedError();
    if (this.#opening) return void this.once('ready', () => this.end());
    if (this.#ending) return;
    this.#ending = true;
    if (this.#writing) return;
    if (this.#length > 0 && this.#fd >= 0) this.#writeBatch();
    else this.destroy();
  }

  destroy() {
    if (this.#destroyed) return;
    if (this.#fd === -1) return void this.once('ready', () => this.destroy());
    this.#destroyed = true;
    this.#waiting = [];
    clearInterval(this.#timer);
    const closed = (error) => {
      if (error) return this.emit('error', error);
      if (this.#ending && !this.#writing) this.emit('finish');
      this.emit('close');
    };
    const close = () => (this.#fd === 1 || this.#fd === 2 ? closed() : this.#fs.close(this.#fd, closed));
    if (this.fsync) process.nextTick(close);
    else this.#fs.fsync(this.#fd, close);
  }

  [Symbol.dispose]() {
    this.destroy();
  }

  // Calls a function of fs, or in synchronous mode its twin, and then the callback.
  #call(name, args, callback) {
    if (!this.sync) return this.#fs[name](...args, callback);
    let result;
    try {
      result = this.#fs[`${name}Sync`](...args);
    } catch (error) {
      return callback(error);
    }
    callback(null, result);
  }

  #open(file) {
    this.#opening = this.#writing = true;
    const opened = (error, fd) => {
      this.#opening = this.#writing = false;
      if (!error) return this.#useFile(file, fd);
      if (!this.sync) return this.emit('error', error);
      process.nextTick(() => this.listenerCount('error') > 0 && this.emit('error', error));
      throw error;
    };
    const open = (error) =>
      error ? opened(error) : this.#call('open', [file, this.append ? 'a' : 'w', this.mode], opened);
    if (this.mkdir) this.#call('mkdir', [dirname(file), { recursive: true }], open);
    else open();
  }

  #useFile(file, fd) {
    const previous = this.#fd;
    this.#fd = fd;
    this.#file = file;
    if (previous >= 0) this.#fs.close(previous, (error) => error && this.emit('error', error));
    if (this.sync) process.nextTick(() => this.emit('ready'));
    else this.emit('ready');
    if (this.#destroyed || this.#writing) return;
    if (this.#length > this.minLength || this.#flushing) this.#writeBatch();
    else if (previous >= 0) this.#drainSoon();
  }

  #takeBatch() {
    const waiting = this.#waiting;
    let count = 0;
    for (let size = 0; count < waiting.length; count++) {
      size += waiting[count].length;
      if (count > 0 && size > this.#settings.maxWrite) break;
    }
    const parts = waiting.splice(0, count);
    return this.contentMode === 'utf8' ? parts.join('') : Buffer.concat(parts);
  }

  #dataArguments(data) {
    return typeof data === 'string' ? [data, 'utf8'] : [data];
  }

  #mayRetry(error, batch) {
    const isBusy = error.code === 'EAGAIN' || error.code === 'EBUSY';
    return isBusy && this.#settings.retryEAGAIN(error, batch.length, this.#length - batch.length);
  }

  #writeBatch() {
    this.#writing = true;
    if (this.#batch.length === 0) this.#batch = this.#takeBatch();
    this.#call('write', [this.#fd, ...this.#dataArguments(this.#batch)], (error, bytes) => {
      if (!error) return this.#written(bytes);
      if (this.#mayRetry(error, this.#batch))
        return this.sync ? this.#writeBatch() : setTimeout(() => this.#writeBatch(), retryDelay);
      this.#writing = false;
      this.emit('error', error);
    });
  }

  #written(bytes) {
    this.emit('write', bytes);
    const rest = remainder(this.#batch, bytes);
    this.#length -= this.#batch.length - rest.length;
    this.#batch = rest;
    if (rest.length > 0) return this.#writeBatch();
    if (this.fsync) this.#fs.fsyncSync(this.#fd);
    this.#writing = false;
    if (this.#destroyed) this.#drainSoon();
    else if (this.#mustReopen && !this.#ending) this.reopen();
    else if (this.#length > (this.#ending ? 0 : this.minLength)) this.#writeBatch();
    else if (this.#ending) this.destroy();
    else if (this.sync) this.#drainSoon();
    else this.emit('drain');
  }

  #drainSoon() {
    if (this.#drainIsDue) return;
    this.#drainIsDue = true;
    process.nextTick(() => {
      this.#drainIsDue = false;
      this.emit('drain');
    });
  }
}

exports.Utf8Stream = Utf8Stream;
