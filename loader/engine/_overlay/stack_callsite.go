package goja

import (
	"crypto/sha256"
	"fmt"

	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// callSiteObject is a frame as Error.prepareStackTrace receives it.
type callSiteObject struct {
	baseObject
	frame StackFrame
}

func (r *Runtime) newCallSite(frame StackFrame) *Object {
	site := &callSiteObject{frame: frame}
	site.class, site.extensible, site.prototype = classObject, true, r.getCallSitePrototype()
	site.val = &Object{runtime: r, self: site}
	site.init()
	return site.val
}

func (r *Runtime) getCallSitePrototype() *Object {
	if r.callSitePrototype != nil {
		return r.callSitePrototype
	}
	r.callSitePrototype = r.NewObject()
	prototype := r.callSitePrototype.self
	refuse := func([]Value, *Object) *Object { panic(r.newError(r.getError(), "Unsupported operation")) }
	prototype._putProp("constructor", r.newNativeConstructOnly(&Object{runtime: r}, refuse, r.callSitePrototype, "CallSite", 0).val, true, false, true)
	defineCallSiteMethods(func(name unistring.String, read func(*StackFrame) Value) {
		prototype._putProp(name, r.newNativeFunc(func(call FunctionCall) Value {
			if o, ok := call.This.(*Object); ok {
				if site, ok := o.self.(*callSiteObject); ok {
					return read(&site.frame)
				}
			}
			panic(newTypeError("CallSite method %s expects CallSite as receiver", name))
		}, name, 0), false, false, false)
	})
	return r.callSitePrototype
}

func defineCallSiteMethods(define func(unistring.String, func(*StackFrame) Value)) {
	define("getColumnNumber", func(f *StackFrame) Value { return columnOrNull(f.lineAndColumn()) })
	define("getEnclosingColumnNumber", func(f *StackFrame) Value { return columnOrNull(f.functionStart()) })
	define("getEnclosingLineNumber", func(f *StackFrame) Value { return lineOrNull(f.functionStart()) })
	define("getEvalOrigin", (*StackFrame).evalOrigin)
	define("getFileName", (*StackFrame).fileName)
	define("getFunction", func(f *StackFrame) Value { return f.unlessStrict(f.function) })
	define("getFunctionName", func(f *StackFrame) Value { return textOrNull(f.functionName()) })
	define("getLineNumber", func(f *StackFrame) Value { return lineOrNull(f.lineAndColumn()) })
	define("getMethodName", func(f *StackFrame) Value { return textOrNull(f.methodName()) })
	define("getPosition", (*StackFrame).utf16Offset)
	define("getPromiseIndex", (*StackFrame).promiseIndex)
	define("getScriptNameOrSourceURL", (*StackFrame).scriptNameOrSourceURL)
	define("getScriptHash", (*StackFrame).scriptHash)
	define("getThis", (*StackFrame).this)
	define("getTypeName", func(f *StackFrame) Value { return textOrNull(f.typeName()) })
	define("isAsync", func(f *StackFrame) Value { return valueBool(f.awaiting) })
	define("isConstructor", func(f *StackFrame) Value { return valueBool(f.newTarget != nil) })
	define("isEval", func(f *StackFrame) Value { return valueBool(f.isEval()) })
	define("isNative", func(*StackFrame) Value { return valueFalse })
	define("isPromiseAll", func(f *StackFrame) Value { return valueBool(f.element != nil && f.element.combinator == "all") })
	define("isToplevel", func(f *StackFrame) Value { return valueBool(f.isToplevel()) })
	define("toString", func(f *StackFrame) Value { return newStringValue(f.describe()) })
}

func textOrNull(text string) Value {
	if text == "" {
		return _null
	}
	return newStringValue(text)
}

func lineOrNull(line, _ int) Value {
	if line == 0 {
		return _null
	}
	return valueInt(line)
}

func columnOrNull(_, column int) Value { return lineOrNull(column, 0) }

func (f *StackFrame) functionStart() (line, column int) {
	if !f.hasSource() {
		return f.lineAndColumn()
	}
	if f.function == nil {
		return f.prg.src.Locate(0)
	}
	return f.prg.src.Locate(f.prg.srcMap[0].srcPos)
}

func (f *StackFrame) evalOrigin() Value {
	if !f.isEval() {
		return _undefined
	}
	return newStringValue(orElse(f.scriptName(), f.prg.src.EvalOrigin))
}

func (f *StackFrame) fileName() Value {
	if f.isEval() {
		return _undefined
	}
	return textOrNull(f.scriptName())
}

func (f *StackFrame) scriptNameOrSourceURL() Value {
	if f.scriptName() == "" {
		return f.fileName()
	}
	return newStringValue(f.scriptName())
}

func (f *StackFrame) scriptHash() Value {
	if !f.hasSource() {
		return stringEmpty
	}
	digest := sha256.Sum256([]byte(f.prg.src.Source()))
	return asciiString(fmt.Sprintf("%x", digest))
}

func (f *StackFrame) utf16Offset() Value {
	if !f.hasSource() {
		return _positiveZero
	}
	return valueInt(file.UTF16Len(f.prg.src.Source()[:f.prg.sourceOffset(f.pc)]))
}

func (f *StackFrame) promiseIndex() Value {
	if f.element == nil {
		return _null
	}
	return valueInt(f.element.index)
}

func (f *StackFrame) this() Value {
	if f.function != nil && f.isToplevel() {
		return f.unlessStrict(f.function.runtime.globalObject)
	}
	return f.unlessStrict(f.receiver)
}

// unlessStrict keeps a strict function and its receiver from whoever reads the trace.
func (f *StackFrame) unlessStrict(v Value) Value {
	if f.function != nil {
		if function, ok := f.function.self.(jsFunction); ok && !function.jsFunc().strict {
			return nilSafe(v)
		}
	}
	return _undefined
}
