package buffer

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
	"nodeglass/natives/util/inspect"
)

// Converting an argument can run JavaScript, which can detach or shrink a buffer. So each method
// converts first, and only then looks at the bytes.
var prototypeMethods = sync.OnceValues(func() (map[string]method, []string) {
	methods := map[string]method{
		"copy": (*buffers).copy, "compare": (*buffers).compare, "equals": (*buffers).equals,
		"toString": (*buffers).toString, "write": (*buffers).write, "toJSON": (*buffers).toJSON,
		"inspect": (*buffers).inspect, "subarray": (*buffers).subarray,
		"slice": func(b *buffers, call goja.FunctionCall) goja.Value {
			return b.Invoke(call.This, "subarray", call.Argument(0), call.Argument(1))
		},
		"swap16": swapper(2), "swap32": swapper(4), "swap64": swapper(8),
		"fill": func(b *buffers, call goja.FunctionCall) goja.Value {
			b.fill(call.This, call.Argument(0), call.Argument(1), call.Argument(2), call.Argument(3))
			return call.This
		},
		"indexOf":     func(b *buffers, call goja.FunctionCall) goja.Value { return engine.Integer(b.search(call, true)) },
		"lastIndexOf": func(b *buffers, call goja.FunctionCall) goja.Value { return engine.Integer(b.search(call, false)) },
		"includes":    func(b *buffers, call goja.FunctionCall) goja.Value { return b.ToValue(b.search(call, true) >= 0) },
	}
	addNumberMethods(methods)
	addCodecMethods(methods)
	names := append(slices.Sorted(maps.Keys(methods)), "toLocaleString")
	for _, name := range names {
		if strings.Contains(name, "UInt") {
			names = append(names, strings.Replace(name, "UInt", "Uint", 1))
		}
	}
	return methods, names
})

var aliases = strings.NewReplacer("Uint", "UInt", "toLocaleString", "toString")

func (b *buffers) installMethods() {
	methods, names := prototypeMethods()
	made := map[string]goja.Value{} // an alias is the same function
	create := func(name string) goja.Value {
		if name = aliases.Replace(name); made[name] == nil {
			run := methods[name]
			made[name] = b.Function(name, 0, func(call goja.FunctionCall) goja.Value { return run(b, call) })
		}
		return made[name]
	}
	b.Lazy(b.prototype, names, realm.Plain, create)
	b.DefineSymbol(b.prototype, inspect.For(b.Process).Custom, create("inspect"), realm.Plain)
	for _, legacy := range [][2]string{{"parent", "buffer"}, {"offset", "byteOffset"}} {
		b.Accessor(b.prototype, legacy[0], realm.Enumerable, func(this goja.Value) goja.Value {
			if !b.InstanceOf(this, b.class) {
				return realm.Undefined
			}
			return realm.Get(this, legacy[1])
		}, nil)
	}
}

// bytesOf returns the memory of a method's receiver.
func (b *buffers) bytesOf(this goja.Value) []byte {
	data, ok := realm.Bytes(this)
	if !ok {
		panic(b.Coded(realm.TypeError, "ERR_INVALID_ARG_TYPE", "argument must be a buffer"))
	}
	return data
}

// clamp cuts a number to an index between 0 and limit. NaN gives 0.
func clamp(n float64, limit int) int {
	if !(n > 0) {
		return 0
	}
	return int(min(n, float64(limit)))
}

// numberOr converts an optional argument.
func numberOr(v goja.Value, fallback float64) float64 {
	if goja.IsUndefined(v) {
		return fallback
	}
	return v.ToFloat()
}

func (b *buffers) copy(call goja.FunctionCall) goja.Value {
	for i, v := range []goja.Value{call.This, call.Argument(0)} {
		if _, ok := realm.Bytes(v); !ok {
			b.wantUint8Array(v, []string{"source", "target"}[i])
		}
	}
	position := func(index int, fallback float64) float64 {
		n := math.Floor(numberOr(call.Argument(index), fallback))
		if math.IsNaN(n) || math.IsInf(n, 0) {
			return 0
		}
		return n
	}
	targetStart, sourceStart, sourceEnd := position(1, 0), position(2, 0), position(3, realm.MaxSafeInteger)
	source, target := b.bytesOf(call.This), b.bytesOf(call.Argument(0))
	switch {
	case targetStart < 0:
		panic(b.OutOfRange("targetStart", ">= 0", engine.Number(targetStart)))
	case sourceStart < 0 || sourceStart > float64(len(source)):
		panic(b.OutOfRange("sourceStart", ">= 0 && <= "+strconv.Itoa(len(source)), engine.Number(sourceStart)))
	case sourceEnd < 0:
		panic(b.OutOfRange("sourceEnd", ">= 0", engine.Number(sourceEnd)))
	}
	return engine.Integer(copy(target[clamp(targetStart, len(target)):], part(source, sourceStart, sourceEnd)))
}

// part is data[start:end], cut to fit.
func part(data []byte, start, end float64) []byte {
	data = data[:clamp(end, len(data))]
	return data[clamp(start, len(data)):]
}

