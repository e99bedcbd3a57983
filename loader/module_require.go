package loader

import (
	"path"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/loader/resolve"
)

// require is module.require(id).
func (m *Modules) require(call goja.FunctionCall) goja.Value {
	id := call.Argument(0)
	if m.WantString(id, "id") == "" {
		panic(m.InvalidArgValue("id", id, "must be a non-empty string"))
	}
	args := []goja.Value{id, call.This, m.ToValue(false)}
	if !m.HasLoaded("diagnostics_channel") { // so nothing can have subscribed
		return m.callLoad(args...)
	}
	channel := m.Invoke(m.Builtin("diagnostics_channel"), "tracingChannel", m.String("module.require"))
	message := m.Assign(m.CreateObject(nil), "parentFilename", realm.Get(call.This, "filename"), "id", id)
	return m.Invoke(channel, "traceSync", append([]goja.Value{realm.Get(m.class, "_load"), message, m.class}, args...)...)
}

// newRequire returns the require function that a module's code is given.
func (m *Modules) newRequire(module *goja.Object) *goja.Object {
	require := m.Function("require", 1, func(call goja.FunctionCall) goja.Value { return m.Invoke(module, "require", call.Argument(0)) })
	resolver := m.Method(require, "resolve", 2, func(call goja.FunctionCall) goja.Value {
		request := m.WantString(call.Argument(0), "request")
		if m.hooks == nil {
			return m.Invoke(m.class, "_resolveFilename", call.Argument(0), module, m.ToValue(false), call.Argument(1))
		}
		return m.String(m.locate(request, module, m.ToValue(false), call.Argument(1)).filename)
	})
	engine.ShowInStack(require, loaderFrames()["require"])
	engine.ShowInStack(resolver, loaderFrames()["require.resolve"])
	m.Method(resolver, "paths", 1, func(call goja.FunctionCall) goja.Value {
		return m.foldersFor(m.WantString(call.Argument(0), "request"), module, realm.Undefined)
	})
	m.Define(require, "main", realm.Get(m.Object, "mainModule"), realm.Plain)
	m.Assign(require, "extensions", m.static("_extensions"), "cache", m.static("_cache"))

	removed := Local(m.Process, newRemovedMembers)
	realm.Must(require.DefineAccessorProperty("paths", removed.paths, nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
	m.Define(require, "registerExtension", removed.registerExtension, realm.Hidden)
	return require
}

// removedMembers are two members of the classic loader, kept so that old tutorials fail with advice.
type removedMembers struct{ paths, registerExtension *goja.Object }

func newRemovedMembers(p *Process) *removedMembers {
	failing := func(name, message string) *goja.Object {
		return p.Function(name, 0, func(goja.FunctionCall) goja.Value { panic(p.NewError(realm.Error, message)) })
	}
	return &removedMembers{
		failing("get", "require.paths is removed. Use node_modules folders, or the NODE_PATH environment variable instead."),
		failing("registerExtension", "require.registerExtension() removed. Use require.extensions instead."),
	}
}

// createRequire is Module.createRequire(filename).
func (m *Modules) createRequire(call goja.FunctionCall) goja.Value {
	given := call.Argument(0)
	text := choose(realm.IsObject(given), realm.Get(given, "href"), given)
	filename, valid := resolve.FilePath(text.String())
	if goja.IsString(given) && path.IsAbs(given.String()) {
		filename, valid = given.String(), true
	}
	if !valid {
		panic(m.InvalidArgValue("filename", given, "must be a file URL object, file URL string, or absolute path string"))
	}
	if strings.HasSuffix(filename, "/") {
		filename = path.Join(filename, "noop.js")
	}
	module := m.newModuleAt(filename, filename)
	if !path.IsAbs(text.String()) && strings.ContainsAny(text.String(), "?#") {
		m.DefineSymbol(module, keyURL, text, realm.Plain) // hooks see the query
	}
	return m.newRequire(module)
}

// preload is Module._preloadModules(requests), which serves -r.
func (m *Modules) preload(call goja.FunctionCall) goja.Value {
	m.preloading = true
	defer func() { m.preloading = false }()
	parent := m.Assign(m.newModule("internal/preload", realm.Null), "paths", m.nodeModulePaths(m.Files.Cwd()))
	for _, request := range realm.Items(call.Argument(0)) {
		m.Invoke(parent, "require", request)
	}
	return realm.Undefined
}
