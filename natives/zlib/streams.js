const { Buffer } = require('buffer');
const { Transform, finished } = require('stream');
const { inherit } = require('internal/classes');
const { codedError } = require('internal/errors');
const { afterIO } = require('internal/timers/binding');
const { Z_SYNC_FLUSH } = require('./constants');
const { formats, inRange, pull, pushLast, readAll, readLevel, readStrategy } = require('./formats');

const kSettings = Symbol('settings');
const kResume = Symbol('resume');
/** Marks an empty chunk that stands for a flush, so that it keeps its place among the writes. */
const kFlush = Symbol('flush');

function ZlibBase(options, settings) {
  Transform.call(this, { ...options, flush: undefined, encoding: null, objectMode: false, writableObjectMode: false });
  this[kSettings] = settings;
  this._handle = settings.open();
  this._chunkSize = settings.chunkSize;
  this._level = settings.level;
  this._strategy = settings.strategy;
  this.bytesWritten = 0;
}

/** Passes output on until the input is used up, pausing while the reader lags. */
function drain(stream, mustBeWhole, done) {
  while (stream._handle) {
    let output;
    try {
      output = pull(stream._handle, stream._chunkSize, mustBeWhole);
    } catch (error) {
      return stream.destroy(error);
    }
    if (!output) return done(output === null);
    if (!stream.push(output)) {
      stream[kResume] = () => afterIO('ZLIB', () => drain(stream, mustBeWhole, done));
      return;
    }
  }
  done(false);
}

inherit(ZlibBase, Transform, {
  _transform(chunk, _encoding, callback) {
    const { flushes, flush } = this[kSettings];
    this._handle.push(chunk, flushes[chunk[kFlush] ?? flush]);
    afterIO('ZLIB', () =>
      drain(this, true, (hasEnded) => {
        const unread = this._handle?.unread() ?? 0;
        this.bytesWritten += chunk.length - unread;
        if (hasEnded && unread > 0 && this[kSettings].rejectsJunk) {
          const message = 'Trailing junk found after the end of the compressed stream';
          return callback(codedError(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', message));
        }
        if (hasEnded && unread > 0) this.push(null);
        callback();
      }),
    );
  },

  _flush(callback) {
    const mustBeWhole = pushLast(this._handle, this[kSettings], Buffer.alloc(0));
    afterIO('ZLIB', () => drain(this, mustBeWhole, () => callback()));
  },

  // So that 'finish' does not wait for the output to be read. Transform then flushes on 'prefinish'.
  _final(callback) {
    callback();
  },

  _read(size) {
    const resume = this[kResume];
    this[kResume] = undefined;
    if (resume) resume();
    else Transform.prototype._read.call(this, size);
  },

  _destroy(error, callback) {
    this._handle?.close();
    this._handle = null;
    callback(error);
  },

  flush(kind, callback) {
    if (typeof kind === 'function') [kind, callback] = [undefined, kind];
    const { flushes, defaultFlush } = this[kSettings];
    const marker = Object.assign(Buffer.alloc(0), {
      [kFlush]: inRange(kind, 'kind', 0, flushes.length - 1, defaultFlush),
    });
    if (!this.writableEnded) this.write(marker, '', callback);
    else if (callback && this.writableFinished) process.nextTick(callback);
    else if (callback) this.once('end', callback);
  },

  params(level, strategy, callback) {
    const wanted = { _level: readLevel(level, 'level'), _strategy: readStrategy(strategy, 'strategy') };
    if (wanted._level === this._level && wanted._strategy === this._strategy) return process.nextTick(callback);
    this.flush(Z_SYNC_FLUSH, () => {
      if (this.destroyed) return;
      Object.assign(this, wanted)._handle.setLevel(wanted._level);
      callback?.();
    });
  },

  /** Undocumented, but packages call it to compress synchronously. */
  _processChunk(chunk, flush) {
    this._handle.push(chunk, this[kSettings].flushes[flush]);
    return readAll(this._handle, this[kSettings], true);
  },

  reset() {
    this._handle.close();
    this._handle = this[kSettings].open();
  },

  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },

  get _closed() {
    return !this._handle;
  },
});

for (const [name, readSettings] of Object.entries(formats)) {
  const Class = function (options) {
    if (!(this instanceof Class)) return new Class(options);
    ZlibBase.call(this, options, readSettings(options ?? {}));
  };
  inherit(Object.defineProperty(Class, 'name', { value: name }), ZlibBase);
  exports[name] = Class;
}
