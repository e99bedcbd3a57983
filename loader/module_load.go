package loader

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/loader/resolve"
	"nodeglass/loader/trace"
)

// runEntry is Module.runMain.
func (m *Modules) runEntry(call goja.FunctionCall) goja.Value {
	entry := m.Or(call.Argument(0), m.entry())
	if !m.importEntry(entry.String()) {
		m.callLoad(entry, realm.Null, m.ToValue(true))
	}
	return realm.Undefined
}

// callLoad calls Module._load, or what the program has put in its place.
func (m *Modules) callLoad(args ...goja.Value) (exports goja.Value) {
	m.inFrame("callLoad", func() { exports = m.Invoke(m.class, "_load", args...) })
	return exports
}

// load is Module._load(request, parent, isMain): the cache, then the built-ins, then a new module.
func (m *Modules) load(call goja.FunctionCall) goja.Value {
	request, parent, isMain := call.Argument(0).String(), call.Argument(1), call.Argument(2)
	if m.Trace.On() {
		m.note(trace.Event{Type: trace.Request, Name: "require", Text: request, Path: plainText(peek(parent, "filename"))})
	}
	cache, key := m.static("_cache"), [2]string{realm.Get(parent, "path").String(), request}
	if filename, known := m.requested[key]; known && cache.Get(filename) != nil {
		m.note(trace.Event{Type: trace.Resolved, Text: request, Path: filename, Outcome: "file"})
		return m.cachedExports(filename, cache.Get(filename), parent)
	}

	found := m.locate(request, parent, isMain, realm.Undefined)
	id, isBuiltin := m.Builtins.PublicID(found.filename)
	m.note(trace.Event{Type: trace.Resolved, Text: request, Path: found.filename, Outcome: choose(isBuiltin, "builtin", "file")})
	// Only the node: prefix gets past an entry that the program has put in the cache.
	if cached := realm.Get(cache, found.filename); !goja.IsUndefined(cached) && !(isBuiltin && strings.HasPrefix(request, "node:")) {
		return m.cachedExports(found.filename, cached, parent)
	}
	if isBuiltin && !m.hooksReplaceBuiltin(id, &found) {
		return m.natives.require(id)
	}

	m.noteMiss(found.filename)
	module := m.newModule(found.filename, parent)
	m.DefineSymbol(module, keyIsMain, isMain.ToBoolean(), realm.Plain)
	m.DefineSymbol(module, keyIsImported, false, realm.Plain)
	m.DefineSymbol(module, keyURL, found.url, realm.Plain)
	m.DefineSymbol(module, keyFormat, found.format, realm.Plain)
	if found.source != nil {
		m.DefineSymbol(module, keySource, found.source, realm.Hidden)
	}
	if isMain.ToBoolean() {
		m.Define(m.Object, "mainModule", module, realm.Plain)
		m.Set(module, "id", ".")
	}
	if realm.IsObject(parent) {
		m.requested[key] = found.filename
	}
	m.loadIntoCache(module, found.filename)
	return realm.Get(module, "exports")
}

// noteMiss also tells the trace of an entry that the program has deleted from the cache.
func (m *Modules) noteMiss(filename string) {
	if !m.Trace.On() {
		return
	}
	if m.tracedAsCached[filename] {
		m.note(trace.Event{Type: trace.Evict, Path: filename})
	}
	m.tracedAsCached[filename] = true
	m.note(trace.Event{Type: trace.Cache, Path: filename, Outcome: "miss"})
}

// loadIntoCache caches a module before it runs, so that a cycle finds it, and evicts it if it throws.
func (m *Modules) loadIntoCache(module *goja.Object, filename string) {
	m.Set(m.static("_cache"), filename, module)
	if thrown := m.Try(func() { m.Invoke(module, "load", m.String(filename)) }); thrown != nil {
		realm.Must(m.static("_cache").Delete(filename))
		siblings := realm.Get(realm.GetSymbol(module, keyParent), "children")
		if i := slices.IndexFunc(realm.Items(siblings), module.SameAs); i >= 0 {
			m.Invoke(siblings, "splice", m.ToValue(i), m.ToValue(1))
		}
		if m.Trace.On() {
			delete(m.tracedAsCached, filename)
			m.note(trace.Event{Type: trace.Evict, Path: filename, Text: preview(thrown.Value())})
		}
		panic(thrown)
	}
	if exports, ok := realm.Get(module, "exports").(*goja.Object); ok && m.cycleWarner != nil && inheritsFrom(exports, m.cycleWarner) {
		_ = exports.SetPrototype(m.objectPrototype()) // fails only if the module has frozen its exports
	}
	if first, isImported := m.imports.firstExports[filename]; isImported && first == nil {
		m.imports.firstExports[filename] = realm.Get(module, "exports")
	}
	if m.Trace.On() {
		m.note(trace.Event{Type: trace.Loaded, Path: filename, Text: preview(peek(module, "exports"))})
	}
}

