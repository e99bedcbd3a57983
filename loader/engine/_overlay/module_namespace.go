package goja

import (
	"slices"

	"github.com/dop251/goja/unistring"
)

const classModule = "Module"

// namespaceObject is the exotic object of `import * as`. Its baseObject holds only the symbol.
type namespaceObject struct {
	baseObject
	module *moduleRecord
	// Both are filled at first use, when the module is linked for certain.
	slots map[unistring.String]*Value
	names []String
}

func (m *moduleRecord) Namespace() *Object {
	if m.namespace == nil {
		o := &namespaceObject{module: m}
		o.class, o.val = classModule, &Object{runtime: m.r, self: o}
		o.init()
		o._putSym(SymToStringTag, valueProp(asciiString(classModule), false, false, false))
		m.namespace = o.val
	}
	return m.namespace.(*Object)
}

func (o *namespaceObject) exports() map[unistring.String]*Value {
	if o.slots != nil {
		return o.slots
	}
	o.slots = map[unistring.String]*Value{}
	for _, name := range o.module.exportedNames() {
		var search exportSearch
		if slot := search.resolve(o.module, name); slot != nil {
			o.slots[name] = slot
			o.names = append(o.names, stringValueFromRaw(name))
		}
	}
	slices.SortFunc(o.names, String.CompareTo)
	return o.slots
}

func (o *namespaceObject) getStr(name unistring.String, _ Value) Value {
	if slot := o.exports()[name]; slot != nil {
		return readExport(slot, name)
	}
	return nil
}

func (o *namespaceObject) hasAndGetStr(name unistring.String, _ Value) (Value, bool) {
	v := o.getStr(name, nil)
	return v, v != nil
}

func (o *namespaceObject) getOwnPropStr(name unistring.String) Value {
	if v := o.getStr(name, nil); v != nil {
		return valueProp(v, true, true, false)
	}
	return nil
}

func (o *namespaceObject) hasPropertyStr(name unistring.String) bool { return o.exports()[name] != nil }

func (o *namespaceObject) hasOwnPropertyStr(name unistring.String) bool {
	return o.getStr(name, nil) != nil
}

func (o *namespaceObject) refuse(throw bool, format string, name unistring.String) bool {
	o.val.runtime.typeErrorResult(throw, format, name)
	return false
}

func (o *namespaceObject) setOwnStr(name unistring.String, _ Value, throw bool) bool {
	if o.hasPropertyStr(name) {
		return o.refuse(throw, "Cannot assign to read only property '%s' of object '[object Module]'", name)
	}
	return o.refuse(throw, "Cannot add property %s, object is not extensible", name)
}

func (o *namespaceObject) setForeignStr(name unistring.String, v, _ Value, throw bool) (bool, bool) {
	return o.setOwnStr(name, v, throw), true
}

func (o *namespaceObject) setForeignIdx(index valueInt, v, _ Value, throw bool) (bool, bool) {
	return o.setOwnStr(index.string(), v, throw), true
}

func (o *namespaceObject) defineOwnPropertyStr(name unistring.String, desc PropertyDescriptor, throw bool) bool {
	current := o.getStr(name, nil)
	changes := desc.Configurable == FLAG_TRUE || desc.Enumerable == FLAG_FALSE || desc.Writable == FLAG_FALSE || desc.IsAccessor()
	if current == nil || changes || desc.Value != nil && !desc.Value.SameAs(current) {
		return o.refuse(throw, "Cannot redefine property: %s", name)
	}
	return true
}

func (o *namespaceObject) deleteStr(name unistring.String, throw bool) bool {
	return !o.hasPropertyStr(name) || o.refuse(throw, "Cannot delete property '%s' of [object Module]", name)
}

func (o *namespaceObject) setProto(proto *Object, throw bool) bool {
	return proto == nil || o.refuse(throw, "[object %s] is not extensible", classModule)
}

func (o *namespaceObject) stringKeys(all bool, keys []Value) []Value {
	o.exports()
	for _, name := range o.names {
		// To ask whether an export is enumerable is to read it, which throws before it is initialized.
		if all || o.hasOwnPropertyStr(name.string()) {
			keys = append(keys, name)
		}
	}
	return keys
}

func (o *namespaceObject) iterateStringKeys() iterNextFunc {
	o.exports()
	rest := o.names
	var next iterNextFunc
	next = func() (propIterItem, iterNextFunc) {
		if len(rest) == 0 {
			return propIterItem{}, nil
		}
		item := propIterItem{name: rest[0]}
		rest = rest[1:]
		return item, next
	}
	return next
}
