package fs

import (
	"fmt"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
)

// encoding is the name of one of Buffer's encodings, or one of the first two below.
type encoding string

const (
	noEncoding   encoding = ""
	asBuffer     encoding = "buffer"
	utf8Encoding encoding = "utf8"
)

func (m *module) bufferClass() goja.Value { return realm.Get(m.Builtin("buffer"), "Buffer") }

func (m *module) isEncoding(v goja.Value) bool {
	return m.Invoke(m.bufferClass(), "isEncoding", v).ToBoolean()
}

func (m *module) toEncoding(v goja.Value) encoding {
	if !v.ToBoolean() {
		return noEncoding
	}
	if goja.IsString(v) {
		if name := encoding(v.String()); name == utf8Encoding || name == "utf-8" {
			return utf8Encoding
		} else if name == asBuffer || m.isEncoding(v) {
			return name
		}
	}
	panic(m.InvalidArgValue("encoding", v, "is invalid encoding"))
}

// content returns a file's bytes as a Buffer or, given an encoding, as text. It takes data over.
func (m *module) content(data []byte, as encoding) goja.Value {
	switch {
	case as == noEncoding:
		return m.Buffer(data)
	case as == utf8Encoding && utf8.Valid(data):
		return m.String(unsafe.String(unsafe.SliceData(data), len(data)))
	}
	return m.Invoke(m.Buffer(data), "toString", m.String(string(as)))
}

// name returns a file's name as text unless a Buffer is wanted.
func (m *module) name(name string, as encoding) goja.Value {
	switch as {
	case asBuffer:
		as = noEncoding
	case noEncoding:
		as = utf8Encoding
	}
	return m.content([]byte(name), as)
}

// encodeData returns the bytes of the string argument called name. They must not be changed.
func (m *module) encodeData(v goja.Value, name string, as encoding) []byte {
	if !goja.IsString(v) {
		panic(m.InvalidArgType(name, v, "string", "Buffer", "TypedArray", "DataView"))
	}
	if as == noEncoding || as == utf8Encoding {
		text := v.String()
		return unsafe.Slice(unsafe.StringData(text), len(text))
	}
	bytes, _ := realm.Bytes(m.Invoke(m.bufferClass(), "from", v, m.String(string(as))))
	return bytes
}

// textToWrite is encodeData for write, which takes an unknown encoding for UTF-8.
func (m *module) textToWrite(text, encodingName goja.Value) []byte {
	as := utf8Encoding
	if goja.IsString(text) && goja.IsString(encodingName) && m.isEncoding(encodingName) {
		as = m.toEncoding(encodingName)
	}
	if as == "hex" && len(text.String())%2 != 0 {
		panic(m.InvalidArgValue("encoding", encodingName, fmt.Sprint("is invalid for data of length ", len(text.String()))))
	}
	return m.encodeData(text, "buffer", as)
}
