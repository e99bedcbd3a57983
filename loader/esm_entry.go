package loader

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/resolve"
)

const exitUnsettledAwait = 13

// entryState follows a program that starts through import.
type entryState struct {
	pending bool
	// module is the import that the start is waiting for.
	module *esModule
}

// importEntry starts the entry file through import, and reports whether it had to.
func (m *Modules) importEntry(entry string) bool {
	entry = m.Resolver.Absolute(entry)
	filename := m.findQuietly(entry, nil, true)
	if len(m.Options.List("import")) == 0 && !m.isDeclaredModule(filename) {
		return false
	}
	m.startEntry(m.importMain(choose(filename == "", entry, filename)))
	return true
}

func (m *Modules) isDeclaredModule(filename string) bool {
	extension := extensionOf(filename)
	if strings.HasSuffix(extension, "ts") && m.Options.Off("strip-types") {
		extension = ""
	}
	switch {
	case extension == ".mjs", extension == ".mts", extension == ".wasm":
		return true
	case filename == "", extension == ".cjs", extension == ".cts":
		return false
	}
	pkg, err := m.Resolver.Scope(filename)
	m.throwIfFailed(err)
	return pkg != nil && pkg.Type == "module"
}

// An entryStep is a part of the start that may take time. It calls next when it is done.
type entryStep func(next func())

func (m *Modules) importMain(filename string) entryStep {
	return m.importStep(func(g *graphLoad) *esModule {
		return g.request("", engine.ModuleRequest{Specifier: resolve.FileURL(filename)})
	})
}

func (m *Modules) importStep(root func(*graphLoad) *esModule) entryStep {
	return func(next func()) {
		m.runImport(func(g *graphLoad) *esModule {
			m.imports.entry.module = root(g)
			return m.imports.entry.module
		}, func(*esModule) { next() }, func(reason goja.Value) {
			m.imports.entry.pending = false
			m.UncaughtRejection(reason)
		})
	}
}

// startEntry runs each --import in turn, and then the program.
func (m *Modules) startEntry(program entryStep) {
	m.imports.entry.pending = true
	m.preloadImports(m.Options.List("import"), func() {
		program(func() { m.imports.entry.pending = false })
	})
}

func (m *Modules) preloadImports(specifiers []string, then func()) {
	if len(specifiers) == 0 {
		then()
		return
	}
	m.importStep(func(g *graphLoad) *esModule {
		return g.request(resolve.FileURL(m.workingFolder()), engine.ModuleRequest{Specifier: specifiers[0]})
	})(func() { m.preloadImports(specifiers[1:], then) })
}

// afterImports runs a program that is not an ES module: at once, unless --import comes first.
func (m *Modules) afterImports(program func()) {
	if len(m.Options.List("import")) == 0 {
		program()
		return
	}
	m.startEntry(func(next func()) {
		next()
		program()
	})
}

// reportUnsettledEntry gives exit code 13 to a process that ends while its entry point is still awaiting.
func (m *Modules) reportUnsettledEntry() {
	if !m.imports.entry.pending || m.status.codeOr(0) != 0 {
		return
	}
	m.status.code = m.ToValue(exitUnsettledAwait)
	if m.Options.Off("warnings") {
		return
	}
	for _, at := range m.imports.entry.module.StalledAwaits() {
		m.report("Warning: Detected unsettled top-level await at " + Arrow(at) + "\n\n\n")
	}
}
