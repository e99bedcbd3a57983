package loader

import (
	"errors"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/loader/resolve"
	"nodeglass/loader/trace"
)

// A module's own state. The first five are enumerable, as console.log(module) shows them in Node.
var (
	keyIsMain      = goja.NewSymbol("kIsMainSymbol")
	keyIsImported  = goja.NewSymbol("kIsCachedByESMLoader")
	keyURL         = goja.NewSymbol("kURL")
	keyFormat      = goja.NewSymbol("kFormat")
	keyIsExecuting = goja.NewSymbol("kIsExecuting")
	keyParent      = goja.NewSymbol("parent")
	keySource      = goja.NewSymbol("source") // as a load hook gave it
)

// Modules is the loader of a process's own files: the `Module` class.
//
// Each step calls the next through its JavaScript-visible property, so that a program can patch any of them.
type Modules struct {
	*Process
	Resolver *resolve.Resolver

	class, prototype               *goja.Object
	globalPaths, requireConditions []string
	// requested remembers the file that each request from each folder led to.
	requested    map[[2]string]string
	originalWrap goja.Value
	hooks        *goja.Object // bootstrap/hooks.js, once a hook is registered
	cycleWarner  *goja.Object
	preloading   bool
	imports      importState
	// tracedAsCached holds the files that the trace has seen enter the cache.
	tracedAsCached map[string]bool
}

// Modules returns the process's loader.
func (p *Process) Modules() *Modules {
	if p.modules == nil {
		p.modules = newModules(p)
	}
	return p.modules
}

func newModules(p *Process) *Modules {
	m := &Modules{Process: p, requested: map[[2]string]string{}, tracedAsCached: map[string]bool{}}
	m.imports, m.requireConditions = newImportState(), m.conditions("require")
	engine.SetImporter(p.Runtime, m.importDynamically)
	m.Resolver = &resolve.Resolver{
		Files: p.Files,
		IsBuiltin: func(specifier string) bool {
			_, ok := p.Builtins.PublicID(specifier)
			return ok
		},
		Warn: func(code, message string) { p.EmitWarning(message, "DeprecationWarning", code) },
	}
	if p.Trace.On() {
		m.Resolver.Observe = p.note
	}
	m.class, m.prototype = p.Class("Module", 0, func(call goja.ConstructorCall) *goja.Object {
		m.initialize(call.This, p.Or(call.Argument(0), ""), call.Argument(1))
		return nil
	})
	m.defineStatics()
	m.definePrototype()
	m.defineWrapper()
	m.initPaths()
	return m
}

func (m *Modules) defineStatics() {
	extensions := m.CreateObject(nil)
	m.Set(extensions, ".js", m.step("_extensions", "", 2, m.loadJavaScript))
	m.Set(extensions, ".json", m.step("_extensions", "", 2, m.loadJSON))
	m.Set(extensions, ".node", m.step("_extensions", "", 2, func(call goja.FunctionCall) goja.Value {
		return m.Invoke(m.Object, "dlopen", call.Arguments...)
	}))
	m.Assign(m.class, "_cache", m.CreateObject(nil), "_pathCache", m.CreateObject(nil), "_extensions", extensions,
		"runMain", m.step("runMain", "executeUserEntryPoint", 0, m.runEntry),
		"_load", m.step("_load", "", 3, m.load),
		"_resolveFilename", m.step("_resolveFilename", "", 4, m.resolveFilename),
		"Module", m.class, "builtinModules", m.Freeze(m.Strings(m.Builtins.public)))
	m.Method(m.class, "_findPath", 3, m.findPath)
	m.Method(m.class, "_resolveLookupPaths", 2, m.lookupPaths)
	m.Method(m.class, "_nodeModulePaths", 1, func(call goja.FunctionCall) goja.Value {
		return m.Strings(resolve.NodeModulePaths(m.Resolver.Absolute(m.WantString(call.Argument(0), "paths[0]"))))
	})
	m.Method(m.class, "_initPaths", 0, func(goja.FunctionCall) goja.Value {
		m.initPaths()
		return realm.Undefined
	})
	m.Method(m.class, "_preloadModules", 1, m.preload)
	m.Method(m.class, "createRequire", 1, m.createRequire)
	m.Method(m.class, "isBuiltin", 1, func(call goja.FunctionCall) goja.Value {
		return m.ToValue(goja.IsString(call.Argument(0)) && m.Resolver.IsBuiltin(call.Argument(0).String()))
	})
	m.Method(m.class, "registerHooks", 1, func(call goja.FunctionCall) goja.Value {
		m.hooks = m.Builtin("internal/bootstrap/hooks")
		return m.Invoke(m.hooks, "register", call.Argument(0))
	})
	m.defineExtras()
}

