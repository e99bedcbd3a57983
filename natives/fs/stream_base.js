// What ReadStream and WriteStream share: their options, and opening and closing the file.
// Both are plain functions, because graceful-fs and others call them on an object of their own.
const { codedError, invalidArgType, invalidThis } = require('internal/errors');
const { validateFunction, validateInt32, validateInteger } = require('internal/validators');
const { toOptions, toPath } = require('./binding');

const kFile = Symbol('kFile');

// The functions that a stream works through, and the one call that it has under way.
class StreamFile {
  #busy = false;
  #onIdle = null;

  constructor(fs) {
    this.fs = fs;
  }

  need(name) {
    validateFunction(this.fs[name], `options.fs.${name}`);
  }

  call(name, args, callback) {
    this.#busy = true;
    this.fs[name](...args, (error, ...results) => {
      const onIdle = this.#onIdle;
      this.#busy = false;
      this.#onIdle = null;
      callback(error, ...results);
      onIdle?.(error);
    });
  }

  whenIdle(callback) {
    if (this.#busy) this.#onIdle = callback;
    else callback();
  }
}

// Gives a FileHandle the callback functions of fs.
function functionsOf(handle) {
  const release = require('./file_handle').hold(handle);
  const transfer =
    (method, count) =>
    (_fd, data, ...args) => {
      const callback = args.pop();
      handle[method](data, ...args).then(
        (result) => callback(null, result[count], data),
        (error) => callback(error, 0, data),
      );
    };
  return {
    read: transfer('read', 'bytesRead'),
    write: transfer('write', 'bytesWritten'),
    writev: transfer('writev', 'bytesWritten'),
    fsync: (_fd, callback) => handle.sync().then(() => callback(), callback),
    close: (_fd, callback) => {
      release();
      handle.close().then(() => callback(), callback);
    },
  };
}

function useDescriptor(stream, { fd, fs }) {
  if (typeof fd === 'number') {
    stream.fd = fd;
  } else if (!(fd instanceof require('./file_handle').FileHandle)) {
    throw invalidArgType('options.fd', ['number', 'FileHandle'], fd);
  } else if (fs) {
    throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The FileHandle with fs method is not implemented');
  } else {
    stream.fd = fd.fd;
    stream[kFile].fs = functionsOf(fd);
    fd.on('close', () => stream.close());
  }
  validateInt32(stream.fd, 'fd', 0);
}

// Sets a new stream up, and returns the options for its base class.
function initialize(stream, path, given, defaultFlags) {
  const options = {};
  const source = toOptions(given);
  for (const key in source) options[key] = source[key];
  const { flags = defaultFlags, mode = 0o666, autoClose = true, start } = options;

  stream.fd = null;
  stream[kFile] = new StreamFile(options.fs || require('fs'));
  if (options.fd == null) {
    stream[kFile].need('open');
    Object.assign(stream, { path: toPath(path), flags, mode });
  } else {
    useDescriptor(stream, options);
  }
  if (autoClose) stream[kFile].need('close');
  if (start !== undefined) validateInteger(start, 'start', 0);
  stream.start = start;
  stream.pos = start;
  options.autoDestroy = autoClose;
  return options;
}

// A subclass may replace open(), and then says how it went by emitting 'open' or 'error'.
function awaitCustomOpen(stream, callback) {
  const { emit } = stream;
  stream.emit = function (event, ...args) {
    if (event === 'open' || event === 'error') {
      stream.emit = emit;
      if (event === 'error') return callback(args[0]);
      callback();
    }
    return emit.call(this, event, ...args);
  };
  stream.open();
}

function openFile(stream, callback) {
  stream[kFile].fs.open(stream.path, stream.flags, stream.mode, (error, fd) => {
    if (error) return callback(error);
    stream.fd = fd;
    callback();
    stream.emit('open', fd);
    stream.emit('ready');
  });
}

function closeFile(stream, error, callback) {
  const { fd } = stream;
  const { fs } = stream[kFile];
  const close = (flushError) => {
    fs.close(fd, (closeError) => callback(closeError || error || flushError));
    stream.fd = null;
  };
  if (!fd) callback(error);
  else if (stream.flush) fs.fsync(fd, close);
  else close();
}

// Makes Stream extend Base, whose state is in the property stateKey.
function extend(Stream, Base, stateKey) {
  Object.setPrototypeOf(Stream, Base);
  Object.setPrototypeOf(Stream.prototype, Base.prototype);

  let warned = false;
  function open() {
    if (!warned) process.emitWarning(`${Stream.name}.prototype.open() is deprecated`, 'DeprecationWarning', 'DEP0135');
    warned = true;
  }
  Object.assign(Stream.prototype, {
    open,
    _construct(callback) {
      if (typeof this.fd === 'number') callback();
      else if (this.open === open) openFile(this, callback);
      else awaitCustomOpen(this, callback);
    },
    _destroy(error, callback) {
      this[kFile].whenIdle((lateError) => closeFile(this, error || lateError, callback));
    },
  });

  const stateOf = (stream) => {
    if (!stream?.[kFile]) throw invalidThis(Stream.name);
    return stream[stateKey];
  };
  Object.defineProperties(Stream.prototype, {
    autoClose: {
      get() {
        return stateOf(this).autoDestroy;
      },
      set(value) {
        stateOf(this).autoDestroy = value;
      },
    },
    pending: {
      get() {
        return this.fd === null;
      },
      configurable: true,
    },
  });
}

module.exports = { extend, initialize, kFile };