func (b *buffers) equals(call goja.FunctionCall) goja.Value {
	return b.ToValue(bytes.Equal(b.wantUint8Array(call.Argument(0), "otherBuffer"), b.bytesOf(call.This)))
}

func (b *buffers) compare(call goja.FunctionCall) goja.Value {
	chosen := func(data []byte, name string, first int) []byte {
		start := b.wantIndex(call.Argument(first), name+"Start", 0, realm.MaxSafeInteger)
		return part(data, float64(start), float64(b.wantIndex(call.Argument(first+1), name+"End", len(data), len(data))))
	}
	target := chosen(b.wantUint8Array(call.Argument(0), "target"), "target", 1)
	return engine.Integer(bytes.Compare(chosen(b.bytesOf(call.This), "source", 3), target))
}

func (b *buffers) subarray(call goja.FunctionCall) goja.Value {
	bounds := [2]float64{math.Trunc(numberOr(call.Argument(0), 0)), math.Trunc(numberOr(call.Argument(1), math.Inf(1)))}
	length := len(b.bytesOf(call.This))
	for i, bound := range bounds {
		if bound < 0 {
			bounds[i] += float64(length)
		}
	}
	view, _ := engine.ViewOf(call.This)
	start, end := clamp(bounds[0], length), clamp(bounds[1], length)
	if start >= end { // the constructor sees to detached memory
		return b.viaUint8Array(view.Buffer, engine.Integer(view.ByteOffset+start), engine.Integer(0))
	}
	return engine.NewByteView(view.Buffer, view.ByteOffset+start, end-start, b.prototype)
}

func (b *buffers) toJSON(call goja.FunctionCall) goja.Value {
	data := b.bytesOf(call.This)
	items := make([]goja.Value, len(data))
	for i, c := range data {
		items[i] = engine.Integer(int(c))
	}
	return b.Record("type", "Buffer", "data", b.Array(items...))
}

func swapper(size int) method {
	return func(b *buffers, call goja.FunctionCall) goja.Value {
		data := b.bytesOf(call.This)
		if len(data)%size != 0 {
			panic(b.Coded(realm.RangeError, "ERR_INVALID_BUFFER_SIZE", "Buffer size must be a multiple of %d-bits", size*8))
		}
		for word := range slices.Chunk(data, size) {
			slices.Reverse(word)
		}
		return call.This
	}
}

func (b *buffers) fill(this, value, startValue, endValue, name goja.Value) {
	var pattern []byte
	switch text, isText := value.(goja.String); {
	case isText:
		if goja.IsUndefined(startValue) || goja.IsString(startValue) {
			name, startValue = startValue, realm.Undefined
		} else if goja.IsString(endValue) {
			name, endValue = endValue, realm.Undefined
		}
		if !realm.IsNullish(name) {
			b.WantString(name, "encoding")
		}
		if pattern = codec.Want(&b.Realm, name).Bytes(text); text.Length() == 0 {
			pattern = []byte{0}
		}
	case engine.KindOf(value) == engine.KindTypedArray, engine.KindOf(value) == engine.KindDataView:
		pattern = b.bytesOf(value)
	default:
		pattern = []byte{toByte(value.ToFloat())}
	}
	target := b.bytesOf(this)
	if realm.Get(this, "length").ToInteger() > int64(len(target)) {
		panic(b.outOfBounds(""))
	}
	if !goja.IsUndefined(startValue) {
		start := b.wantIndex(startValue, "offset", 0, realm.MaxSafeInteger)
		target = part(target, float64(start), float64(b.wantIndex(endValue, "end", len(target), len(target))))
	}
	if len(pattern) == 0 && len(target) > 0 {
		panic(b.InvalidArgValue("value", value, "is invalid"))
	}
	for done := copy(target, pattern); done < len(target); done *= 2 {
		copy(target[done:], target[:done])
	}
}

// toByte converts a number as storing it in a Uint8Array does.
func toByte(n float64) byte {
	if n = math.Mod(n, 256); math.IsNaN(n) {
		return 0
	}
	return byte(int(n))
}

func (b *buffers) inspect(call goja.FunctionCall) goja.Value {
	data := b.bytesOf(call.This)
	this, options := call.This.(*goja.Object), call.Argument(1)
	text := inspect.HexBytes(data, clamp(b.inspectMaxBytes, len(data)))
	if keys := engine.NonIndexKeys(this, realm.Get(options, "showHidden").ToBoolean()); len(keys) > 0 && options.ToBoolean() {
		extras := b.NewObject()
		for _, key := range keys {
			engine.DefineKey(extras, key, engine.GetKey(this, key))
		}
		oneLine := inspect.Options{}.Merge(options).With(inspect.BreakLength, goja.PositiveInf()).With(inspect.Compact, b.ToValue(true))
		if len(data) > 0 {
			text += ", "
		}
		text += strings.TrimSuffix(strings.TrimPrefix(inspect.For(b.Process).Inspect(extras, oneLine), "{ "), " }")
	}
	name := "Buffer"
	if class := realm.Get(this, "constructor"); engine.IsFunction(class) {
		name = engine.Text(realm.Get(class, "name"))
	}
	return engine.FromText("<" + name + " " + text + ">")
}