func (m *Modules) definePrototype() {
	m.Assign(m.prototype, "load", m.step("load", "", 1, m.loadFile), "_compile", m.step("_compile", "", 3, m.compile))
	engine.ShowInStack(m.Method(m.prototype, "require", 1, m.require), loaderFrames()["module.require"])
	m.Accessor(m.prototype, "isPreloading", 0, func(goja.Value) goja.Value { return m.ToValue(m.preloading) }, nil)
	m.Accessor(m.prototype, "parent", 0,
		func(this goja.Value) goja.Value { return realm.GetSymbol(this, keyParent) },
		func(this, parent goja.Value) {
			m.DefineSymbol(this.ToObject(m.Runtime), keyParent, parent, realm.Hidden)
		})
	// A getter, so that a module prints as a plain object.
	m.Accessor(m.prototype, "constructor", 0, func(goja.Value) goja.Value { return m.class }, nil)
}

// step returns one of the functions that a trace shows as the loader's call chain.
func (m *Modules) step(label, name string, length int, body realm.Func) *goja.Object {
	function := m.Function(name, length, func(call goja.FunctionCall) goja.Value {
		if !m.Trace.On() {
			return body(call)
		}
		subject := call.Argument(0)
		if label == "_extensions" || label == "_compile" {
			subject = call.Argument(1)
		}
		return m.traceCall(label, subject, func() goja.Value { return body(call) })
	})
	engine.ShowInStack(function, loaderFrames()[label])
	return function
}

func (m *Modules) traceCall(label string, subject goja.Value, body func() goja.Value) (result goja.Value) {
	m.note(trace.Event{Type: trace.Call, Name: label, Text: plainText(subject)})
	if thrown := m.Try(func() { result = body() }); thrown != nil {
		m.note(trace.Event{Type: trace.Return, Name: label, Outcome: "threw"})
		panic(thrown)
	}
	m.note(trace.Event{Type: trace.Return, Name: label})
	return result
}

// initialize is the Module constructor.
func (m *Modules) initialize(module *goja.Object, id, parent goja.Value) *goja.Object {
	m.Assign(module, "id", id, "path", resolve.Dir(m.WantString(id, "path")))
	m.Define(module, "exports", m.NewObject(), realm.Plain)
	m.DefineSymbol(module, keyParent, parent, realm.Hidden)
	if children, ok := realm.Get(parent, "children").(*goja.Object); ok {
		m.Set(children, realm.Get(children, "length").String(), module)
	}
	return m.Assign(module, "filename", realm.Null, "loaded", false, "children", m.Array())
}

func (m *Modules) newModule(id string, parent goja.Value) *goja.Object {
	return m.initialize(m.CreateObject(m.prototype), m.String(id), parent)
}

// newModuleAt returns a module that only serves to require from the place of filename.
func (m *Modules) newModuleAt(id, filename string) *goja.Object {
	return m.Assign(m.newModule(id, realm.Undefined), "filename", filename, "paths", m.nodeModulePaths(resolve.Dir(filename)))
}

func (m *Modules) nodeModulePaths(dir string) goja.Value {
	return m.Invoke(m.class, "_nodeModulePaths", m.String(dir))
}

func (m *Modules) static(name string) *goja.Object {
	return realm.Get(m.class, name).ToObject(m.Runtime)
}

// throwIfFailed throws the JavaScript error for a failure of the resolver or the compiler.
func (p *Process) throwIfFailed(err error) {
	if syntax, ok := errors.AsType[*engine.CompileError](err); ok {
		panic(syntax.SyntaxError(p.Runtime))
	}
	failure, ok := errors.AsType[*resolve.Error](err)
	if !ok {
		realm.Must(err)
		return
	}
	var thrown *goja.Object
	switch {
	case failure.Plain:
		thrown = p.Assign(p.NewError(realm.Error, failure.Message), "code", failure.Code)
	case failure.TypeError:
		thrown = p.Coded(realm.TypeError, failure.Code, "%s", failure.Message)
	default:
		thrown = p.Coded(realm.Error, failure.Code, "%s", failure.Message)
	}
	for i := 0; i < len(failure.Properties); i += 2 {
		p.Define(thrown, failure.Properties[i], failure.Properties[i+1], realm.Plain)
	}
	panic(thrown)
}
