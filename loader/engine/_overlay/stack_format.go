package goja

import (
	"fmt"
	"strings"

	"github.com/dop251/goja/parser"
)

const (
	anonymous = "<anonymous>"
	// maxEvalOrigin keeps evals that nest without end from taking quadratic space.
	maxEvalOrigin = 1000
)

// describe writes a frame as V8 does after "at".
func (f *StackFrame) describe() string {
	if f.element != nil {
		return fmt.Sprintf("async Promise.%s (index %d)", f.element.combinator, f.element.index)
	}
	prefix, callee := "", f.callee()
	if f.awaiting {
		prefix = "async "
	}
	if callee == "" {
		return prefix + f.place()
	}
	return prefix + callee + " (" + f.place() + ")"
}

func (f *StackFrame) callee() string {
	name := f.functionName()
	switch {
	case f.newTarget != nil:
		return "new " + orElse(name, anonymous)
	case f.isToplevel():
		return name
	case name == "":
		return f.typeName() + "." + orElse(f.methodName(), anonymous)
	}
	text := name
	if receiver := f.typeName(); receiver != name && parser.IsIdentifier(name) {
		text = receiver + "." + name
	}
	method := f.methodName()
	if method != "" && method != name && !strings.HasSuffix(name, "."+method) && !strings.HasSuffix(name, " "+method) {
		text += " [as " + method + "]"
	}
	return text
}

func orElse(text, fallback string) string {
	if text == "" {
		return fallback
	}
	return text
}

func (f *StackFrame) place() string {
	if f.prg == nil {
		return anonymous
	}
	line, column := f.lineAndColumn()
	at := fmt.Sprintf("%s:%d:%d", orElse(f.scriptName(), anonymous), line, column)
	if f.isEval() && f.scriptName() == "" {
		return f.prg.src.EvalOrigin + ", " + at
	}
	return at
}

func (f *StackFrame) hasSource() bool { return f.prg != nil && f.prg.src != nil }

func (f *StackFrame) isEval() bool { return f.hasSource() && f.prg.src.EvalOrigin != "" }

func (f *StackFrame) scriptName() string {
	switch {
	case f.hasSource():
		return f.prg.src.Name()
	case f.prg != nil:
		return f.prg.label.File
	}
	return ""
}

func (f *StackFrame) lineAndColumn() (line, column int) {
	switch {
	case f.hasSource():
		return f.prg.src.Locate(f.prg.sourceOffset(f.pc))
	case f.prg != nil:
		return f.prg.label.Line, f.prg.label.Column
	}
	return 0, 0
}

func (f *StackFrame) functionName() string {
	if f.prg != nil && f.prg.label != nil {
		return f.prg.label.Function
	}
	name := f.funcName.String()
	if f.function != nil {
		name = debugName(f.function)
	}
	if f.isEval() && (name == "" || name == "anonymous") {
		return "eval"
	}
	return name
}

func (f *StackFrame) isToplevel() bool {
	if o, ok := f.receiver.(*Object); ok {
		return o == o.runtime.globalObject
	}
	return f.receiver == nil || f.receiver == _undefined || f.receiver == _null
}

func (f *StackFrame) isMethodCall() bool { return f.newTarget == nil && !f.isToplevel() }

func (f *StackFrame) typeName() string {
	if !f.isMethodCall() {
		return ""
	}
	receiver := f.receiver.ToObject(f.function.runtime)
	switch self := receiver.self.(type) {
	case *proxyObject:
		return "Proxy"
	case *generatorObject:
		if body := self.gen.ctx.prg; body != nil && body.funcName != "" {
			return body.funcName.String()
		}
	case funcObjectImpl:
		if name := debugName(receiver); name != "" {
			return name
		}
	}
	return constructorName(receiver)
}

// methodName returns the key under which the receiver holds the function, if only one does.
func (f *StackFrame) methodName() string {
	if !f.isMethodCall() {
		return ""
	}
	receiver := f.receiver.ToObject(f.function.runtime)
	name := ownName(f.function).String()
	name = strings.TrimPrefix(strings.TrimPrefix(name, "get "), "set ")
	if f.isHeldBy(quietLookup(receiver, newStringValue(name))) {
		return name
	}
	found := ""
	for o := range ordinaryChain(receiver) {
		for key, property := range o.self.base().storedProperties {
			if !isEnumerable(property) || !f.isHeldBy(property) {
				continue
			}
			if found != "" && found != key.String() {
				return ""
			}
			found = key.String()
		}
	}
	return found
}

func (f *StackFrame) isHeldBy(property Value) bool {
	if p, ok := property.(*valueProperty); ok && p.accessor {
		return p.getterFunc == f.function || p.setterFunc == f.function
	}
	held, _ := dataValue(property).(*Object)
	return held == f.function
}

// evalOrigin says where the code that is about to be evaluated comes from.
func (vm *vm) evalOrigin() string {
	for frame := range vm.frames {
		if !frame.hasSource() {
			continue
		}
		name, place := frame.functionName(), frame.place()
		if frame.isEval() {
			place = orElse(frame.scriptName(), frame.prg.src.EvalOrigin)
			if frame.function == nil {
				name = ""
			}
			if len(place) > maxEvalOrigin {
				return place
			}
		}
		return "eval at " + orElse(name, anonymous) + " (" + place + ")"
	}
	return "eval at " + anonymous + " (unknown source)"
}
