package loader

import (
	"path"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/loader/trace"
)

var builtinParameters = []string{"exports", "require", "module", "process"}

// nativeModules is NativeModule: the small loader of built-ins, which Module itself rests on.
type nativeModules struct {
	*Process
	cache     *goja.Object // NativeModule._cache
	prototype *goja.Object
	loadList  *goja.Object // process.moduleLoadList
	requires  map[*Package]*goja.Object
}

func newNativeModules(p *Process) *nativeModules {
	return &nativeModules{p, p.CreateObject(nil), p.NewObject(), p.Array(), map[*Package]*goja.Object{}}
}

// require returns the exports of a built-in. In a cycle they are unfinished.
func (n *nativeModules) require(id string) goja.Value {
	definition := n.Builtins.modules[id]
	if definition == nil {
		panic(n.unknownBuiltin(id))
	}
	module, cached := n.cache.Get(definition.id).(*goja.Object)
	if !cached {
		module = n.initialize(n.CreateObject(n.prototype), definition.id)
		n.Set(n.cache, definition.id, module)
		n.compile(module)
	}
	return realm.Get(module, "exports")
}

func (p *Process) unknownBuiltin(id string) *goja.Object {
	return p.Coded(realm.Error, "ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: %s", id)
}

// HasLoaded reports whether a built-in has been required, and so may have been patched.
func (p *Process) HasLoaded(id string) bool { return p.natives.cache.Get(id) != nil }

func (n *nativeModules) initialize(module *goja.Object, id string) *goja.Object {
	return n.Assign(module, "id", id, "filename", "node:"+id, "exports", n.NewObject(), "loaded", false, "loading", false)
}

func (n *nativeModules) compile(module *goja.Object) {
	id := realm.Get(module, "id").String()
	definition := n.Builtins.modules[id]
	n.note(trace.Event{Type: trace.Builtin, Name: id})
	n.Set(module, "loading", true)
	thrown := n.Try(func() {
		switch {
		case definition.Native != nil:
			n.Set(module, "exports", definition.Native(n.Process))
		case definition.Alias != "":
			target, property, isProperty := strings.Cut(definition.Alias, ".")
			exports := n.require(target)
			if isProperty {
				exports = realm.Get(exports, property)
			}
			n.Set(module, "exports", exports)
		default:
			exports := realm.Get(module, "exports")
			n.Call(engine.Run(n.Runtime, n.program(definition)), exports, exports, n.requireFor(definition.pkg), module, n.Object)
		}
	})
	n.Assign(module, "loading", false, "loaded", thrown == nil)
	if thrown != nil {
		realm.Must(n.cache.Delete(id))
		panic(thrown)
	}
	n.Set(n.loadList, realm.Get(n.loadList, "length").String(), "NativeModule "+id)
}

// program compiles a built-in's script, once for all processes.
func (n *nativeModules) program(definition *builtin) *goja.Program {
	if definition.program.Load() == nil {
		program, err := engine.CompileFunction("node:"+definition.id, definition.source(), builtinParameters, engine.ScriptOptions{Strict: true})
		n.throwIfFailed(err)
		definition.program.Store(program)
	}
	return definition.program.Load()
}

func (n *nativeModules) requireFor(pkg *Package) *goja.Object {
	if n.requires[pkg] == nil {
		n.requires[pkg] = n.Function("require", 1, func(call goja.FunctionCall) goja.Value {
			id := strings.TrimPrefix(call.Argument(0).String(), "node:")
			if strings.HasPrefix(id, "./") {
				id = path.Join("internal", pkg.Name, id)
			}
			return n.require(id)
		})
	}
	return n.requires[pkg]
}

// sources is process.binding('natives').
func (n *nativeModules) sources() *goja.Object {
	sources := n.NewObject()
	n.Lazy(sources, n.Builtins.ids(), realm.Plain, func(id string) goja.Value { return n.String(n.Builtins.modules[id].source()) })
	return sources
}

// class returns the exports of native_module, which only built-ins can require.
func (n *nativeModules) class() *goja.Object {
	class := n.Function("NativeModule", 0, func(goja.FunctionCall) goja.Value { panic(n.NewTypeError("Illegal constructor")) })
	n.Define(class, "prototype", n.prototype, 0)
	n.Define(n.prototype, "constructor", class, realm.Hidden)
	n.Method(n.prototype, "compile", 0, func(call goja.FunctionCall) goja.Value {
		n.compile(call.This.ToObject(n.Runtime))
		return realm.Undefined
	})
	byID := func(name string, answer func(id string) any) {
		n.Method(class, name, 1, func(call goja.FunctionCall) goja.Value { return n.ToValue(answer(call.Argument(0).String())) })
	}
	byID("require", func(id string) any { return n.require(id) })
	byID("getCached", func(id string) any { return realm.Get(n.cache, id) })
	byID("exists", func(id string) any { return n.Builtins.modules[id] != nil })
	byID("nonInternalExists", func(id string) any { return n.Builtins.modules[id] != nil && !isInternal(id) })
	head, tail := wrapperFor(builtinParameters)
	byID("wrap", func(source string) any { return head + source + tail })
	n.Assign(class, "_cache", n.cache, "wrapper", n.Strings([]string{head, tail}))
	n.Accessor(class, "_source", realm.ReadOnly, func(goja.Value) goja.Value { return n.sources() }, nil)
	return class
}

func wrapperFor(parameters []string) (head, tail string) {
	return "(function (" + strings.Join(parameters, ", ") + ") { ", "\n});"
}
