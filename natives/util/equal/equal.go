// Package equal is deep equality, as assert and util.isDeepStrictEqual define it.
package equal

import (
	"bytes"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/types"
)

// Mode says what must be the same.
type Mode int

// The modes.
const (
	Loose        Mode = iota // primitives by ==; symbols and prototypes are ignored
	Partial                  // actual may have more than expected; prototypes are ignored
	AnyPrototype             // strict but for prototypes
	Strict
)

type comparison struct {
	*loader.Process
	mode Mode
	// open holds the objects that are being compared, on either side, to end cycles.
	open [2]map[*goja.Object]bool
}

// Deep compares two values.
func Deep(p *loader.Process, actual, expected goja.Value, mode Mode) bool {
	c := comparison{Process: p, mode: mode}
	return c.values(actual, expected)
}

// Loosely is ==, except that NaN equals itself.
func Loosely(a, b goja.Value) bool { return a.Equals(b) || goja.IsNaN(a) && goja.IsNaN(b) }

// asObject leaves functions out, which are equal only to themselves.
func asObject(v goja.Value) (*goja.Object, bool) {
	o, ok := v.(*goja.Object)
	return o, ok && !engine.IsFunction(o)
}

func (c *comparison) values(actual, expected goja.Value) bool {
	a, aIsObject := asObject(actual)
	b, bIsObject := asObject(expected)
	switch {
	case aIsObject != bIsObject:
		return false
	case !aIsObject && c.mode == Loose:
		return Loosely(actual, expected)
	case !aIsObject || a == b:
		return actual.SameAs(expected)
	}
	if c.open[0] == nil {
		c.open = [2]map[*goja.Object]bool{{}, {}}
	}
	if c.open[0][a] || c.open[1][b] {
		return c.open[0][a] && c.open[1][b]
	}
	engine.Poll(c.Runtime)
	engine.Descend(c.Runtime)
	c.open[0][a], c.open[1][b] = true, true
	same := c.sameClass(a, b) && c.objects(a, b)
	delete(c.open[0], a)
	delete(c.open[1], b)
	engine.Ascend(c.Runtime)
	return same
}

func (c *comparison) sameClass(a, b *goja.Object) bool {
	if !realm.GetSymbol(a, goja.SymToStringTag).StrictEquals(realm.GetSymbol(b, goja.SymToStringTag)) {
		return false
	}
	if c.mode != Strict {
		return true
	}
	class := realm.Get(a, "constructor")
	if !goja.IsUndefined(class) && !engine.HasOwn(a, c.String("constructor")) {
		return class.StrictEquals(realm.Get(b, "constructor"))
	}
	return a.Prototype() == b.Prototype()
}

// family is the kind of an object as far as equality cares.
func family(o *goja.Object) engine.Kind {
	switch kind := engine.KindOf(o); {
	case engine.IsArray(o):
		return engine.KindArray
	case kind == engine.KindProxy, kind == engine.KindHost:
		return engine.KindObject
	default:
		return kind
	}
}

func (c *comparison) objects(a, b *goja.Object) bool {
	kind := family(a)
	if kind != family(b) {
		return false
	}
	switch kind {
	case engine.KindArray:
		return c.properties(a, b, engine.NonIndexKeys) && c.arrays(a, b)
	case engine.KindTypedArray, engine.KindDataView:
		return c.views(a, b) && c.properties(a, b, engine.NonIndexKeys)
	}
	return c.contents(a, b, kind) && c.properties(a, b, engine.OwnKeys)
}

