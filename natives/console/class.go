package console

import (
	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/inspect"
)

const maxGroupIndent = 1000

func stateOf(v goja.Value) (c *console, ok bool) {
	c, ok = engine.HostState(realm.GetSymbol(v, stateKey)).(*console)
	return c, ok
}

func newClass(p *loader.Process) *goja.Object {
	var class, prototype *goja.Object
	class, prototype = p.Class("Console", 1, func(call goja.ConstructorCall) *goja.Object {
		if call.NewTarget == nil {
			call.This = p.CreateObject(prototype)
		}
		construct(p, call)
		return call.This
	})
	p.DefineSymbol(class, goja.SymHasInstance, p.Function("value", 1, func(call goja.FunctionCall) goja.Value {
		_, ok := stateOf(call.Argument(0))
		return p.ToValue(ok)
	}), 0)
	for _, method := range methods {
		p.Method(prototype, method.name, 0, func(call goja.FunctionCall) goja.Value {
			c, ok := stateOf(call.This)
			if !ok {
				panic(p.InvalidThis("Console"))
			}
			method.run(c, call)
			return realm.Undefined
		})
	}
	return class
}

func construct(p *loader.Process, call goja.ConstructorCall) {
	options := call.Argument(0)
	if !options.ToBoolean() || isWritable(options) {
		options = p.Record("stdout", options, "stderr", call.Argument(1), "ignoreErrors", call.Argument(2))
	}
	c := newConsole(p, call.This)
	first := realm.Get(options, "stdout")
	for i, stream := range []goja.Value{first, p.Or(realm.Get(options, "stderr"), first)} {
		name := streamNames[stdout+i]
		if !isWritable(stream) {
			panic(p.Coded(realm.TypeError, "ERR_CONSOLE_WRITABLE_STREAM", "Console expects a writable stream instance for %s", name))
		}
		p.Define(c.object, "_"+name, stream, realm.Hidden)
	}
	c.ownStreams = true
	c.configure(options)
	for _, method := range methods {
		bound := p.Invoke(realm.Get(c.object, method.name), "bind", c.object).(*goja.Object)
		p.Define(bound, "name", method.name, realm.Configurable)
		p.Set(c.object, method.name, bound)
	}
	c.finish(p.Or(realm.Get(options, "ignoreErrors"), true).ToBoolean())
}

func isWritable(v goja.Value) bool { return engine.IsFunction(realm.Get(v, "write")) }

func (c *console) configure(options goja.Value) {
	mode := realm.Get(options, "colorMode")
	c.WantOneOf(c.Or(mode, "auto"), "colorMode", c.String("auto"), c.ToValue(true), c.ToValue(false))
	if realm.TypeOf(mode) == "boolean" {
		c.colorMode = mode
	}
	c.groupIndent = int(c.WantInteger(c.Or(realm.Get(options, "groupIndentation"), 2), "groupIndentation", 0, maxGroupIndent))
	given := realm.Get(options, "inspectOptions")
	if goja.IsUndefined(given) {
		return
	}
	all := c.WantObject(given, "options.inspectOptions")
	for fd := stdout; fd <= stderr; fd++ {
		if engine.KindOf(all) == engine.KindMap {
			given, _ = engine.Lookup(all, c.stream(fd))
		}
		if (inspect.Options{}).Merge(given).Has(inspect.Colors) && !goja.IsUndefined(mode) {
			panic(c.Coded(realm.TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR",
				`Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"`))
		}
		c.outputs[fd].inspectOptions = given
	}
}
