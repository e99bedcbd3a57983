package realm

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
)

// Attributes are those of a property.
type Attributes uint8

// The attributes, and their usual combinations.
const (
	Writable Attributes = 1 << iota
	Enumerable
	Configurable

	Plain    = Writable | Enumerable | Configurable // as an assignment makes it
	Hidden   = Writable | Configurable              // as a class makes its methods
	ReadOnly = Enumerable | Configurable
)

func (a Attributes) flag(wanted Attributes) goja.Flag { return goja.ToFlag(a&wanted != 0) }

// Define defines a data property.
func (r *Realm) Define(o *goja.Object, key string, v any, a Attributes) {
	engine.Define(o, key, r.ToValue(v), a&Writable != 0, a&Enumerable != 0, a&Configurable != 0)
}

// DefineSymbol is Define for a symbol key.
func (r *Realm) DefineSymbol(o *goja.Object, key *goja.Symbol, v any, a Attributes) {
	engine.DefineSymbol(o, key, r.ToValue(v), a&Writable != 0, a&Enumerable != 0, a&Configurable != 0)
}

// Accessor defines a property by its getter and its setter, which may be nil.
func (r *Realm) Accessor(o *goja.Object, key string, a Attributes, get func(this goja.Value) goja.Value, set func(this, v goja.Value)) {
	getter := r.Function("get "+key, 0, func(call goja.FunctionCall) goja.Value { return get(call.This) })
	var setter goja.Value
	if set != nil {
		setter = r.Function("set "+key, 1, func(call goja.FunctionCall) goja.Value {
			set(call.This, call.Argument(0))
			return Undefined
		})
	}
	Must(o.DefineAccessorProperty(key, getter, setter, a.flag(Configurable), a.flag(Enumerable)))
}

// Lazy defines ordinary data properties on a plain object, each made when it is first used.
// Of the attributes, only Enumerable counts.
func (r *Realm) Lazy(o *goja.Object, names []string, a Attributes, create func(name string) goja.Value) {
	engine.DefineLazy(o, names, a&Enumerable != 0, create)
}

// Function returns a function that is not a constructor.
func (r *Realm) Function(name string, length int, body Func) *goja.Object {
	return engine.NewFunction(r.Runtime, name, length, body)
}

// Method adds a function to o as an assignment would, and returns the function.
func (r *Realm) Method(o *goja.Object, name string, length int, body Func) *goja.Object {
	fn := r.Function(name, length, body)
	r.Define(o, name, fn, Plain)
	return fn
}

// Methods is a table of functions that take a state of type S. It is made once, not per process.
type Methods[S any] map[string]func(state S, call goja.FunctionCall) goja.Value

// Install adds the functions to o, a plain object, in alphabetical order.
func (m Methods[S]) Install(r *Realm, o *goja.Object, state S) *goja.Object {
	r.Lazy(o, slices.Sorted(maps.Keys(m)), Plain, func(name string) goja.Value {
		body := m[name]
		return r.Function(name, LengthOf(name), func(call goja.FunctionCall) goja.Value { return body(state, call) })
	})
	return o
}

// Class returns a constructor and its prototype. construct fills call.This in and returns nil,
// or returns another object. As with a plain function, it can be called without new.
func (r *Realm) Class(name string, length int, construct func(call goja.ConstructorCall) *goja.Object) (constructor, prototype *goja.Object) {
	constructor = r.ToValue(construct).(*goja.Object)
	r.Define(constructor, "length", length, Configurable)
	r.Define(constructor, "name", name, Configurable)
	return constructor, constructor.Get("prototype").(*goja.Object)
}
