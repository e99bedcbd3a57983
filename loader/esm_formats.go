package loader

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/cache"
	"nodeglass/loader/cjsexports"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/loader/resolve"
	"nodeglass/loader/trace"
)

// translate makes a module of a source, whatever its format.
func (m *Modules) translate(source loadedSource, isMain bool) *esModule {
	switch source.format {
	case "module":
		return m.newSourceModule(source.url, source.text, isMain)
	case "module-typescript":
		return m.newSourceModule(source.url, m.stripModuleTypes(source.url, source.text), isMain)
	case "commonjs", "commonjs-typescript":
		return m.importCommonJS(source, isMain)
	case "json":
		return m.importJSON(source)
	case "builtin":
		return m.importBuiltin(source.url)
	case "wasm", "addon":
		panic(m.Unsupported("Importing "+source.url, "programs cannot run WebAssembly or native code"))
	}
	panic(m.Coded(realm.RangeError, "ERR_UNKNOWN_MODULE_FORMAT", "Unknown module format: %s for URL %s", source.format, source.url))
}

func (m *Modules) newSyntheticModule(url, format string, names []string, evaluate func(*esModule)) *esModule {
	module := &esModule{url: url, format: format}
	module.Module = engine.NewSyntheticModule(m.Runtime, names, func() { evaluate(module) })
	return module
}

func (m *Modules) importBuiltin(url string) *esModule {
	id, known := m.Builtins.PublicID(url)
	if !known || !strings.HasPrefix(url, "node:") {
		panic(m.unknownBuiltin(url))
	}
	exports := m.natives.require(id).ToObject(m.Runtime)
	var names []string
	for _, key := range engine.OwnStringKeys(exports, false) { // unlike Keys, this makes no lazy member
		names = append(names, key.String())
	}
	module := m.newSyntheticModule(url, "builtin", append(slices.Clip(names), "default"), func(*esModule) {})
	synchronize := func() {
		for _, name := range names {
			module.ExportProperty(exports, name)
		}
		module.SetExport("default", exports)
	}
	synchronize()
	m.imports.builtins = append(m.imports.builtins, synchronize)
	return module
}

// importJSON shares the value with require, unless the URL is more than a file's.
func (m *Modules) importJSON(source loadedSource) *esModule {
	filename, cache := m.filenameOf(source.url), m.static("_cache")
	isShared := resolve.FileURL(filename) == source.url
	entry := realm.Get(cache, filename)
	if !isShared || !realm.Get(entry, "loaded").ToBoolean() {
		if entry = m.Record("exports", m.parseJSON(filename, source.text), "loaded", true); isShared {
			m.Set(cache, filename, entry)
		}
	}
	return m.newSyntheticModule(source.url, "json", []string{"default"}, func(module *esModule) {
		module.SetExport("default", realm.Get(entry, "exports"))
		if m.Trace.On() {
			m.note(trace.Event{Type: trace.Loaded, Path: filename, Text: preview(realm.Get(entry, "exports"))})
		}
	})
}

// importCommonJS exports module.exports as the default, and copies of the properties that the source shows.
func (m *Modules) importCommonJS(source loadedSource, isMain bool) *esModule {
	filename := m.filenameOf(source.url)
	text, _ := m.stripTypes(filename, source.text, source.format)
	shown := map[string]bool{}
	m.findExports(filename, text, shown, map[string]bool{filename: true})
	names := slices.Sorted(maps.Keys(shown))
	m.imports.firstExports[filename] = nil
	return m.newSyntheticModule(source.url, "commonjs", append(slices.Clip(names), "default", "module.exports"), func(module *esModule) {
		if m.hooks != nil {
			m.imports.hooked = &location{filename, m.String(source.url), m.String("commonjs"), m.String(text)}
		}
		exports := m.callLoad(m.String(filename), realm.Undefined, m.ToValue(isMain))
		if first := m.imports.firstExports[filename]; first != nil {
			exports = first
		}
		for _, name := range names {
			if m.hasOwn(exports, name) {
				_ = m.Try(func() { module.SetExport(name, realm.Get(exports, name)) }) // a getter that throws leaves undefined
			}
		}
		module.SetExport("default", exports)
		module.SetExport("module.exports", exports)
	})
}

// hasOwn neither reads the property nor makes a lazy one.
func (m *Modules) hasOwn(v goja.Value, name string) bool {
	return m.Invoke(m.Intrinsic("Object"), "hasOwn", v, m.String(name)).ToBoolean()
}

// findExports adds to names those of a CommonJS source and of the files that it passes on.
func (m *Modules) findExports(filename, source string, names, visited map[string]bool) {
	found, _ := cache.Compiled(filename, source, func() (cjsexports.Exports, error) { return cjsexports.Find(source), nil })
	for _, name := range found.Names {
		names[name] = true
	}
	for _, request := range found.Reexports {
		var target, text string
		// What cannot be found is reported when the module runs, if it matters.
		failure := m.Try(func() {
			defer m.hideProbes()()
			target = m.resolveRequire(request, m.newModuleAt(filename, filename), m.ToValue(false), realm.Undefined).filename
			if !visited[target] && !m.Resolver.IsBuiltin(target) && m.registeredExtension(target) == ".js" {
				text = m.readImported(target)
			}
		})
		if failure == nil && text != "" {
			visited[target] = true
			engine.Descend(m.Runtime)
			m.findExports(target, text, names, visited)
			engine.Ascend(m.Runtime)
		}
	}
}

// syncBuiltinExports is module.syncBuiltinESMExports.
func (m *Modules) syncBuiltinExports(goja.FunctionCall) goja.Value {
	for _, synchronize := range m.imports.builtins {
		synchronize()
	}
	return realm.Undefined
}
