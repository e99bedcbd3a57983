package buffer

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
	"nodeglass/natives/util/types"
)

type method = func(b *buffers, call goja.FunctionCall) goja.Value

var statics = []struct {
	name   string
	length int
	run    method
}{
	{"from", 3, func(b *buffers, call goja.FunctionCall) goja.Value {
		return b.from(call.Argument(0), call.Argument(1), call.Argument(2))
	}},
	{"copyBytesFrom", 3, (*buffers).copyBytesFrom},
	{"of", 0, func(b *buffers, call goja.FunctionCall) goja.Value {
		return b.viaUint8Array(b.Array(slices.Clone(call.Arguments)...))
	}},
	{"alloc", 3, func(b *buffers, call goja.FunctionCall) goja.Value {
		size, fill, encoding := b.wantSize(call.Argument(0)), call.Argument(1), call.Argument(2)
		buffer := b.allocate(size)
		if size > 0 && !goja.IsUndefined(fill) {
			b.fill(buffer, fill, engine.Integer(0), engine.Integer(size), encoding)
		}
		return buffer
	}},
	{"allocUnsafe", 1, func(b *buffers, call goja.FunctionCall) goja.Value {
		return b.filled(b.wantSize(call.Argument(0)), func(target []byte) int { return len(target) })
	}},
	{"allocUnsafeSlow", 1, func(b *buffers, call goja.FunctionCall) goja.Value { return b.allocate(b.wantSize(call.Argument(0))) }},
	{"isBuffer", 1, func(b *buffers, call goja.FunctionCall) goja.Value {
		return b.ToValue(b.InstanceOf(call.Argument(0), b.class))
	}},
	{"compare", 2, func(b *buffers, call goja.FunctionCall) goja.Value {
		return engine.Integer(bytes.Compare(b.wantUint8Array(call.Argument(0), "buf1"), b.wantUint8Array(call.Argument(1), "buf2")))
	}},
	{"isEncoding", 1, func(b *buffers, call goja.FunctionCall) goja.Value {
		if !goja.IsString(call.Argument(0)) {
			return b.ToValue(false)
		}
		_, known := codec.Lookup(call.Argument(0).String())
		return b.ToValue(known)
	}},
	{"concat", 2, (*buffers).concat},
	{"byteLength", 2, (*buffers).byteLength},
}

func isUint8Array(v goja.Value) bool {
	view, _ := engine.ViewOf(v)
	return view.Type == "Uint8Array"
}

func (b *buffers) wantUint8Array(v goja.Value, name string) []byte {
	if !isUint8Array(v) {
		panic(b.InvalidArgType(name, v, "Buffer", "Uint8Array"))
	}
	data, _ := realm.Bytes(v)
	return data
}

