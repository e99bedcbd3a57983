const { Buffer } = require('buffer');
const { Writable } = require('stream');
const { codedError } = require('internal/errors');
const { validateBoolean } = require('internal/validators');
const { extend, initialize, kFile } = require('./stream_base');

const maxEmptyWrites = 5;

function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = initialize(this, path, given, 'w');
  const file = this[kFile];
  if (file.fs.write || !file.fs.writev) file.need('write');
  else this._write = null;
  if (file.fs.writev) file.need('writev');
  else this._writev = null;
  this.flush = options.flush ?? false;
  validateBoolean(this.flush, 'options.flush');
  if (this.flush) file.need('fsync');
  this.bytesWritten = 0;
  Writable.call(this, { ...options, decodeStrings: true });
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}

extend(WriteStream, Writable, '_writableState');

// Writes until all is written: options.fs may take less than it is given.
function writeFully(stream, method, chunks, callback, emptyWrites = 0) {
  const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const data = method === 'write' ? [chunks[0], 0, size] : [chunks];
  stream[kFile].call(method, [stream.fd, ...data, stream.pos], (error, written) => {
    if (error && error.code !== 'EAGAIN') return callback(error);
    if (stream.destroyed) {
      return callback(codedError(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`));
    }
    const count = error ? 0 : written;
    stream.bytesWritten += count;
    if (stream.pos !== undefined) stream.pos += count;
    if (count >= size) return callback();
    if (count === 0 && emptyWrites === maxEmptyWrites) {
      return callback(codedError(Error, 'ERR_SYSTEM_ERROR', `A system error occurred: ${method} failed`));
    }
    writeFully(stream, method, [Buffer.concat(chunks).subarray(count)], callback, count === 0 ? emptyWrites + 1 : 0);
  });
}

WriteStream.prototype._write = function (chunk, _encoding, callback) {
  writeFully(this, 'write', [chunk], callback);
};

WriteStream.prototype._writev = function (writes, callback) {
  const chunks = writes.map((write) => write.chunk);
  writeFully(this, 'writev', chunks, callback);
};

WriteStream.prototype.close = function (callback) {
  if (callback && this.closed) {
    process.nextTick(callback);
    return;
  }
  if (callback) this.on('close', callback);
  if (!this.autoClose) this.on('finish', this.destroy);
  this.end();
};

WriteStream.prototype.destroySoon = WriteStream.prototype.end;

exports.WriteStream = WriteStream;
