package loader

import (
	"embed"
	"io/fs"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/loader/trace"
)

//go:embed bootstrap/*.js
var bootstrapFolder embed.FS

func ownModules() Package {
	scripts, _ := fs.Sub(bootstrapFolder, "bootstrap") // fails only on a malformed name
	return Package{
		Name:    "bootstrap",
		Scripts: scripts,
		Modules: map[string]Builtin{
			"module":              {Native: func(p *Process) *goja.Object { return p.Modules().class }},
			"process":             {Native: func(p *Process) *goja.Object { return p.Object }},
			"native_module":       {Native: func(p *Process) *goja.Object { return p.natives.class() }},
			"internal/process":    {Native: bootstrapBinding},
			"internal/classes":    Binding(classMethods),
			"internal/errors":     {Native: func(p *Process) *goja.Object { return p.ErrorsModule() }},
			"internal/validators": {Native: func(p *Process) *goja.Object { return p.ValidatorsModule() }},
			"internal/warnings":   {Script: "warnings.js"},
		},
	}
}

// bootstrap builds the raw process object and hands it to bootstrap/node.js.
func (p *Process) bootstrap() {
	p.Object = p.newProcessObject()
	for _, start := range p.Builtins.starts {
		start(p)
	}
	if thrown := p.Try(func() { p.Builtin("internal/bootstrap/node") }); thrown != nil {
		p.Abort(10, "nodeglass: the bootstrap failed: "+thrown.String())
		p.checkStopped()
	}
}

// bootstrapBinding is what the bootstrap's scripts ask of Go.
func bootstrapBinding(p *Process) *goja.Object {
	return p.Assign(bootstrapMethods.Install(&p.Realm, p.NewObject(), p), "setup", setupMethods.Install(&p.Realm, p.NewObject(), p))
}

var bootstrapMethods = realm.Methods[*Process]{
	"step": action(func(p *Process, call goja.FunctionCall) {
		p.note(trace.Event{Type: trace.Bootstrap, Name: call.Argument(0).String()})
		p.Call(call.Argument(1), realm.Undefined)
	}),
	"expose": action(func(p *Process, call goja.FunctionCall) {
		p.expose(realm.StringItems(p.Array(call.Arguments...))...)
	}),
	"optionValues": func(p *Process, call goja.FunctionCall) goja.Value {
		return p.Strings(p.Options.List(call.Argument(0).String()))
	},
	"emit": func(p *Process, call goja.FunctionCall) goja.Value {
		return p.ToValue(p.Emit(call.Argument(0).String(), call.Arguments[1:]...))
	},
}

var setupMethods = realm.Methods[*Process]{
	"globals":  simpleAction((*Process).setupGlobals),
	"config":   simpleAction((*Process).setupConfig),
	"env":      simpleAction((*Process).setupEnv),
	"stdio":    simpleAction((*Process).setupStdio),
	"exitCode": simpleAction((*Process).setupExitCode),
	"main":     simpleAction((*Process).applyOptions),
	"catchSignal": action(func(p *Process, call goja.FunctionCall) {
		p.catchSignal(call.Argument(0), call.Argument(1).ToBoolean())
	}),
	"hasEntryFile": func(p *Process, _ goja.FunctionCall) goja.Value { return p.ToValue(p.hasEntryFile()) },
	"absolute": func(p *Process, call goja.FunctionCall) goja.Value {
		return p.String(p.Modules().Resolver.Absolute(call.Argument(0).String()))
	},
}

type method = func(p *Process, call goja.FunctionCall) goja.Value

// action makes a method that returns undefined.
func action(do func(p *Process, call goja.FunctionCall)) method {
	return func(p *Process, call goja.FunctionCall) goja.Value {
		do(p, call)
		return realm.Undefined
	}
}

func simpleAction(do func(p *Process)) method {
	return action(func(p *Process, _ goja.FunctionCall) { do(p) })
}
