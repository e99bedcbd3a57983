package goja

import "github.com/dop251/goja/unistring"

func init() {
	provide("NewSyntheticModule", func(r *Runtime, names []string, evaluate func()) any {
		m := &moduleRecord{r: r, moduleCode: &moduleCode{locals: map[unistring.String]int{}}, synthesize: evaluate}
		for _, name := range names {
			m.locals[unistring.NewFromString(name)] = len(m.slots)
			m.slots = append(m.slots, _undefined)
		}
		return m
	})
	provide("ExportableKeys", exportableKeys)
}

// isUnmade reports whether a property of DefineLazy has yet to be used.
func isUnmade(o *Object, key unistring.String) bool {
	lazy, ok := o.self.(*templatedObject)
	return ok && lazy.baseObject.getOwnPropStr(key) == nil && lazy.hasOwnPropertyStr(key)
}

func exportableKeys(o *Object) (names []string) {
	for _, key := range o.self.stringKeys(true, nil) {
		if !isUnmade(o, key.string()) {
			if property, ok := o.self.getOwnPropStr(key.string()).(*valueProperty); ok && !property.enumerable {
				continue
			}
		}
		names = append(names, key.String())
	}
	return names
}

func (m *moduleRecord) SetExport(name string, v Value) {
	m.slots[m.locals[unistring.NewFromString(name)]] = v
}

// A deferredExport fills a slot until the export is first read.
type deferredExport struct {
	valueNull
	create func() Value
}

func (m *moduleRecord) ExportProperty(o *Object, name string) {
	key := unistring.NewFromString(name)
	if isUnmade(o, key) {
		m.SetExport(name, &deferredExport{create: shareLazyProperty(o.self.(*templatedObject), key)})
		return
	}
	property := nilSafe(o.self.getOwnPropStr(key))
	if described, ok := property.(*valueProperty); ok && described.accessor {
		property = &deferredExport{create: func() Value { return described.get(o) }}
	} else if ok {
		property = described.value
	}
	m.SetExport(name, property)
}

// shareLazyProperty returns a function that gives the value which a property of DefineLazy starts
// out with, even after the property has been replaced.
func shareLazyProperty(lazy *templatedObject, key unistring.String) func() Value {
	create := lazy.tmpl.props[key]
	var property, original Value
	createOnce := func(r *Runtime) Value {
		if property == nil {
			property = create(r)
			original = property
			if described, ok := property.(*valueProperty); ok {
				original = described.value
			}
		}
		return property
	}
	lazy.tmpl.props[key] = createOnce
	return func() Value {
		createOnce(lazy.val.runtime)
		return original
	}
}
