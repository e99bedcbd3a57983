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

// ModuleStage is a moment in the run of a module's own code.
type ModuleStage = string

// A module with a top-level await is left at the first one, and finishes later.
const (
	ModuleEntered  ModuleStage = "entered"
	ModuleLeft     ModuleStage = "left"
	ModuleFinished ModuleStage = "finished"
)

// Token is a token as written. Value is the meaning of a name or a string, and "" for all else.
type Token = struct{ Text, Value string }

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
	// ExportProperty sets an export to what a property holds now. A lazy property is not made, nor
	// a getter called, until the export is read.
	ExportProperty(o *goja.Object, name string)
	Observe(observer func(ModuleStage))
	HasTopLevelAwait() bool
	IsLinked() bool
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

	// Tokenize splits a script into tokens without parsing it. The text of templates is left out.
	Tokenize = patched[func(source string) []Token]("Tokenize")
	// NewPromise returns a pending promise and the functions that settle it.
	NewPromise = patched[func(rt *goja.Runtime) (promise *goja.Object, fulfil, reject func(goja.Value))]("NewPromise")
	// Await calls one of two functions when `await v` would resume.
	Await = patched[func(rt *goja.Runtime, v goja.Value, fulfilled, rejected func(goja.Value))]("Await")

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
