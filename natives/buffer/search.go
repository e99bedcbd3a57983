package buffer

import (
	"bytes"
	"math"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
)

// search is indexOf, or with forward false lastIndexOf.
func (b *buffers) search(call goja.FunctionCall, forward bool) int {
	b.WantBytes(call.This, "buffer")
	offsetValue, name := call.Argument(1), call.Argument(2)
	if goja.IsString(offsetValue) {
		offsetValue, name = realm.Undefined, offsetValue
	}
	offset := math.Trunc(offsetValue.ToFloat())
	needle, step := b.needle(call.Argument(0), name)
	data := b.bytesOf(call.This)
	switch {
	case math.IsNaN(offset) && !forward:
		offset = float64(len(data))
	case offset < 0:
		offset += float64(len(data))
	}
	from := clamp(offset, len(data))
	if len(needle) == 0 {
		return from
	}
	if offset < 0 && !forward || len(needle) < step || len(needle) > len(data) {
		return -1
	}
	needle, from = needle[:len(needle)/step*step], from/step*step
	if forward {
		return firstIndex(data, needle, from, step)
	}
	return lastIndex(data, needle, from, step)
}

// needle returns what to look for. It counts only at multiples of step.
func (b *buffers) needle(v, name goja.Value) (needle []byte, step int) {
	var encoding codec.Encoding
	switch text, isText := v.(goja.String); {
	case goja.IsNumber(v):
		needle = []byte{toByte(v.ToFloat())}
	case isText:
		encoding = b.wantEncoding(name)
		needle = encoding.Bytes(text)
	case isUint8Array(v):
		encoding, _ = codec.Normalize(name)
		needle = b.bytesOf(v)
	default:
		panic(b.InvalidArgType("value", v, "number", "string", "Buffer", "Uint8Array"))
	}
	if encoding == codec.UTF16LE {
		return needle, 2
	}
	return needle, 1
}

func firstIndex(data, needle []byte, from, step int) int {
	for {
		at := bytes.Index(data[from:], needle)
		if at < 0 {
			return -1
		}
		if from += at; from%step == 0 {
			return from
		}
		from++
	}
}

func lastIndex(data, needle []byte, from, step int) int {
	for {
		from = bytes.LastIndex(data[:min(from+len(needle), len(data))], needle)
		if from < 0 || from%step == 0 {
			return from
		}
		from--
	}
}
