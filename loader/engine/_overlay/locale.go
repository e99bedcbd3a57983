package goja

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dop251/goja/unistring"
)

// hostLocalizer carries out a method, named as "Number.toLocaleString", on a primitive value.
type hostLocalizer = func(r *Runtime, method string, this Value, args []Value) Value

func init() {
	provide("SetLocalizer", func(r *Runtime, localizer hostLocalizer) { r.agent.localizer = localizer })
	provide("ParseJSON", func(r *Runtime, text string) Value {
		return r.builtinJSON_parse(FunctionCall{Arguments: []Value{newStringValue(text)}})
	})
}

// localize returns nil when the host leaves the method to the engine.
func (r *Runtime) localize(method string, this Value, call FunctionCall) Value {
	if r.agent.localizer == nil {
		return nil
	}
	return r.agent.localizer(r, method, this, call.Arguments)
}

// localized defines a method that asks the host first, and else does as plain does.
func localized(method string, receiver, plain func(*Runtime, FunctionCall) Value) templatePropFactory {
	_, name, _ := strings.Cut(method, ".")
	return func(r *Runtime) Value {
		return r.methodProp(func(call FunctionCall) Value {
			this := receiver(r, call)
			if result := r.localize(method, this, call); result != nil {
				return result
			}
			return plain(r, FunctionCall{This: this})
		}, unistring.String(name), 0)
	}
}

// localeArguments returns what an array's toLocaleString passes on to its items.
func (r *Runtime) localeArguments(call FunctionCall) []Value {
	if r.agent.localizer == nil {
		return nil
	}
	return []Value{call.Argument(0), call.Argument(1)}
}

func (r *Runtime) stringReceiver(call FunctionCall) Value {
	r.checkObjectCoercible(call.This)
	return call.This.toString()
}

func (r *Runtime) stringproto_localeCompare(call FunctionCall) Value {
	this := r.stringReceiver(call)
	if order := r.localize("String.localeCompare", this, call); order != nil {
		return order
	}
	decomposed := func(v Value) String { return newStringValue(norm.NFD.String(v.toString().String())) }
	return valueInt(decomposed(this).CompareTo(decomposed(call.Argument(0))))
}
