// Package repl provides the repl module, and the prompt that plain `node` starts.
package repl

import (
	"embed"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

// Package is the folder's entry in the table of built-ins.
var Package = loader.Package{
	Name:    "repl",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"repl":                  {Script: "index.js"},
		"internal/repl/binding": loader.Binding(binding),
	},
}

func sourceOf(call goja.FunctionCall) string {
	return engine.SourceText(call.Argument(0).ToString().(goja.String))
}

var binding = realm.Methods[*loader.Process]{
	// rewriteAwait(source) gives undefined unless the source awaits at its top level.
	"rewriteAwait": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		if rewritten, awaits := rewriteAwait(sourceOf(call)); awaits {
			return p.String(rewritten)
		}
		return realm.Undefined
	},
	// nonIndexKeys(array) spares listing the indices of a large one.
	"nonIndexKeys": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.Array(engine.NonIndexKeys(call.Argument(0).ToObject(p.Runtime), true)...)
	},
	// lexicalNames(source) lists what a script declares that is no property of the global object.
	"lexicalNames": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.Strings(lexicalNames(sourceOf(call)))
	},
}
