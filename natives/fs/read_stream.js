const { Buffer } = require('buffer');
const { Readable, finished } = require('stream');
const { outOfRange } = require('internal/errors');
const { validateInteger } = require('internal/validators');
const { fail } = require('internal/stream/lifecycle');
const { extend, initialize, kFile } = require('./stream_base');

function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = initialize(this, path, given, 'r');
  this[kFile].need('read');
  const { end = Infinity, highWaterMark = 64 * 1024 } = options;
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (this.start > end) throw outOfRange('start', `<= "end" (here: ${end})`, this.start);
  this.end = end;
  this.bytesRead = 0;
  Readable.call(this, { ...options, highWaterMark });
}

extend(ReadStream, Readable, '_readableState');

ReadStream.prototype._read = function (wanted) {
  const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
  if (size <= 0) {
    this.push(null);
    return;
  }
  this[kFile].call('read', [this.fd, Buffer.allocUnsafeSlow(size), 0, size, this.pos], (error, count, buffer) => {
    if (this.destroyed) return;
    if (error) return fail(this, error);
    if (count === 0) return this.push(null);
    if (this.pos !== undefined) this.pos += count;
    this.bytesRead += count;
    // A short chunk is copied, so that keeping it does not keep the whole buffer.
    this.push(count === buffer.length ? buffer : Buffer.from(new Uint8Array(buffer.subarray(0, count)).buffer));
  });
};

ReadStream.prototype.close = function (callback) {
  if (typeof callback === 'function') finished(this, callback);
  this.destroy();
};

exports.ReadStream = ReadStream;
