// The subclasses behind v8.serialize and v8.deserialize. They write a view without the rest of its buffer.

const { Buffer } = require('buffer');
const { Deserializer, Serializer } = require('v8');

// A class is written as its position here.
const VIEWS = [
  ...[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array],
  ...[Float32Array, Float64Array, DataView, Buffer, BigInt64Array, BigUint64Array, Float16Array],
];

class DefaultSerializer extends Serializer {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  _writeHostObject(view) {
    const name = view.constructor === Buffer ? 'Buffer' : view[Symbol.toStringTag];
    const type = VIEWS.findIndex((View) => View.name === name);
    if (type < 0) throw new this._getDataCloneError(`Unserializable host object: ${require('util').inspect(view)}`);
    this.writeUint32(type);
    this.writeUint32(view.byteLength);
    this.writeRawBytes(view);
  }
}

class DefaultDeserializer extends Deserializer {
  _readHostObject() {
    const View = VIEWS[this.readUint32()];
    const bytes = this.readRawBytes(this.readUint32());
    return View === Buffer ? bytes : new View(bytes.buffer);
  }
}

function serialize(value) {
  const serializer = new DefaultSerializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

function deserialize(buffer) {
  const deserializer = new DefaultDeserializer(buffer);
  deserializer.readHeader();
  return deserializer.readValue();
}

module.exports = { DefaultSerializer, DefaultDeserializer, serialize, deserialize };
