const { Buffer } = require('buffer');
const { defineLazy } = require('internal/classes');
const { invalidArgType } = require('internal/errors');
const { deliver } = require('internal/timers/binding');
const constants = require('./constants');
const { formats, pushLast, readAll } = require('./formats');

function toBytes(input) {
  if (ArrayBuffer.isView(input)) return input;
  if (typeof input === 'string' || input instanceof ArrayBuffer || input instanceof SharedArrayBuffer)
    return Buffer.from(input);
  throw invalidArgType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], input);
}

/** Checks the arguments now, and returns the function that does the work. It needs no stream. */
function prepare(name, input, options) {
  const settings = formats[name](options ?? {});
  const bytes = toBytes(input);
  return () => {
    const handle = settings.open();
    try {
      const buffer = readAll(handle, settings, pushLast(handle, settings, bytes));
      if (!options?.info) return buffer;
      const engine = Object.assign(new exports[name](options), { bytesWritten: bytes.byteLength - handle.unread() });
      return { buffer, engine: engine.destroy() };
    } finally {
      handle.close();
    }
  };
}

exports.crc32 = require('./binding').crc32;
defineLazy(exports, Object.keys(formats), (name) => require('./streams')[name]);

for (const name of Object.keys(formats)) {
  const method = name[0].toLowerCase() + name.slice(1);
  exports[`create${name}`] = (options) => new exports[name](options);
  exports[`${method}Sync`] = (input, options) => prepare(name, input, options)();
  exports[method] = (input, options, callback) => {
    if (typeof options === 'function') [options, callback] = [undefined, options];
    deliver('ZLIB', prepare(name, input, options), callback);
  };
}

const codes = {};
for (const name of 'OK STREAM_END NEED_DICT ERRNO STREAM_ERROR DATA_ERROR MEM_ERROR BUF_ERROR VERSION_ERROR'.split(
  ' ',
)) {
  codes[`Z_${name}`] = constants[`Z_${name}`];
  codes[constants[`Z_${name}`]] = `Z_${name}`;
}
Object.defineProperties(exports, {
  constants: { value: constants, enumerable: true },
  codes: { value: Object.freeze(codes), enumerable: true },
});

// The deprecated spelling zlib.Z_SYNC_FLUSH, which packages still use.
for (const name in constants) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(exports, name, { value: constants[name] });
}
