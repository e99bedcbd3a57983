const { Buffer } = require('buffer');
const { systemError } = require('internal/errors');
const Duplex = require('internal/stream/duplex');
const { inherit } = require('internal/classes');
const binding = require('internal/tty/binding');

const kDescriptor = Symbol('kDescriptor');

/** A stream on one of the standard descriptors. It is named as in Node, where it is a net.Socket. */
function Socket(fd, options) {
  Duplex.call(this, { decodeStrings: false, ...options });
  this[kDescriptor] = fd;
  this.bytesRead = 0;
  this.bytesWritten = 0;
}

inherit(Socket, Duplex);

Object.assign(Socket.prototype, {
  _read() {
    if (this[kDescriptor] !== 0) return;
    binding.read((error, chunk) => {
      if (error) return this.destroy(error);
      this.bytesRead += chunk?.length ?? 0;
      this.push(chunk);
      if (chunk === null) this.read(0);
    });
  },

  _write(chunk, encoding, callback) {
    if (this[kDescriptor] === 0 && !this.isTTY) return callback(systemError('EPIPE', 'write'));
    const data = encoding === 'utf8' || typeof chunk !== 'string' ? chunk : Buffer.from(chunk, encoding);
    const result = binding.write(this[kDescriptor] || 1, data);
    if (typeof result !== 'number') return callback(result);
    this.bytesWritten += result;
    callback();
  },

  _destroy(error, callback) {
    if (this[kDescriptor] === 0) binding.cancelRead();
    callback(error);
  },

  ref() {
    if (this[kDescriptor] === 0) binding.setRef(true);
    return this;
  },

  unref() {
    if (this[kDescriptor] === 0) binding.setRef(false);
    return this;
  },
});

module.exports = { Socket, kDescriptor };
