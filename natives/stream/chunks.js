const { Buffer } = require('buffer');

/** Returns a Buffer over the same memory as a typed array or a DataView. */
exports.toBuffer = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
