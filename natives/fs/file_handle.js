const EventEmitter = require('events');
const { kTransfer } = require('internal/clone');
const { codedError } = require('internal/errors');
const { validateBoolean, validateObject } = require('internal/validators');
const binding = require('./binding');

const invalidState = (state) => codedError(Error, 'ERR_INVALID_STATE', `Invalid state: The FileHandle is ${state}`);

class FileHandle extends EventEmitter {
  #fd;
  // The operations and streams that use the descriptor. It is closed only when they are done.
  #users = 0;
  #closing = null;
  #onUnused = null;
  #hasWebStream = false;
  #isTransferred = false;

  constructor(fd = -1) {
    super();
    this.#fd = fd;
  }

  // Keeps the descriptor open until the returned function is called.
  static {
    exports.hold = (handle) => handle.#hold();
  }

  get fd() {
    return this.#fd;
  }

  appendFile(data, options) {
    return this.#call('writeFile', data, options);
  }

  chmod(mode) {
    return this.#call('fchmod', mode);
  }

  chown(uid, gid) {
    return this.#call('fchown', uid, gid);
  }

  datasync() {
    return this.#call('fdatasync');
  }

  sync() {
    return this.#call('fsync');
  }

  read(buffer, offset, length, position) {
    return this.#call('read', buffer, offset, length, position);
  }

  readv(buffers, position) {
    return this.#call('readv', buffers, position);
  }

  readFile(options) {
    return this.#call('readFile', options);
  }

  readLines(options) {
    return require('readline').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  stat(options) {
    return this.#call('fstat', options);
  }

  truncate(len = 0) {
    return this.#call('ftruncate', len);
  }

  utimes(atime, mtime) {
    return this.#call('futimes', atime, mtime);
  }

  write(buffer, offset, length, position) {
    return this.#call('write', buffer, offset, length, position);
  }

  writev(buffers, position) {
    return this.#call('writev', buffers, position);
  }

  writeFile(data, options) {
    return this.#call('writeFile', data, options);
  }

  close = () => {
    if (this.#fd === -1) return Promise.resolve();
    if (this.#closing === null) {
      this.#closing = new Promise((resolve) => {
        this.#onUnused = () => {
          resolve(binding.close(this.#fd));
          this.#fd = -1;
        };
      });
      if (this.#users === 0) this.#onUnused();
      this.emit('close');
    }
    return this.#closing;
  };

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  createReadStream(options) {
    return new (require('./read_stream').ReadStream)(undefined, { ...options, fd: this });
  }

  createWriteStream(options) {
    return new (require('./write_stream').WriteStream)(undefined, { ...options, fd: this });
  }

  readableWebStream(options = {}) {
    if (this.#fd === -1) throw invalidState('closed');
    if (this.#closing) throw invalidState('closing');
    if (this.#hasWebStream) throw invalidState('locked');
    this.#hasWebStream = true;
    validateObject(options, 'options');
    const { type = 'bytes', autoClose = false } = options;
    validateBoolean(autoClose, 'options.autoClose');
    if (type !== 'bytes') {
      const warning = 'A non-"bytes" options.type has no effect. A byte-oriented steam is always created.';
      process.emitWarning(warning, 'ExperimentalWarning');
    }
    return this.#webStream(autoClose);
  }

  /** The threads of a process share its descriptors, so only the number has to move. */
  [kTransfer]() {
    if (this.#users > 0 || this.#closing || this.#hasWebStream)
      throw new DOMException('Cannot transfer FileHandle while in use', 'DataCloneError');
    const fd = this.#fd;
    this.#fd = -1;
    this.#isTransferred = true;
    return ['internal/fs/file_handle', fd];
  }

  #webStream(autoClose) {
    let open = true;
    const end = (controller) => {
      if (!open) return;
      open = false;
      controller.close();
      controller.byobRequest?.respond(0);
    };
    const finish = () => (autoClose ? this.close() : undefined);
    return new (require('stream/web').ReadableStream)({
      type: 'bytes',
      autoAllocateChunkSize: 16384,
      start: (controller) => {
        this.once('close', () => end(controller));
      },
      pull: async (controller) => {
        const { bytesRead } = await this.read(controller.byobRequest.view);
        if (bytesRead > 0 && open) return controller.byobRequest.respond(bytesRead);
        await finish();
        end(controller);
      },
      cancel: () => {
        open = false;
        return finish();
      },
    });
  }

  #hold() {
    let held = true;
    this.#users++;
    return () => {
      if (held && --this.#users === 0) this.#onUnused?.();
      held = false;
    };
  }

  async #call(operation, ...args) {
    if (this.#fd === -1) {
      const message = this.#isTransferred ? 'The FileHandle has been transferred' : 'file closed';
      throw Object.assign(new Error(message), { code: 'EBADF', syscall: operation });
    }
    const release = this.#hold();
    try {
      return await binding[operation](this.#fd, ...args);
    } finally {
      release();
    }
  }
}

exports.FileHandle = FileHandle;
exports.revive = (fd) => new FileHandle(fd);
