package loader

import (
	"path"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/loader/resolve"
	"nodeglass/loader/trace"
)

// location is where a request leads. Only hooks fill in more than the file name.
type location struct {
	filename    string
	url, format goja.Value
	source      goja.Value // nil unless a load hook has already given it
}

// locate resolves a request, through the hooks of module.registerHooks if there are any.
func (m *Modules) locate(request string, parent, isMain, options goja.Value) (found location) {
	if thrown := m.Try(func() { found = m.resolveRequire(request, parent, isMain, options) }); thrown != nil {
		m.recordFailure(thrown.Value())
		panic(thrown)
	}
	return found
}

func (m *Modules) resolveRequire(request string, parent, isMain, options goja.Value) location {
	imported := m.imports.hooked
	m.imports.hooked = nil
	switch {
	case imported != nil && imported.filename == request:
		return *imported
	case m.hooks != nil:
		return m.resolveHooked(request, parent, isMain, options)
	}
	return location{filename: m.resolveUnhooked(request, parent, isMain, options), url: realm.Undefined, format: realm.Undefined}
}

func (m *Modules) recordFailure(err goja.Value) {
	if m.Trace.On() {
		m.note(trace.Event{Type: trace.Failed, Name: plainText(peek(err, "code")), Text: plainText(peek(err, "message"))})
	}
}

func (m *Modules) resolveUnhooked(request string, parent, isMain, options goja.Value) string {
	if !strings.HasPrefix(request, "node:") {
		return m.Invoke(m.class, "_resolveFilename", m.String(request), parent, isMain, options).String()
	}
	if !m.Resolver.IsBuiltin(request) {
		panic(m.unknownBuiltin(request))
	}
	return request
}

func (m *Modules) resolveHooked(request string, parent, isMain, options goja.Value) location {
	context := m.Record("parentURL", realm.Undefined, "importAttributes", realm.Undefined, "conditions", m.Strings(m.requireConditions))
	if filename := realm.Get(parent, "filename"); filename.ToBoolean() {
		m.Set(context, "parentURL", m.Or(realm.GetSymbol(parent, keyURL), m.urlOf(filename.String())))
	}
	last := m.Function("defaultResolve", 2, func(call goja.FunctionCall) goja.Value {
		merged := m.Record("paths", realm.Get(options, "paths"), "conditions", m.Strings(m.hookConditions(call.Argument(1), "require")))
		return m.Record("url", m.urlOf(m.resolveUnhooked(call.Argument(0).String(), parent, isMain, merged)))
	})
	result := m.Invoke(m.hooks, "resolve", m.String(request), context, last)
	url := realm.Get(result, "url")
	return location{filename: m.filenameOf(url.String()), url: url, format: realm.Get(result, "format")}
}

// hooksReplaceBuiltin reports whether a load hook gives a built-in another source, and puts that in found.
func (m *Modules) hooksReplaceBuiltin(id string, found *location) bool {
	if m.hooks == nil {
		return false
	}
	source, format := m.loadHooked(m.String("node:"+id), m.String("builtin"))
	if !format.ToBoolean() || format.String() == "builtin" {
		return false
	}
	found.source, found.format = source, format
	return true
}

// sourceOf returns a module's text and its format, which hooks may change from the one that the name suggests.
func (m *Modules) sourceOf(module *goja.Object, filename, suggested string) (source, format goja.Value) {
	format = m.Or(realm.GetSymbol(module, keyFormat), m.unlessEmpty(suggested))
	switch source = realm.GetSymbol(module, keySource); {
	case !goja.IsUndefined(source):
	case m.hooks == nil:
		source = m.readFile(filename)
	default:
		source, format = m.loadHooked(m.Or(realm.GetSymbol(module, keyURL), m.urlOf(filename)), format)
	}
	m.DefineSymbol(module, keyFormat, format, realm.Plain)
	return source, format
}

func (m *Modules) loadHooked(url, format goja.Value) (source, loadedFormat goja.Value) {
	context := m.Record("format", format, "importAttributes", realm.Undefined, "conditions", m.Strings(m.requireConditions))
	last := m.Function("defaultLoad", 2, func(call goja.FunctionCall) goja.Value {
		source, format := realm.Null, realm.Get(call.Argument(1), "format")
		if format.String() != "builtin" {
			source = m.readFile(m.filenameOf(call.Argument(0).String()))
		}
		return m.Record("source", source, "format", format)
	})
	result := m.Invoke(m.hooks, "load", url, context, last)
	return realm.Get(result, "source"), m.Or(realm.Get(result, "format"), format)
}

func (m *Modules) urlOf(filename string) string {
	if id, ok := m.Builtins.PublicID(filename); ok {
		return "node:" + id
	}
	return choose(path.IsAbs(filename), resolve.FileURL(filename), filename)
}

func (m *Modules) filenameOf(url string) string {
	if filename, ok := resolve.FilePath(url); ok {
		return filename
	}
	if id, ok := m.Builtins.PublicID(url); ok && m.Resolver.IsBuiltin(id) {
		return id
	}
	return url
}
