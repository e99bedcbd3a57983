package goja

import (
	"sync"

	"github.com/dop251/goja/unistring"
)

func init() {
	provide("DefineLazy", hostDefineLazy)
}

func hostDefineLazy(target *Object, names []string, enumerable bool, create func(name string) Value) {
	lazy := &lazyProperty{enumerable: enumerable, create: func(_ *Runtime, name unistring.String) Value {
		return valueProp(create(name.String()), true, enumerable, true)
	}}
	o := target.self.base()
	o.layoutChanged()
	o.shape = o.shape.toExclusive()
	for _, name := range names {
		o.store(unistring.NewFromString(name), lazy)
	}
}

// shareLazy returns a function that gives the value which a lazy property starts out with, even after
// the property has been replaced. It returns nil if the property is not waiting to be made.
func shareLazy(target *Object, name unistring.String) func() Value {
	o := target.self.base()
	if o == nil || !o.hasOwn(name) {
		return nil
	}
	slot := &o.slots[o.shape.find(name)]
	lazy, ok := (*slot).(*lazyProperty)
	if !ok {
		return nil
	}
	original := sync.OnceValue(func() Value { return lazy.create(target.runtime, name) })
	value := sync.OnceValue(func() Value { return dataValue(original()) })
	*slot = &lazyProperty{enumerable: lazy.enumerable, create: func(*Runtime, unistring.String) Value {
		value()
		return original()
	}}
	return value
}
