package fs

import (
	"fmt"
	"unsafe"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/natives/buffer/codec"
)

// encoding is what a program asked for: text in some encoding, a Buffer, or, as the zero value, nothing.
type encoding struct {
	codec.Encoding
	asText, asBuffer bool
}

func (m *module) toEncoding(v goja.Value) encoding {
	if !v.ToBoolean() {
		return encoding{}
	}
	if goja.IsString(v) {
		if known, ok := codec.Lookup(v.String()); ok {
			return encoding{Encoding: known, asText: true}
		}
		if v.String() == "buffer" {
			return encoding{asBuffer: true}
		}
	}
	panic(m.InvalidArgValue("encoding", v, "is invalid encoding"))
}

// content returns a file's bytes, as a Buffer unless text is wanted. It takes data over.
func (m *module) content(data []byte, as encoding) goja.Value {
	switch {
	case !as.asText:
		return m.Buffer(data)
	case as.Encoding == codec.UTF8 && len(data) <= codec.MaxStringLength && codec.IsASCII(data):
		return engine.ASCIIString(unsafe.String(unsafe.SliceData(data), len(data)))
	}
	return as.Decode(&m.Realm, data)
}

// name returns a file's name, as text unless a Buffer is wanted.
func (m *module) name(name string, as encoding) goja.Value {
	as.asText = !as.asBuffer
	return m.content([]byte(name), as)
}

// encodeData returns the bytes of the string argument called name. They must not be changed.
func (m *module) encodeData(v goja.Value, name string, as codec.Encoding) []byte {
	text, ok := v.(goja.String)
	if !ok {
		panic(m.InvalidArgType(name, v, "string", "Buffer", "TypedArray", "DataView"))
	}
	if ascii, units := engine.StringUnits(text); units == nil && as == codec.UTF8 {
		return bytesOf(ascii)
	}
	return as.Bytes(text)
}

// bytesOf returns a string's own bytes, which must not be changed.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// textToWrite is encodeData for write, which takes an unknown encoding for UTF-8.
func (m *module) textToWrite(v, encodingName goja.Value) []byte {
	as, known := codec.Normalize(encodingName)
	if !known {
		as = codec.UTF8
	}
	if text, ok := v.(goja.String); ok && as == codec.Hex && text.Length()%2 != 0 {
		panic(m.InvalidArgValue("encoding", encodingName, fmt.Sprint("is invalid for data of length ", text.Length())))
	}
	return m.encodeData(v, "buffer", as)
}