// outOfBounds returns ERR_BUFFER_OUT_OF_BOUNDS. The name of the argument may be empty.
func (b *buffers) outOfBounds(name string) *goja.Object {
	message := "Attempt to access memory outside buffer bounds"
	if name != "" {
		message = `"` + name + `" is outside of buffer bounds`
	}
	return b.Coded(realm.RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", "%s", message)
}

func (b *buffers) from(source, second, third goja.Value) *goja.Object {
	if text, ok := source.(goja.String); ok {
		return b.fromString(text, second)
	}
	if o, ok := source.(*goja.Object); ok && !engine.IsFunction(o) {
		if buffer := b.fromObject(o, second, third); buffer != nil {
			return buffer
		}
	}
	panic(b.InvalidArgType("first argument", source, "string", "Buffer", "ArrayBuffer", "Array", "Array-like Object"))
}

func (b *buffers) fromString(text goja.String, name goja.Value) *goja.Object {
	encoding := codec.UTF8
	if goja.IsString(name) {
		encoding = codec.Want(&b.Realm, name)
	}
	return b.filled(encoding.ByteLength(text), func(target []byte) int { return encoding.Write(target, text) })
}

// fromObject returns nil for an object that stands for no bytes.
func (b *buffers) fromObject(o *goja.Object, second, third goja.Value) *goja.Object {
	if types.IsAnyArrayBuffer(o) {
		return b.sharing(o, second, third)
	}
	if realm.Get(o, "valueOf").ToBoolean() {
		if v := b.Invoke(o, "valueOf"); v != o && (goja.IsString(v) || realm.IsObject(v) && !engine.IsFunction(v)) {
			engine.Descend(b.Runtime)
			defer engine.Ascend(b.Runtime)
			return b.from(v, second, third)
		}
	}
	if !goja.IsUndefined(realm.Get(o, "length")) || types.IsAnyArrayBuffer(realm.Get(o, "buffer")) {
		return b.fromElements(o)
	}
	if data := realm.Get(o, "data"); realm.Get(o, "type").StrictEquals(b.String("Buffer")) && engine.IsArray(data) {
		return b.fromElements(data.(*goja.Object))
	}
	if convert := realm.GetSymbol(o, goja.SymToPrimitive); engine.IsFunction(convert) {
		if text, ok := b.Call(convert, o, b.String("string")).(goja.String); ok {
			return b.fromString(text, second)
		}
	}
	return nil
}

func (b *buffers) fromElements(list *goja.Object) *goja.Object {
	if isUint8Array(list) {
		return b.copyOf(b.wantUint8Array(list, "value"))
	}
	length := realm.Get(list, "length")
	if !goja.IsNumber(length) || !(length.ToFloat() > 0) {
		return b.allocate(0)
	}
	buffer := b.filled(int(length.ToInteger()), func(target []byte) int { return len(target) })
	b.Call(realm.Get(b.prototype.Prototype(), "set"), buffer, list)
	return buffer
}

// sharing returns a Buffer over a part of an ArrayBuffer.
func (b *buffers) sharing(memory *goja.Object, offsetValue, lengthValue goja.Value) *goja.Object {
	offset := offsetValue.ToFloat()
	if math.IsNaN(offset) {
		offset = 0
	}
	data, _ := engine.BufferBytes(memory)
	room := float64(len(data)) - offset
	if room < 0 {
		panic(b.outOfBounds("offset"))
	}
	if !goja.IsUndefined(lengthValue) {
		length := lengthValue.ToFloat()
		if length > room {
			panic(b.outOfBounds("length"))
		}
		lengthValue = engine.Number(max(length, 0))
	}
	return b.viaUint8Array(memory, engine.Number(offset), lengthValue)
}

// wantIndex returns an optional integer argument between 0 and limit.
func (b *buffers) wantIndex(v goja.Value, name string, fallback, limit int) int {
	if goja.IsUndefined(v) {
		return fallback
	}
	return int(b.WantInteger(v, name, 0, int64(limit)))
}

func (b *buffers) copyBytesFrom(call goja.FunctionCall) goja.Value {
	if engine.KindOf(call.Argument(0)) != engine.KindTypedArray {
		panic(b.InvalidArgType("view", call.Argument(0), "TypedArray"))
	}
	view, _ := engine.ViewOf(call.Argument(0))
	if view.Length == 0 {
		return b.allocate(0)
	}
	start := b.wantIndex(call.Argument(1), "offset", 0, realm.MaxSafeInteger)
	if start >= view.Length {
		return b.allocate(0)
	}
	end := min(start+b.wantIndex(call.Argument(2), "length", view.Length, realm.MaxSafeInteger), view.Length)
	data, _ := realm.Bytes(call.Argument(0))
	size := view.ByteLength / view.Length
	return b.copyOf(data[start*size : end*size])
}

func (b *buffers) concat(call goja.FunctionCall) goja.Value {
	wanted, items := call.Argument(1), b.WantArray(call.Argument(0), "list")
	if len(items) == 0 {
		return b.allocate(0)
	}
	size, total := b.wantIndex(wanted, "length", -1, realm.MaxSafeInteger), 0
	parts := make([][]byte, len(items))
	for i, item := range items {
		if !isUint8Array(item) {
			b.wantUint8Array(item, "list["+strconv.Itoa(i)+"]")
		}
		parts[i], _ = realm.Bytes(item)
		total += len(parts[i])
	}
	if size < 0 {
		size = total
	}
	return b.filled(size, func(target []byte) int {
		for _, part := range parts {
			target = target[copy(target, part):]
		}
		clear(target)
		return size
	})
}

func (b *buffers) byteLength(call goja.FunctionCall) goja.Value {
	switch source := call.Argument(0).(type) {
	case goja.String:
		encoding, _ := codec.Normalize(call.Argument(1))
		return engine.Integer(encoding.ByteLength(source))
	case *goja.Object:
		if _, isView := engine.ViewOf(source); isView || types.IsAnyArrayBuffer(source) {
			return realm.Get(source, "byteLength")
		}
	}
	panic(b.InvalidArgType("string", call.Argument(0), "string", "Buffer", "ArrayBuffer"))
}
