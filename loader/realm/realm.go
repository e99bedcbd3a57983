// Package realm is the toolkit for building JavaScript-visible things in Go: values, properties,
// functions, Node's coded errors and its argument validators.
//
// Everything here follows one rule: a JavaScript exception is a Go panic, which the program's
// own try/catch receives. Catch one with Try.
package realm

import (
	"github.com/dop251/goja"

	"nodeglass/loader/engine"
)

// Func is the body of a function written in Go. The call's Arguments alias the engine's stack:
// clone them to keep them.
type Func = func(call goja.FunctionCall) goja.Value

// Realm is a runtime together with its built-in modules. It belongs to one goroutine.
type Realm struct {
	*goja.Runtime

	// Builtin returns the exports of a built-in module, internal ones included.
	Builtin func(id string) *goja.Object

	errorPrototypes map[Kind]*goja.Object
	bufferPrototype *goja.Object
}

// Call calls fn.
func (r *Realm) Call(fn, this goja.Value, args ...goja.Value) goja.Value {
	return engine.Call(r.Runtime, fn, this, args...)
}

// Invoke calls the method that target has under name right now, so that a patched one is honoured.
func (r *Realm) Invoke(target goja.Value, name string, args ...goja.Value) goja.Value {
	return r.Call(Get(target.ToObject(r.Runtime), name), target, args...)
}

// Construct evaluates `new constructor(...args)`.
func (r *Realm) Construct(constructor goja.Value, args ...goja.Value) *goja.Object {
	return engine.Construct(r.Runtime, constructor, args...)
}

// Intrinsic returns a global of the language, whatever the program has done to its name.
func (r *Realm) Intrinsic(name string) *goja.Object { return engine.Intrinsic(r.Runtime, name) }

// SymbolFor is Symbol.for.
func (r *Realm) SymbolFor(key string) *goja.Symbol {
	return r.Invoke(r.Intrinsic("Symbol"), "for", r.String(key)).(*goja.Symbol)
}

// Inspect is util.inspect. The options alternate between names and values.
func (r *Realm) Inspect(v goja.Value, options ...any) string {
	return r.Invoke(r.Builtin("internal/util/inspect"), "inspect", v, r.Record(options...)).String()
}

// Must throws the exception that one of goja's methods returned as an error.
func Must(err error) {
	if err != nil {
		panic(err)
	}
}
