package goja

import (
	"iter"
	"strings"
)

// Nothing in this file runs a getter, a trap or a toString: it serves messages and stack traces.

// ordinaryChain yields an object and its prototypes, up to the first that is a proxy or the embedder's.
func ordinaryChain(o *Object) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for ; o != nil && o.self.base() != nil && yield(o); o = o.self.proto() {
		}
	}
}

// base returns the ordinary part of an object, which a proxy and an embedder's object do not have.
func (o *baseObject) base() *baseObject        { return o }
func (*proxyObject) base() *baseObject         { return nil }
func (*baseDynamicObject) base() *baseObject   { return nil }
func (*destructKeyedSource) base() *baseObject { return nil }

// quietLookup returns an own or inherited property as it is stored, or nil.
func quietLookup(o *Object, key Value) Value {
	for holder := range ordinaryChain(o) {
		if property := holder.getOwnProp(key); property != nil {
			return property
		}
	}
	return nil
}

// dataValue returns what a stored property holds, or nil for an accessor.
func dataValue(property Value) Value {
	if p, ok := property.(*valueProperty); ok {
		return p.value
	}
	return property
}

func dataString(property Value) String {
	if s, ok := dataValue(property).(String); ok {
		return s
	}
	return stringEmpty
}

func ownName(function *Object) String {
	if function.self.base() == nil {
		return stringEmpty
	}
	return dataString(function.self.getOwnPropStr("name"))
}

// debugName falls back on what the function was first assigned to.
func debugName(function *Object) string {
	name := ownName(function).String()
	if f, ok := function.self.(jsFunction); ok && name == "" && f.jsFunc().prg != nil {
		return f.jsFunc().prg.inferredName
	}
	return name
}

func constructorName(o *Object) string {
	for holder := range ordinaryChain(o) {
		if tag := dataString(holder.self.getOwnPropSym(SymToStringTag)); tag.Length() > 0 {
			return tag.String()
		}
		if constructor, ok := dataValue(holder.self.getOwnPropStr("constructor")).(*Object); ok && holder != o {
			if name := debugName(constructor); name != "" && name != classObject {
				return name
			}
		}
	}
	return classObject
}

// show writes a value as V8 does inside an error message.
func show(v Value) string {
	switch v := v.(type) {
	case nil, memberUnresolved, valueUnresolved:
		return "undefined"
	case *Symbol:
		return v.descriptiveString().String()
	case *Object:
		return showObject(v)
	}
	return v.String()
}

func showObject(o *Object) string {
	switch self := o.self.(type) {
	case *proxyObject:
		if self.target == nil {
			return "null"
		}
		defer self.enter().ascend()
		return showObject(self.target)
	case funcObjectImpl:
		source := self.source()
		if length := source.Length(); length > 128 {
			return source.Substring(0, 111).String() + "...<omitted>..." + source.Substring(length-2, length).String()
		}
		return source.String()
	case *errorObject:
		name, message := dataString(quietLookup(o, asciiString("name"))), dataString(quietLookup(o, asciiString("message")))
		return strings.TrimSuffix(name.String()+": "+message.String(), ": ")
	}
	toString := dataValue(quietLookup(o, asciiString("toString")))
	if toString == dataValue(o.runtime.global.ObjectPrototype.self.getOwnPropStr("toString")) {
		if constructor, ok := dataValue(quietLookup(o, asciiString("constructor"))).(*Object); ok && debugName(constructor) != "" {
			return "#<" + debugName(constructor) + ">"
		}
	}
	return "[object " + orElse(dataString(quietLookup(o, SymToStringTag)).String(), o.self.className()) + "]"
}

func typeOf(v Value) String {
	switch v := v.(type) {
	case valueNull:
		return stringObjectC
	case *Object:
		return v.self.typeOf()
	case valueBool:
		return stringBoolean
	case String:
		return stringString
	case valueInt, valueFloat:
		return stringNumber
	case *valueBigInt:
		return stringBigInt
	case *Symbol:
		return stringSymbol
	}
	return stringUndefined
}

// showTyped names a value that has no source text to go by: `number 5`, `string "a"`, `object`.
func showTyped(v Value) string {
	kind := typeOf(v).String()
	switch v := v.(type) {
	case valueNull, valueBool, valueInt, valueFloat:
		return kind + " " + v.String()
	case String:
		if v.Length() > 100 {
			return kind + ` "` + v.Substring(0, 100).String() + `<...>"`
		}
		return kind + ` "` + v.String() + `"`
	}
	return kind
}