func (m *Modules) cachedExports(filename string, module, parent goja.Value) goja.Value {
	if children, ok := realm.Get(parent, "children").(*goja.Object); ok && !m.Invoke(children, "includes", module).ToBoolean() {
		m.Invoke(children, "push", module)
	}
	exports, loaded := realm.Get(module, "exports"), realm.Get(module, "loaded").ToBoolean()
	if m.Trace.On() {
		m.note(trace.Event{Type: trace.Cache, Path: filename, Outcome: choose(loaded, "hit", "cycle"), Text: preview(exports)})
	}
	if !loaded {
		m.refuseModuleCycle(filename, realm.GetSymbol(module, keyParent))
		m.warnOfUnfinished(exports)
	}
	return exports
}

// warnOfUnfinished has reading a missing property of a cycle's exports emit a warning, until their module is done.
func (m *Modules) warnOfUnfinished(exports goja.Value) {
	object, ok := exports.(*goja.Object)
	if !ok || !inheritsFrom(object, m.objectPrototype()) || realm.Get(object, "__esModule").ToBoolean() {
		return
	}
	if m.cycleWarner == nil {
		m.cycleWarner = m.Builtin("internal/bootstrap/cycle_warner")
	}
	realm.Must(object.SetPrototype(m.cycleWarner))
}

// inheritsFrom compares a prototype without waking a proxy.
func inheritsFrom(o, prototype *goja.Object) bool {
	return engine.KindOf(o) != engine.KindProxy && o.Prototype() == prototype
}

func (m *Modules) objectPrototype() *goja.Object {
	return m.Intrinsic("Object").Get("prototype").(*goja.Object)
}

// loadFile is module.load(filename): it hands the file to the handler of its extension.
func (m *Modules) loadFile(call goja.FunctionCall) goja.Value {
	module, filename := call.This.ToObject(m.Runtime), m.WantString(call.Argument(0), "path")
	if realm.IsNullish(realm.Get(module, "filename")) {
		m.Set(module, "filename", filename)
	}
	if realm.IsNullish(realm.Get(module, "paths")) {
		m.Set(module, "paths", m.nodeModulePaths(resolve.Dir(filename)))
	}
	extension := m.registeredExtension(filename)
	if format := realm.GetSymbol(module, keyFormat); !realm.IsNullish(format) {
		extension = choose(format.String() == "json", ".json", choose(format.String() == "addon", ".node", ".js"))
	}
	m.Invoke(m.static("_extensions"), extension, module, call.Argument(0))
	m.Set(module, "loaded", true)
	return realm.Undefined
}

// registeredExtension returns the longest extension of a file that has a handler, or else ".js".
func (m *Modules) registeredExtension(filename string) string {
	name, handlers := path.Base(filename), m.static("_extensions")
	for i := 1; i < len(name); i++ {
		if name[i] == '.' && realm.Get(handlers, name[i:]).ToBoolean() {
			return name[i:]
		}
	}
	return ".js"
}

// loadJavaScript is Module._extensions['.js'].
func (m *Modules) loadJavaScript(call goja.FunctionCall) goja.Value {
	module, filename := call.Argument(0).ToObject(m.Runtime), call.Argument(1)
	source, format := m.sourceOf(module, filename.String(), m.formatOf(filename.String()))
	m.Invoke(module, "_compile", source, filename, format)
	return realm.Undefined
}

func (m *Modules) formatOf(filename string) string {
	format, err := m.Resolver.Format(filename)
	m.throwIfFailed(err)
	if format == "json" || strings.HasSuffix(format, "typescript") && m.Options.Off("strip-types") {
		return ""
	}
	return format
}

// loadJSON is Module._extensions['.json'].
func (m *Modules) loadJSON(call goja.FunctionCall) goja.Value {
	module, filename := call.Argument(0).ToObject(m.Runtime), call.Argument(1).String()
	source, _ := m.sourceOf(module, filename, "json")
	m.Define(module, "exports", m.parseJSON(filename, source.String()), realm.Plain)
	return realm.Undefined
}

func (m *Modules) parseJSON(filename, text string) (value goja.Value) {
	thrown := m.Try(func() { value = m.Invoke(m.Intrinsic("JSON"), "parse", m.String(strings.TrimPrefix(text, "\ufeff"))) })
	if thrown != nil {
		err := thrown.Value().ToObject(m.Runtime)
		m.Set(err, "message", fmt.Sprintf("%s: %s", filename, realm.Get(err, "message")))
		panic(thrown)
	}
	return value
}

// readFile reads a module's text, through fs.readFileSync if the program may have patched that.
func (m *Modules) readFile(filename string) goja.Value {
	m.reportDependency(filename)
	if m.HasLoaded("fs") {
		return m.Invoke(m.Builtin("fs"), "readFileSync", m.String(filename), m.String("utf8"))
	}
	text, err := m.Files.ReadText(filename)
	if err != nil {
		panic(m.FileError(err, "open", filename))
	}
	return m.decodeSource(text)
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
