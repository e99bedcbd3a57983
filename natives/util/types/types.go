// Package types is util.types.
package types

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// IsError reports whether v is a real error of any context, or inherits from this one's Error.
func IsError(p *loader.Process, v goja.Value) bool {
	return engine.KindOf(v) == engine.KindError || p.InstanceOf(v, p.Intrinsic("Error"))
}

// IsURL reports whether v looks like a WHATWG URL, as opposed to the result of url.parse.
func IsURL(v goja.Value) bool {
	return realm.Get(v, "href").ToBoolean() && realm.Get(v, "protocol").ToBoolean() &&
		goja.IsUndefined(realm.Get(v, "auth")) && goja.IsUndefined(realm.Get(v, "path"))
}

// IsAnyArrayBuffer reports whether v is an ArrayBuffer or a SharedArrayBuffer.
func IsAnyArrayBuffer(v goja.Value) bool {
	kind := engine.KindOf(v)
	return kind == engine.KindArrayBuffer || kind == engine.KindSharedArrayBuffer
}

const names = "ArgumentsObject ArrayBuffer AsyncFunction BigIntObject BooleanObject Date External GeneratorFunction" +
	" GeneratorObject Map MapIterator ModuleNamespaceObject NativeError NumberObject Promise Proxy RegExp Set SetIterator" +
	" SharedArrayBuffer StringObject SymbolObject WeakMap WeakSet AnyArrayBuffer BoxedPrimitive ArrayBufferView DataView" +
	" TypedArray Uint8Array Uint8ClampedArray Uint16Array Uint32Array Int8Array Int16Array Int32Array Float16Array" +
	" Float32Array Float64Array BigInt64Array BigUint64Array KeyObject CryptoKey"

// Exports returns the module.
func Exports(p *loader.Process) *goja.Object {
	o := p.NewObject()
	p.Lazy(o, strings.Fields("is"+strings.ReplaceAll(names, " ", " is")), realm.Plain, func(name string) goja.Value {
		test := predicate(p, strings.TrimPrefix(name, "is"))
		return p.Function(name, 1, func(call goja.FunctionCall) goja.Value { return p.ToValue(test(call.Argument(0))) })
	})
	return o
}

func ofKind(kind engine.Kind) func(goja.Value) bool {
	return func(v goja.Value) bool { return engine.KindOf(v) == kind }
}

func instanceOfBuiltin(p *loader.Process, id, class string) func(goja.Value) bool {
	return func(v goja.Value) bool {
		return p.HasLoaded(id) && p.InstanceOf(v, p.Builtin(id).Get(class).(*goja.Object))
	}
}

func predicate(p *loader.Process, name string) func(goja.Value) bool {
	switch name {
	case "ArgumentsObject":
		return ofKind(engine.KindArguments)
	case "GeneratorObject":
		return ofKind(engine.KindGenerator)
	case "MapIterator":
		return ofKind(engine.KindMapIterator)
	case "SetIterator":
		return ofKind(engine.KindSetIterator)
	case "ModuleNamespaceObject":
		return ofKind(engine.KindModule)
	case "NativeError":
		return ofKind(engine.KindError)
	case "BoxedPrimitive":
		return ofKind(engine.KindBoxed)
	case "AnyArrayBuffer":
		return IsAnyArrayBuffer
	case "AsyncFunction", "GeneratorFunction":
		return func(v goja.Value) bool {
			if !engine.IsFunction(v) {
				return false
			}
			_, async, generator := engine.FunctionTraits(v.(*goja.Object))
			return name == "AsyncFunction" && async || name == "GeneratorFunction" && generator
		}
	case "BigIntObject", "BooleanObject", "NumberObject", "StringObject", "SymbolObject":
		kind := strings.ToLower(strings.TrimSuffix(name, "Object"))
		return func(v goja.Value) bool {
			return engine.KindOf(v) == engine.KindBoxed && realm.TypeOf(engine.Unbox(v.(*goja.Object))) == kind
		}
	case "KeyObject":
		return instanceOfBuiltin(p, "internal/crypto/keys", name)
	case "CryptoKey":
		return instanceOfBuiltin(p, "internal/crypto/webcrypto", name)
	}
	// The rest are named as a kind or as the type of a view is. Nothing is an External.
	return func(v goja.Value) bool {
		view, isView := engine.ViewOf(v)
		return engine.KindOf(v) == name || view.Type == name || isView && name == "ArrayBufferView"
	}
}
