package engine

import "github.com/dop251/goja"

// ModuleRequest is what an import declaration or an import() asks for.
type ModuleRequest = struct {
	Specifier   string
	Attributes  [][2]string
	SourcePhase bool
	// Line and Column count from 1. They are 0 for import().
	Line, Column int
}

// LinkFailure is an import that leads nowhere, in V8's words.
type LinkFailure = struct {
	Message  string
	Location Location
	// When an export does not exist: the Module that lacks it, its specifier, and the name.
	Exporter        any
	Specifier, Name string
}

// Module is an ES module in one runtime. Satisfy all the requests of a graph, then Link, then Evaluate.
type Module interface {
	Requests() []ModuleRequest
	// Satisfy answers the request of that index with a Module.
	Satisfy(request int, dependency any)
	// Link connects the imports of the whole graph. It returns nil on success.
	Link() *LinkFailure
	// Evaluate runs the graph and returns a promise, whose rejection is never reported as unhandled.
	Evaluate() *goja.Object
	Namespace() *goja.Object
	// SetExport changes an export of a synthetic module.
	SetExport(name string, v goja.Value)
	// Observe has observer called before the module's own code starts and after it ends.
	Observe(observer func(finished bool))
	// IsAsync reports whether any module of the graph has a top-level await.
	IsAsync() bool
	// IsEvaluating reports whether a call of Evaluate is under way that has reached the module.
	IsEvaluating() bool
	// Failure returns what the module or a dependency threw, or nil.
	Failure() goja.Value
	// StalledAwaits returns the top-level awaits that the graph is waiting at.
	StalledAwaits() []Location
}

var (
	compileModule      = patched[func(url, source string) (*goja.Program, error)]("CompileModule")
	newModule          = patched[func(rt *goja.Runtime, program *goja.Program, initMeta func(*goja.Object)) any]("NewModule")
	newSyntheticModule = patched[func(rt *goja.Runtime, names []string, evaluate func()) any]("NewSyntheticModule")

	// SetImporter says how import() is carried out. The referrer is the name that the calling script or
	// module was compiled under. The importer returns a promise of the namespace, or throws.
	SetImporter = patched[func(rt *goja.Runtime, importer func(referrer string, request ModuleRequest) *goja.Object)]("SetImporter")
)

// CompileModule compiles an ES module for NewModule. Any number of runtimes may use the program.
// The error is a *CompileError.
func CompileModule(url, source string) (*goja.Program, error) {
	return described(compileModule(url, source))
}

// NewModule returns an instance of a compiled module. initMeta fills import.meta at its first use.
func NewModule(rt *goja.Runtime, program *goja.Program, initMeta func(meta *goja.Object)) Module {
	return newModule(rt, program, initMeta).(Module)
}

// NewSyntheticModule returns a module whose exports evaluate sets.
func NewSyntheticModule(rt *goja.Runtime, names []string, evaluate func()) Module {
	return newSyntheticModule(rt, names, evaluate).(Module)
}
