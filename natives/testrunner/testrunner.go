// Package testrunner provides node:test, its reporters and `node --test`.
package testrunner

import (
	"embed"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

//go:embed *.js mock reporters
var scripts embed.FS

// Package is the folder's entry in the table of built-ins.
var Package = loader.Package{
	Name:    "test_runner",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"node:test":                    {Script: "index.js"},
		"node:test/reporters":          {Script: "reporters/index.js"},
		"internal/test_runner/binding": loader.Binding(realm.Methods[*loader.Process]{"callerLocation": callerLocation, "bindAfter": bindAfter}),
	},
}

// bindAfter(first, fn, thisArg) is fn.bind(thisArg), except that it calls first() beforehand. Being Go,
// it adds no frame, so assert.ok() still finds the source of its call.
func bindAfter(p *loader.Process, call goja.FunctionCall) goja.Value {
	first, fn, this := call.Argument(0), call.Argument(1), call.Argument(2)
	return p.Function("", 0, func(call goja.FunctionCall) goja.Value {
		args := slices.Clone(call.Arguments)
		p.Call(first, realm.Undefined)
		return p.Call(fn, this, args...)
	})
}

// callerDepth covers the runner's own frames above the code that defines a test.
const callerDepth = 6

// callerLocation gives { line, column, file } of the program's code that called into the runner.
func callerLocation(p *loader.Process, _ goja.FunctionCall) goja.Value {
	for _, site := range engine.CallSites(p.Runtime, callerDepth) {
		if site.File == "" || strings.HasPrefix(site.File, "node:") {
			continue
		}
		file := p.String(site.File)
		if strings.HasPrefix(site.File, "file:") {
			file = p.Invoke(p.Builtin("url"), "fileURLToPath", file)
		}
		return p.Record("line", site.Line, "column", site.Column, "file", file)
	}
	return realm.Undefined
}
