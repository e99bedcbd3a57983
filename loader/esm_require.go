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
)

// requireModule loads an ES module into a CommonJS module's exports.
func (m *Modules) requireModule(required *goja.Object, filename, source string) {
	if realm.GetSymbol(required, keyIsMain).ToBoolean() {
		m.Set(m.Object, "mainModule", realm.Undefined)
		m.startEntry(m.importMain(filename))
		return
	}
	parent := plainText(realm.Get(realm.GetSymbol(required, keyParent), "filename"))
	if m.Options.Off("require-module") {
		panic(m.requireOfModuleIsOff(filename, parent, source))
	}
	key := moduleKey{url: m.urlOf(filename)}
	module := m.imports.cache[key]
	if module == nil {
		module = m.loadGraph(true, func(g *graphLoad) *esModule { return g.add(key, m.newSourceModule(key.url, source, false)) })
	} else if module.IsEvaluating() {
		panic(m.cycleError("require() ES Module "+filename, parent, " A cycle involving require(esm) is not allowed to maintain invariants "+
			"mandated by the ECMAScript specification. Try making at least part of the dependency in the graph lazily loaded."))
	}
	if err := m.link(module); err != nil {
		panic(err)
	}
	if module.IsAsync() {
		panic(m.Coded(realm.Error, "ERR_REQUIRE_ASYNC_MODULE", "require() cannot be used on an ESM graph with top-level await. Use import() instead. "+
			"To see where the top-level await comes from, use --experimental-print-required-tla.%s\n  Requiring %s ",
			choose(parent == "", "", "\n  From "+parent+" "), filename))
	}
	module.Evaluate()
	if failure := module.Failure(); failure != nil {
		m.explainMissingCommonJS(module, failure)
		panic(failure)
	}
	m.Set(required, "exports", m.exportsForRequire(module))
}

// markedModule is what require gives for a module with a default export. Transpiled code looks for the mark.
const markedModule = "export * from 'original'; export { default } from 'original'; export const __esModule = true;"

func (m *Modules) exportsForRequire(module *esModule) goja.Value {
	namespace := module.Namespace()
	names := namespace.GetOwnPropertyNames()
	switch {
	case slices.Contains(names, "module.exports"):
		return namespace.Get("module.exports")
	case !slices.Contains(names, "default") || slices.Contains(names, "__esModule"):
		return namespace
	}
	program, err := compileModule("node:internal/modules/marked", markedModule)
	m.throwIfFailed(err)
	marked := engine.NewModule(m.Runtime, program.Program, nil)
	for i := range marked.Requests() {
		marked.Satisfy(i, module.Module)
	}
	marked.Link()
	marked.Evaluate()
	return marked.Namespace()
}

func (m *Modules) cycleError(what, parent, advice string) *goja.Object {
	return m.Coded(realm.Error, "ERR_REQUIRE_CYCLE_MODULE", "Cannot %s in a cycle.%s%s", what, choose(parent == "", "", " (from "+parent+")"), advice)
}

// refuseModuleCycle throws if an unfinished module in require's cache is an ES module.
func (m *Modules) refuseModuleCycle(filename string, parent goja.Value) {
	if module := m.imports.cache[moduleKey{url: resolve.FileURL(filename)}]; module != nil && module.format == "module" && module.IsEvaluating() {
		panic(m.cycleError("require() ES Module "+filename, plainText(realm.Get(parent, "filename")), ""))
	}
}

// refuseImportCycle throws if a required ES module imports what is waiting for that very require.
func (m *Modules) refuseImportCycle(imported *esModule, specifier, parentURL string) {
	if imported.IsEvaluating() {
		panic(m.cycleError("import Module "+specifier, m.filenameOf(parentURL), ""))
	}
	if imported.format == "commonjs" && realm.GetSymbol(realm.Get(m.static("_cache"), m.filenameOf(imported.url)), keyIsExecuting).ToBoolean() {
		panic(m.cycleError("import CommonJS Module "+specifier, m.filenameOf(parentURL), ""))
	}
}

// requireOfModuleIsOff returns the error of --no-require-module.
func (m *Modules) requireOfModuleIsOff(filename, parent, source string) *goja.Object {
	const instead = "a dynamic import() which is available in all CommonJS modules."
	name := choose(path.Base(filename) == path.Base(parent), filename, path.Base(filename))
	message := "require() of ES Module " + filename + choose(parent == "", "", " from "+parent) + " not supported."
	switch pkg, _ := m.Resolver.Scope(filename); {
	case strings.HasSuffix(filename, ".mjs"):
		message += "\nInstead change the require of " + filename + " to " + instead
	case pkg == nil:
	case attemptCommonJS(filename, source).isModule:
		message += "\nInstead change the require of " + name + " in " + parent + " to " + instead
	default:
		message += fmt.Sprintf("\n%s is treated as an ES module file as it is a .js file whose nearest parent package.json contains "+
			`"type": "module" which declares all .js files in that package scope as ES modules.`+
			"\nInstead either rename %[1]s to end in .cjs, change the requiring code to use dynamic import() which is available in all CommonJS modules, "+
			`or change "type": "module" to "type": "commonjs" in %s to treat all .js files as CommonJS (using .mjs for all ES modules instead).`+"\n", name, pkg.Path)
	}
	return m.Coded(realm.Error, "ERR_REQUIRE_ESM", "%s", message)
}
