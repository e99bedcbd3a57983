// Package inspect is util.inspect and util.format. All its text is WTF-8, as engine.Text returns it.
//
// An object is printed in three steps: outline.go decides from its kind what it consists of,
// printer.go prints those parts, and layout.go puts them on lines.
package inspect

import (
	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/ansi"
)

// Package is internal/util/inspect.
var Package = loader.Package{
	Name:    "inspect",
	Modules: map[string]loader.Builtin{"internal/util/inspect": {Native: exports}},
}

// Inspector prints the values of one process.
type Inspector struct {
	*loader.Process
	// Custom is util.inspect.custom.
	Custom *goja.Symbol

	builtInDefaults Options
	// These stay nil until the program could get at them.
	function, defaults, stylizeWithColor, stylizeNoColor *goja.Object
}

// For returns the process's Inspector.
func For(p *loader.Process) *Inspector {
	return loader.Local(p, func(p *loader.Process) *Inspector {
		return &Inspector{Process: p, Custom: p.SymbolFor("nodejs.util.inspect.custom"), builtInDefaults: defaultOptions(p)}
	})
}

// Inspect is util.inspect.
func (in *Inspector) Inspect(v goja.Value, options Options) string {
	if goja.IsNumber(v) && options.values[stylize] == nil && !in.effective(&options, Colors).ToBoolean() { // most of what is logged
		return numberText(v, in.effective(&options, NumericSeparator).ToBoolean())
	}
	return in.newPrinter(options).value(v, 0)
}

// Function returns util.inspect itself.
func (in *Inspector) Function() *goja.Object {
	if in.function != nil {
		return in.function
	}
	in.function = in.Realm.Function("inspect", 2, in.inspectArguments)
	in.stylizeNoColor = in.Realm.Function("stylizeNoColor", 1, func(call goja.FunctionCall) goja.Value { return call.Argument(0) })
	in.stylizeWithColor = in.Realm.Function("stylizeWithColor", 2, func(call goja.FunctionCall) goja.Value {
		return engine.FromText(in.colorize(engine.Text(call.Argument(0)), call.Argument(1).String()))
	})
	in.defaults = in.builtInDefaults.object(in)
	in.Invoke(in.Intrinsic("Object"), "seal", in.defaults)
	in.Set(in.function, "custom", in.Custom)
	in.Accessor(in.function, "defaultOptions", 0, func(goja.Value) goja.Value { return in.defaults }, func(_, v goja.Value) {
		in.Invoke(in.Intrinsic("Object"), "assign", in.defaults, in.WantObject(v, "options"))
	})
	in.Lazy(in.function, []string{"colors"}, realm.Plain, func(string) goja.Value { return in.newColors() })
	return in.Assign(in.function, "styles", in.newStyles())
}

// inspectArguments also takes the old form: inspect(value, showHidden, depth, colors).
func (in *Inspector) inspectArguments(call goja.FunctionCall) goja.Value {
	var options Options
	for i, name := range []option{Depth, Colors} {
		if v := call.Argument(i + 2); !goja.IsUndefined(v) {
			options.values[name] = v
		}
	}
	if given := call.Argument(1); realm.TypeOf(given) == "boolean" {
		options.values[ShowHidden] = given
	} else {
		options = options.Merge(given)
	}
	return engine.FromText(in.Inspect(call.Argument(0), options))
}

func exports(p *loader.Process) *goja.Object {
	in := For(p)
	format := func(options Options, args []goja.Value) goja.Value { return engine.FromText(in.Format(options, args)) }
	o := p.Record("inspect", in.Function())
	p.Method(o, "format", 0, func(call goja.FunctionCall) goja.Value { return format(Options{}, call.Arguments) })
	p.Method(o, "formatWithOptions", 1, func(call goja.FunctionCall) goja.Value {
		if !engine.IsArray(call.Argument(0)) {
			p.WantObject(call.Argument(0), "inspectOptions")
		}
		return format(Options{}.Merge(call.Argument(0)), call.Arguments[1:])
	})
	p.Method(o, "stripVTControlCharacters", 1, func(call goja.FunctionCall) goja.Value {
		p.WantString(call.Argument(0), "str")
		return engine.FromText(ansi.Strip(engine.Text(call.Argument(0))))
	})
	p.Method(o, "getStringWidth", 1, func(call goja.FunctionCall) goja.Value {
		if strip := call.Argument(1); !goja.IsUndefined(strip) && !strip.ToBoolean() {
			return engine.Integer(ansi.PlainWidth(call.Argument(0).String()))
		}
		return engine.Integer(ansi.Width(call.Argument(0).String()))
	})
	return o
}
