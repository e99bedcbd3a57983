// Package webassembly is the WebAssembly global. The engine cannot run WebAssembly, so every way to do so throws.
package webassembly

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// Package lists this folder's modules.
var Package = loader.Package{
	Modules: map[string]loader.Builtin{"internal/webassembly": {Native: func(p *loader.Process) *goja.Object {
		return p.Record("WebAssembly", New(&p.Realm))
	}}},
	Globals: map[string][]string{"internal/webassembly": {"WebAssembly"}},
}

// New returns the WebAssembly object of a realm.
func New(r *realm.Realm) *goja.Object {
	namespace := r.NewObject()
	refusal := func(name string) *goja.Object {
		return r.Unsupported("WebAssembly."+name, "programs cannot run WebAssembly")
	}
	r.DefineSymbol(namespace, goja.SymToStringTag, "WebAssembly", realm.Configurable)
	r.Method(namespace, "validate", 1, func(goja.FunctionCall) goja.Value { panic(refusal("validate")) })
	for name := range strings.FieldsSeq("compile instantiate compileStreaming instantiateStreaming") {
		r.Method(namespace, name, 1, func(goja.FunctionCall) goja.Value {
			return r.Invoke(r.Intrinsic("Promise"), "reject", refusal(name))
		})
	}
	r.Lazy(namespace, strings.Fields("Module Instance Table Memory Global Tag Exception"), realm.Hidden, func(name string) goja.Value {
		class, _ := r.Class(name, 1, func(goja.ConstructorCall) *goja.Object { panic(refusal(name)) })
		return class
	})
	r.Lazy(namespace, strings.Fields("CompileError LinkError RuntimeError"), realm.Hidden, func(name string) goja.Value {
		return engine.NewErrorClass(r.Runtime, name)
	})
	return namespace
}
