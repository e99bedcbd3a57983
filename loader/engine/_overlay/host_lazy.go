package goja

import (
	"maps"
	"slices"

	"github.com/dop251/goja/unistring"
)

func init() {
	provide("DefineLazy", hostDefineLazy)
}

// hostDefineLazy gives o a template of its own, the way goja defers its own built-ins.
func hostDefineLazy(o *Object, names []string, enumerable bool, create func(name string) Value) {
	lazy, ok := o.self.(*templatedObject)
	if !ok {
		lazy = &templatedObject{baseObject: *o.self.(*baseObject), tmpl: newObjectTemplate(), protoMaterialised: true}
		o.self = lazy
	}
	lazy.materialisePropNames()
	own := *lazy.tmpl
	own.props = maps.Clone(own.props)
	lazy.tmpl, lazy.propNames = &own, slices.Clone(lazy.propNames)
	for _, name := range names {
		key := unistring.NewFromString(name)
		if !lazy.hasOwnPropertyStr(key) {
			lazy.propNames = append(lazy.propNames, key)
		}
		delete(lazy.values, key)
		own.props[key] = func(*Runtime) Value { return valueProp(create(name), true, enumerable, true) }
	}
}
