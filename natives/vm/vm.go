// Package vm is the vm module. Its scripts check the arguments; its Go compiles and runs code in realms.
package vm

import (
	"embed"
	"runtime"
	"slices"
	"weak"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{Name: "vm", Scripts: scripts, Modules: map[string]loader.Builtin{
	"vm":                  {Script: "vm.js"},
	"internal/vm/binding": {Native: newBinding},
}}

// binding is a process's state of the module.
type binding struct {
	*loader.Process
	main     *context
	contexts []weak.Pointer[context]
	imports  imports
}

var methods = realm.Methods[*binding]{
	"createContext":    (*binding).createContext,
	"globalOf":         func(b *binding, call goja.FunctionCall) goja.Value { return b.context(call.Argument(0)).GlobalObject() },
	"compileScript":    (*binding).compileScript,
	"compileFunction":  (*binding).compileFunction,
	"runScript":        (*binding).runScript,
	"fingerprint":      (*binding).fingerprint,
	"measure":          (*binding).measure,
	"compileModule":    (*binding).compileModule,
	"synthesizeModule": (*binding).synthesizeModule,
	"describeModule":   (*binding).describeModule,
	"moduleRequests":   (*binding).moduleRequests,
	"satisfyRequests":  (*binding).satisfyRequests,
	"linkModule":       (*binding).linkModule,
	"evaluateModule":   (*binding).evaluateModule,
	"namespaceOf":      (*binding).namespaceOf,
	"hasAsyncGraph":    (*binding).hasAsyncGraph,
	"setExport":        (*binding).setExport,
	"isNamespace": func(b *binding, call goja.FunctionCall) goja.Value {
		return b.ToValue(engine.KindOf(call.Argument(0)) == engine.KindModule)
	},
}

func newBinding(p *loader.Process) *goja.Object {
	b := &binding{Process: p, main: &context{Runtime: p.Runtime}}
	b.interceptImports()
	return methods.Install(&p.Realm, p.Record("hasModules", p.Options.On("experimental-vm-modules")), b)
}

// measure returns the bytes of the live heap, and the number of live contexts.
func (b *binding) measure(goja.FunctionCall) goja.Value {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.forgetDeadContexts()
	return b.Record("bytes", engine.Number(float64(stats.HeapAlloc)), "contexts", len(b.contexts))
}

func (b *binding) forgetDeadContexts() {
	b.contexts = slices.DeleteFunc(b.contexts, func(c weak.Pointer[context]) bool { return c.Value() == nil })
}

// handle wraps state for the scripts to pass back.
func (b *binding) handle(state any) goja.Value { return engine.NewHostObject(b.NewObject(), state) }
