const { codedError, systemError } = require('internal/errors');
const { inherit } = require('internal/classes');
const { validateInteger } = require('internal/validators');
const binding = require('internal/tty/binding');
const { Socket, kDescriptor } = require('./socket');

function isatty(fd) {
  return Number.isInteger(fd) && binding.windowSize(fd) !== undefined;
}

function checkDescriptor(fd) {
  if (fd >> 0 !== fd || fd < 0)
    throw codedError(RangeError, 'ERR_INVALID_FD', `"fd" must be a positive integer: ${fd}`);
  if (fd <= 2) return;
  const info = { errno: -22, code: 'EINVAL', message: 'invalid argument', syscall: 'uv_tty_init' };
  const message = `TTY initialization failed: ${info.syscall} returned ${info.code} (${info.message})`;
  const error = codedError(Error, 'ERR_TTY_INIT_FAILED', message);
  throw Object.assign(error, { name: 'SystemError', info, errno: info.errno, syscall: info.syscall });
}

function ReadStream(fd, options) {
  if (!(this instanceof ReadStream)) return new ReadStream(fd, options);
  checkDescriptor(fd);
  Socket.call(this, fd, { readableHighWaterMark: 0, ...options });
  this.isRaw = false;
  this.isTTY = true;
}

inherit(ReadStream, Socket);

ReadStream.prototype.setRawMode = function (raw) {
  if (binding.setRaw(this[kDescriptor], raw)) this.isRaw = Boolean(raw);
  else this.emit('error', systemError('ENOTTY', 'setRawMode'));
  return this;
};

function WriteStream(fd) {
  if (!(this instanceof WriteStream)) return new WriteStream(fd);
  checkDescriptor(fd);
  Socket.call(this, fd, { readable: false });
  const size = binding.windowSize(fd);
  if (size) [this.columns, this.rows] = size;
}

inherit(WriteStream, Socket);

const cursor = () => require('internal/readline/cursor');

Object.assign(WriteStream.prototype, {
  isTTY: true,
  getColorDepth: (env = process.env) => require('internal/util/colors').getColorDepth(env),

  hasColors(count, env) {
    if (env === undefined && (count === undefined || (typeof count === 'object' && count !== null)))
      [count, env] = [16, count];
    validateInteger(count, 'count', 2);
    return count <= 2 ** WriteStream.prototype.getColorDepth(env);
  },

  _refreshSize() {
    const [columns, rows] = binding.windowSize(this[kDescriptor]) ?? this.getWindowSize();
    if (columns === this.columns && rows === this.rows) return;
    Object.assign(this, { columns, rows });
    this.emit('resize');
  },

  cursorTo(x, y, callback) {
    return cursor().cursorTo(this, x, y, callback);
  },

  moveCursor(dx, dy, callback) {
    return cursor().moveCursor(this, dx, dy, callback);
  },

  clearLine(direction, callback) {
    return cursor().clearLine(this, direction, callback);
  },

  clearScreenDown(callback) {
    return cursor().clearScreenDown(this, callback);
  },

  getWindowSize() {
    return [this.columns, this.rows];
  },
});

module.exports = { isatty, ReadStream, WriteStream };
