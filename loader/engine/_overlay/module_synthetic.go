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
	if create := shareLazy(o, key); create != nil {
		m.SetExport(name, &deferredExport{create: create})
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
