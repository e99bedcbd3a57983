// Package modulehooks is module.register: asynchronous hooks, which run in a thread of their own
// while the importing thread waits.
package modulehooks

import (
	"embed"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{
	Name:    "module_hooks",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"internal/module_hooks/defaults": loader.Binding(realm.Methods[*loader.Process]{
			"resolve": func(p *loader.Process, call goja.FunctionCall) goja.Value { return p.Modules().DefaultResolve(call) },
			"load":    func(p *loader.Process, call goja.FunctionCall) goja.Value { return p.Modules().DefaultLoad(call) },
		}),
	},
}