// contents compares what is not in enumerable properties.
func (c *comparison) contents(a, b *goja.Object, kind engine.Kind) bool {
	switch kind {
	case engine.KindMap, engine.KindSet:
		return c.collections(a, b)
	case engine.KindDate, engine.KindBoxed:
		return engine.Unbox(a).SameAs(engine.Unbox(b))
	case engine.KindRegExp:
		return c.sameFields(a, b, "source", "flags", "lastIndex")
	case engine.KindArrayBuffer, engine.KindSharedArrayBuffer:
		aBytes, _ := engine.BufferBytes(a)
		bBytes, _ := engine.BufferBytes(b)
		return c.bytes(aBytes, bBytes)
	case engine.KindWeakMap, engine.KindWeakSet, engine.KindPromise:
		return false
	}
	tag := realm.GetSymbol(a, goja.SymToStringTag)
	if kind != engine.KindError && goja.IsUndefined(tag) {
		return true
	}
	switch isError := types.IsError(c.Process, a); {
	case isError != types.IsError(c.Process, b):
		return false
	case isError:
		return c.errors(a, b)
	case tag.StrictEquals(c.String("KeyObject")):
		return c.Invoke(a, "equals", b).ToBoolean()
	case tag.StrictEquals(c.String("CryptoKey")):
		return c.values(c.describeKey(a), c.describeKey(b))
	}
	return !types.IsURL(a) || c.sameFields(a, b, "href")
}

func (c *comparison) describeKey(key *goja.Object) goja.Value {
	material := c.Invoke(realm.Get(c.Builtin("crypto"), "KeyObject"), "from", key)
	return c.Array(material, realm.Get(key, "algorithm"), realm.Get(key, "usages"), realm.Get(key, "extractable"))
}

func (c *comparison) sameFields(a, b *goja.Object, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !realm.Get(a, name).StrictEquals(realm.Get(b, name)) })
}

func (c *comparison) errors(a, b *goja.Object) bool {
	for _, name := range []string{"message", "name", "cause", "errors"} {
		if own, _ := engine.OwnProperty(b, c.String(name)); own.Enumerable {
			continue
		}
		expected := realm.Get(b, name)
		unspecified := c.mode == Partial && (goja.IsUndefined(expected) || name == "message" && expected.StrictEquals(c.String("")))
		if !unspecified && !c.values(realm.Get(a, name), expected) {
			return false
		}
	}
	aHasCause, bHasCause := engine.HasOwn(a, c.String("cause")), engine.HasOwn(b, c.String("cause"))
	return aHasCause == bHasCause || c.mode == Partial && aHasCause
}

func (c *comparison) properties(a, b *goja.Object, list func(o *goja.Object, hidden bool) []goja.Value) bool {
	keysOf := func(o *goja.Object) []goja.Value {
		return slices.DeleteFunc(list(o, false), func(key goja.Value) bool { return c.mode == Loose && !goja.IsString(key) })
	}
	keys := keysOf(b)
	if c.mode != Partial && len(keys) != len(keysOf(a)) {
		return false
	}
	for _, key := range keys {
		if own, _ := engine.OwnProperty(a, key); !own.Enumerable || !c.values(engine.GetKey(a, key), engine.GetKey(b, key)) {
			return false
		}
	}
	return true
}

func (c *comparison) views(a, b *goja.Object) bool {
	aView, _ := engine.ViewOf(a)
	bView, _ := engine.ViewOf(b)
	if aView.Type != bView.Type {
		return false
	}
	if c.mode == Loose && aView.Type[0] == 'F' { // floats: 0 equals -0, and NaN nothing
		for i := range max(aView.Length, bView.Length) {
			if !engine.GetKey(a, engine.Integer(i)).StrictEquals(engine.GetKey(b, engine.Integer(i))) {
				return false
			}
		}
		return true
	}
	aBytes, _ := realm.Bytes(a)
	bBytes, _ := realm.Bytes(b)
	return c.bytes(aBytes, bBytes)
}

func (c *comparison) bytes(actual, expected []byte) bool {
	if c.mode != Partial {
		return bytes.Equal(actual, expected)
	}
	return isSubsequence(actual, expected, func(a, b byte) bool { return a == b })
}

// StrictMode is the mode for a skipPrototype option.
func StrictMode(skipPrototype goja.Value) Mode {
	if skipPrototype.ToBoolean() {
		return AnyPrototype
	}
	return Strict
}
