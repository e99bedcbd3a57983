package loader

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
)

// enumerableGlobals are those that console.log(global) shows after `global`, in Node's order.
var enumerableGlobals = []string{
	"clearImmediate", "setImmediate", "clearInterval", "clearTimeout", "setInterval", "setTimeout",
	"queueMicrotask", "structuredClone", "atob", "btoa", "performance", "fetch", "crypto", "navigator",
}

// accessorGlobals are those that Node has as accessors, with whether each has a setter.
var accessorGlobals = map[string]bool{"process": true, "Buffer": true, "performance": true, "crypto": false, "navigator": false}

// sortGlobals settles, once for all processes, the order in which globals are defined.
func (t *Table) sortGlobals() {
	for _, name := range slices.Sorted(maps.Keys(t.globals)) {
		_, isAccessor := accessorGlobals[name]
		if !isAccessor && !slices.Contains(enumerableGlobals, name) {
			t.hiddenGlobals = append(t.hiddenGlobals, name)
		}
	}
}

func (p *Process) setupGlobals() {
	global := p.GlobalObject()
	p.DefineSymbol(global, goja.SymToStringTag, "global", realm.Configurable)
	p.Define(global, "global", global, realm.Plain)
	p.Lazy(global, p.Builtins.hiddenGlobals, realm.Hidden, p.loadGlobal)
	p.accessorGlobal("process", realm.Configurable)
	p.accessorGlobal("Buffer", realm.Configurable)
	for _, name := range enumerableGlobals {
		if _, isAccessor := accessorGlobals[name]; isAccessor {
			p.accessorGlobal(name, realm.ReadOnly)
		} else {
			p.Lazy(global, []string{name}, realm.Plain, p.loadGlobal)
		}
	}
}

func (p *Process) loadGlobal(name string) goja.Value {
	switch id := p.Builtins.globals[name]; {
	case name == "process":
		return p.Object
	case id == name:
		return p.Builtin(id)
	default:
		return realm.Get(p.Builtin(id), name)
	}
}

func (p *Process) accessorGlobal(name string, attributes realm.Attributes) {
	var value goja.Value
	var set func(this, v goja.Value)
	if accessorGlobals[name] {
		set = func(_, replacement goja.Value) { value = replacement }
	}
	p.Accessor(p.GlobalObject(), name, attributes, func(goja.Value) goja.Value {
		if value == nil {
			value = p.loadGlobal(name)
		}
		return value
	}, set)
}
