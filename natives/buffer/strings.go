package buffer

import (
	"math"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
)

// wantEncoding is codec.Want for the methods to which only undefined means UTF-8.
func (b *buffers) wantEncoding(name goja.Value) codec.Encoding {
	if goja.IsUndefined(name) {
		return codec.UTF8
	}
	encoding, known := codec.Lookup(name.String())
	if !known {
		panic(codec.Unknown(&b.Realm, name))
	}
	return encoding
}

func (b *buffers) toString(call goja.FunctionCall) goja.Value {
	start, end := numberOr(call.Argument(1), 0), numberOr(call.Argument(2), math.Inf(1))
	if len(part(b.bytesOf(call.This), start, end)) == 0 {
		return engine.ASCIIString("")
	}
	encoding := b.wantEncoding(call.Argument(0))
	return encoding.Decode(&b.Realm, part(b.bytesOf(call.This), start, end))
}

func (b *buffers) wantText(v goja.Value) goja.String {
	text, ok := v.(goja.String)
	if !ok {
		panic(b.Coded(realm.TypeError, "ERR_INVALID_ARG_TYPE", "argument must be a string"))
	}
	return text
}

func (b *buffers) write(call goja.FunctionCall) goja.Value {
	offset, length, name := call.Argument(1), call.Argument(2), call.Argument(3)
	switch {
	case goja.IsUndefined(offset), goja.IsString(offset) && goja.IsUndefined(length):
		name, offset, length = offset, realm.Undefined, realm.Undefined
	case goja.IsString(length):
		name, length = length, realm.Undefined
	}
	size := len(b.bytesOf(call.This))
	start := b.wantIndex(offset, "offset", 0, size)
	end, encoding := start+b.wantIndex(length, "length", size, size), codec.UTF8
	if name.ToBoolean() {
		encoding = b.wantEncoding(name)
	}
	return engine.Integer(encoding.Write(part(b.bytesOf(call.This), float64(start), float64(end)), b.wantText(call.Argument(0))))
}

// addCodecMethods adds hexSlice, utf8Write and the like. They are undocumented, but packages call them.
func addCodecMethods(methods map[string]method) {
	for _, name := range []string{"ascii", "base64", "base64url", "latin1", "hex", "ucs2", "utf8"} {
		encoding, _ := codec.Lookup(name)
		methods[name+"Slice"] = func(b *buffers, call goja.FunctionCall) goja.Value {
			size := float64(len(b.bytesOf(call.This)))
			start, end := numberOr(call.Argument(0), 0), numberOr(call.Argument(1), size)
			if start < 0 || end < 0 || max(start, end) > size {
				panic(b.Coded(realm.RangeError, "ERR_OUT_OF_RANGE", "Index out of range"))
			}
			return encoding.Decode(&b.Realm, part(b.bytesOf(call.This), start, end))
		}
		methods[name+"Write"] = func(b *buffers, call goja.FunctionCall) goja.Value {
			size, start := float64(len(b.bytesOf(call.This))), numberOr(call.Argument(1), 0)
			length := numberOr(call.Argument(2), size-start)
			strict := encoding == codec.UTF8 || encoding == codec.Latin1 || encoding == codec.ASCII
			switch {
			case !strict && (start < 0 || length < 0 && start <= size):
				panic(b.Coded(realm.RangeError, "ERR_OUT_OF_RANGE", "Index out of range"))
			case start < 0 || start > size:
				panic(b.outOfBounds("offset"))
			case strict && (length < 0 || length > size-start):
				panic(b.outOfBounds("length"))
			}
			return engine.Integer(encoding.Write(part(b.bytesOf(call.This), start, start+length), b.wantText(call.Argument(0))))
		}
	}
}
