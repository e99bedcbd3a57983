package goja

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/dop251/goja/file"
)

// bytesOf returns the bytes of s, which must not be changed.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

func (r *Runtime) json_parse(call FunctionCall) Value {
	source := call.Argument(0).toString()
	reviver, revives := assertCallable(call.Argument(1))
	parsed := r.parseJSON(source, revives)
	if !revives {
		return parsed.value
	}
	root := r.NewObject()
	root.self._putProp("", parsed.value, true, true, true)
	return r.revive(reviver, root, stringEmpty, parsed)
}

func (r *Runtime) revive(reviver func(FunctionCall) Value, holder *Object, key Value, parsed jsonSource) Value {
	r.vm.descend()
	v, context := nilSafe(holder.get(key, nil)), r.NewObject()
	if parsed.value == nil || !parsed.value.SameAs(v) { // an earlier call has replaced it
		parsed = jsonSource{}
	}
	if o, ok := v.(*Object); ok {
		for member := range jsonKeys(o) {
			if revived := r.revive(reviver, o, member, parsed.members[member.string()]); revived == _undefined {
				o.delete(member, false)
			} else {
				createDataProperty(o, member, revived)
			}
		}
	} else if parsed.text != nil {
		context.self._putProp("source", parsed.text, true, true, true)
	}
	r.vm.ascend()
	return reviver(FunctionCall{This: holder, Arguments: []Value{key.toString(), v, context}})
}

// jsonKeys yields the indices of an array, or the enumerable keys of any other object.
func jsonKeys(o *Object) func(yield func(Value) bool) {
	return func(yield func(Value) bool) {
		if isArray(o) {
			for i, length := int64(0), toLength(o.self.getStr("length", nil)); i < length && yield(valueInt(i)); i++ {
			}
			return
		}
		for _, key := range o.self.stringKeys(false, nil) {
			if !yield(key) {
				return
			}
		}
	}
}

func (r *Runtime) json_rawJSON(call FunctionCall) Value {
	const space = " \t\n\r"
	source := call.Argument(0).toString()
	text := source.String()
	if text != "" && strings.ContainsAny(text[:1], "{["+space) {
		panic(r.jsonTokenError(source, 0))
	}
	if text == "" || strings.ContainsAny(text[len(text)-1:], space) {
		panic(syntaxError("Invalid value for JSON.rawJSON"))
	}
	r.parseJSON(source, false)
	o := r.newBaseObject(nil, classRawJSON)
	o._putProp("rawJSON", source, false, true, false)
	o.preventExtensions(true)
	return o.val
}

// jsonLocation describes a position, which counts UTF-16 units, for Node's report of an uncaught error.
func jsonLocation(source String, position int) hostLocation {
	before := source.Substring(0, position).String()
	return locate(file.NewFile(anonymousScript, source.String(), 1), len(before), 1)
}

func (r *Runtime) jsonErrorAt(source String, position int, what string) *Object {
	at := jsonLocation(source, position)
	return r.newSyntaxErrorAt(fmt.Sprintf("%s at position %d (line %d column %d)", what, position, at.Line, at.Column), at)
}

// jsonTokenError quotes the text around an unexpected character.
func (r *Runtime) jsonTokenError(source String, position int) *Object {
	const context = 10
	length, at := source.Length(), jsonLocation(source, position)
	switch text := source.String(); {
	case position == length:
		return r.newSyntaxErrorAt("Unexpected end of JSON input", at)
	case text == "undefined" || text == "NaN" || text == "Infinity" || text == "[object Object]":
		return r.newSyntaxErrorAt(`"`+text+`" is not valid JSON`, at)
	}
	from, to, opening, closing := 0, length, `"`, `"`
	if length > 2*context {
		if position >= context {
			from, opening = position-context, `..."`
		}
		if position < length-context {
			to, closing = position+context, `"...`
		}
	}
	token, excerpt := source.Substring(position, position+1), source.Substring(from, to)
	return r.newSyntaxErrorAt(fmt.Sprintf("Unexpected token '%s', %s%s%s is not valid JSON", token, opening, excerpt, closing), at)
}
