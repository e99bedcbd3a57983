package loader

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/cache"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/loader/trace"
)

// importState is the ES module loader's part of Modules.
//
// An import resolves, reads and compiles its whole graph at once (esm_resolve.go, esm_load.go), and
// links and evaluates it a few promise jobs later (esm_import.go).
type importState struct {
	cache map[moduleKey]*esModule
	// resolutions remembers where each specifier in each module led.
	resolutions map[[2]string]resolution
	// builtins holds the function that brings each imported built-in's named exports up to date.
	builtins []func()
	// hooked is the CommonJS module about to run, which hooks have already resolved and loaded.
	hooked *location
	// firstExports holds, for each imported CommonJS file, its exports as they were when it finished; nil until then.
	firstExports   map[string]goja.Value
	warnedTypeless map[string]bool
	entry          entryState
}

func newImportState() importState {
	return importState{
		cache: map[moduleKey]*esModule{}, resolutions: map[[2]string]resolution{},
		firstExports: map[string]goja.Value{}, warnedTypeless: map[string]bool{},
	}
}

// A moduleKey is a URL and the `type` attribute that it was imported with.
type moduleKey struct{ url, kind string }

// An esModule is anything that can be imported.
type esModule struct {
	engine.Module
	url, format  string
	dependencies []*esModule
}

// A graphLoad loads one module and all that it imports.
type graphLoad struct {
	*Modules
	// required is set for require(esm), which may not join a cycle that is being evaluated.
	required bool
	added    []moduleKey
}

// loadGraph returns the module that root loads. After a failure the cache is as it was, so that a later import tries afresh.
func (m *Modules) loadGraph(required bool, root func(*graphLoad) *esModule) (module *esModule) {
	g := &graphLoad{Modules: m, required: required}
	if thrown := m.Try(func() { m.inFrame("import", func() { module = root(g) }) }); thrown != nil {
		for _, key := range g.added {
			delete(m.imports.cache, key)
		}
		m.recordFailure(thrown.Value())
		panic(thrown)
	}
	return module
}

// request returns the module that parentURL asks for. The entry point has no parent.
func (g *graphLoad) request(parentURL string, request engine.ModuleRequest) *esModule {
	if g.Trace.On() {
		event := trace.Event{Type: trace.Request, Name: "import", Text: request.Specifier, Path: g.filenameOf(parentURL)}
		if request.Line > 0 {
			event.At = &trace.Position{File: event.Path, Line: request.Line, Column: request.Column}
		}
		g.note(event)
	}
	found := g.resolveImport(request, parentURL)
	name, isBuiltin := g.filenameOf(found.url), strings.HasPrefix(found.url, "node:")
	g.note(trace.Event{Type: trace.Resolved, Text: request.Specifier, Path: name, Outcome: choose(isBuiltin, "builtin", "file")})

	key := moduleKey{found.url, found.attributes.kind()}
	module := g.imports.cache[key]
	if !isBuiltin && g.Trace.On() {
		g.noteCache(name, module)
	}
	if module == nil {
		module = g.add(key, g.translate(g.loadImport(found), parentURL == ""))
	}
	if g.required {
		g.refuseImportCycle(module, request.Specifier, parentURL)
	}
	if request.SourcePhase {
		err := g.NewError(realm.SyntaxError, "Source phase import object is not defined for module '"+found.url+"'")
		panic(g.Assign(err, "code", "ERR_SOURCE_PHASE_NOT_DEFINED"))
	}
	return module
}

func (m *Modules) noteCache(name string, cached *esModule) {
	outcome := "hit"
	if cached == nil {
		outcome = "miss"
	} else if len(cached.dependencies) < len(cached.Requests()) {
		outcome = "cycle"
	}
	m.note(trace.Event{Type: trace.Cache, Path: name, Outcome: outcome})
}

// add caches a module before loading what it imports, so that a cycle finds it.
func (g *graphLoad) add(key moduleKey, module *esModule) *esModule {
	g.imports.cache[key] = module
	if module.format != "builtin" {
		g.added = append(g.added, key)
	}
	engine.Descend(g.Runtime)
	answered := map[string]*esModule{}
	for i, request := range module.Requests() {
		dependency := answered[request.Specifier]
		if dependency == nil || request.Attributes != nil || request.SourcePhase {
			dependency = g.request(module.url, request)
		}
		if request.Attributes == nil {
			answered[request.Specifier] = dependency
		}
		module.dependencies = append(module.dependencies, dependency)
		module.Satisfy(i, dependency.Module)
	}
	engine.Ascend(g.Runtime)
	return module
}

// moduleProgram gives a compiled ES module a kind of its own in the code cache.
type moduleProgram struct{ *goja.Program }

func compileModule(url, source string) (moduleProgram, error) {
	return cache.Compiled(url, source, func() (moduleProgram, error) {
		program, err := engine.CompileModule(url, source)
		return moduleProgram{program}, err
	})
}

// newSourceModule returns an ES module proper.
func (m *Modules) newSourceModule(url, source string, isMain bool) *esModule {
	program, err := compileModule(url, source)
	m.throwIfFailed(err)
	m.noteSourceMap(url, source)
	module := &esModule{url: url, format: "module"}
	module.Module = engine.NewModule(m.Runtime, program.Program, func(meta *goja.Object) { m.fillImportMeta(meta, url, isMain) })
	if m.Trace.On() {
		module.Observe(func(stage engine.ModuleStage) { m.noteStage(module, stage) })
	}
	return module
}

func (m *Modules) noteStage(module *esModule, stage engine.ModuleStage) {
	name, failure := m.filenameOf(module.url), module.Failure()
	switch {
	case stage == engine.ModuleEntered:
		m.note(trace.Event{Type: trace.Call, Name: "evaluate", Text: name})
	case stage == engine.ModuleLeft:
		m.note(trace.Event{Type: trace.Return, Name: "evaluate", Outcome: choose(failure != nil, "threw", "")})
	case failure != nil:
		m.recordFailure(failure)
	default:
		event := trace.Event{Type: trace.Loaded, Path: name}
		// In a cycle, a module may pass on an export that cannot be read yet.
		_ = m.Try(func() { event.Text = preview(module.Namespace()) })
		m.note(event)
	}
}
