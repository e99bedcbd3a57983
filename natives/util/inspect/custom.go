package inspect

import (
	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// custom asks o to print itself. The receiver is o, or the proxy that stands for it.
func (p *printer) custom(o, receiver *goja.Object, level int) (text string, done bool) {
	if !p.customInspect {
		return "", false
	}
	method := realm.GetSymbol(o, p.Custom)
	if !engine.IsFunction(method) || method == p.Function() || realm.Get(ownValue(o, constructorKey), "prototype") == o {
		return "", false
	}
	depth := realm.Null
	if !goja.IsNull(p.options.values[Depth]) {
		depth = engine.Number(p.depth - float64(level))
	}
	options := p.optionsForProgram()
	if o != receiver || !p.InstanceOf(o, p.Intrinsic("Object")) {
		p.isolate(options)
	}
	switch result := p.Call(method, receiver, depth, options, p.Function()); {
	case result == receiver:
		return "", false
	case goja.IsString(result):
		return p.reindent(engine.Text(result)), true
	default:
		return p.value(result, level), true
	}
}

func (p *printer) optionsForProgram() *goja.Object {
	style := p.options.values[stylize]
	if p.colors {
		style = p.stylizeWithColor
	} else if style == nil {
		style = p.stylizeNoColor
	}
	return p.options.assignTo(p.Inspector, p.Record("stylize", style))
}

// isolate strips options of this context's objects, before they go to code that may be of another.
func (p *printer) isolate(options *goja.Object) {
	realm.Must(options.SetPrototype(nil))
	for _, key := range options.Keys() {
		if realm.IsObject(options.Get(key)) {
			realm.Must(options.Delete(key))
		}
	}
	style := p.Realm.Function("", 2, func(call goja.FunctionCall) goja.Value {
		result := call.Argument(0)
		p.attempt(func() { result = engine.FromText(p.paint(engine.Text(result), call.Argument(1).String())) })
		return result
	})
	realm.Must(style.SetPrototype(nil))
	p.Set(options, "stylize", style)
}
