// Package asynchooks is async_hooks. The loader carries the context from callback to callback.
package asynchooks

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
	Name:    "async_hooks",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"async_hooks":                  {Script: "async_hooks.js"},
		"internal/async_hooks/binding": loader.Binding(methods),
	},
}

var methods = realm.Methods[*loader.Process]{
	"newAsyncId":       func(p *loader.Process, _ goja.FunctionCall) goja.Value { return p.ToValue(p.NewAsyncID()) },
	"executionAsyncId": func(p *loader.Process, _ goja.FunctionCall) goja.Value { return p.ToValue(p.Async.ID) },
	"triggerAsyncId":   func(p *loader.Process, _ goja.FunctionCall) goja.Value { return p.ToValue(p.Async.TriggerID) },
	"getContext":       func(p *loader.Process, _ goja.FunctionCall) goja.Value { return p.Async.Context },
	"setContext": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		p.Async.Context = call.Argument(0)
		return realm.Undefined
	},
	"setIds": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		p.Async.ID, p.Async.TriggerID = int(call.Argument(0).ToInteger()), int(call.Argument(1).ToInteger())
		return realm.Undefined
	},
	"setListener": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		p.SetAsyncHook(call.Argument(0))
		return realm.Undefined
	},
	// runAs(context, asyncId, triggerAsyncId, fn, thisArg, args)
	"runAs": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		defer func(outer loader.Async) { p.Async = outer }(p.Async)
		p.Async = loader.Async{Context: call.Argument(0), ID: int(call.Argument(1).ToInteger()), TriggerID: int(call.Argument(2).ToInteger())}
		return p.Call(call.Argument(3), call.Argument(4), realm.Items(call.Argument(5))...)
	},
}
