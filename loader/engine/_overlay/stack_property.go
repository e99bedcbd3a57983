package goja

import "math"

const defaultStackTraceLimit = 10

// stackTrace is what stands behind a `stack` property. It is formatted when first read.
type stackTrace struct {
	stack     []StackFrame
	formatted Value
	// code goes into the first line, as in `TypeError [code]: message`.
	code string
}

// traceIntrinsics is the part of a realm that serves stack traces.
type traceIntrinsics struct {
	stackGetter, stackSetter *Object
	defaultPrepare           *Object
	callSitePrototype        *Object
	preparingStack           bool
}

// traceSlot is the private field that holds the stackTrace of an object that is not an Error.
var traceSlot = &privateEnvType{numFields: 1}

type boxedTrace struct {
	valueNull
	stackTrace
}

func init() {
	provide("SetStackCode", func(err *Object, code string) { traceOf(err).code = code })
}

func traceOf(o *Object) *stackTrace {
	if err, ok := o.self.(*errorObject); ok {
		return &err.stackTrace
	}
	if fields := o.self.getPrivateEnv(traceSlot, false); fields != nil {
		return &fields.fields[0].(*boxedTrace).stackTrace
	}
	return nil
}

// inheritedTrace returns the nearest object that has a trace, among v and its prototypes.
func inheritedTrace(v Value) (*Object, *stackTrace) {
	o, _ := v.(*Object)
	for holder := range ordinaryChain(o) {
		if trace := traceOf(holder); trace != nil {
			return holder, trace
		}
	}
	return nil, nil
}

func (r *Runtime) addStackTraceAPI(errorClass objectImpl) {
	r.defaultPrepare = r.newNativeFunc(r.error_prepareStackTrace, "ErrorPrepareStackTrace", 2)
	errorClass._putProp("stackTraceLimit", valueInt(defaultStackTraceLimit), true, true, true)
	errorClass._putProp("prepareStackTrace", r.defaultPrepare, true, false, true)
}

func (r *Runtime) newStackProperty() *valueProperty {
	if r.stackGetter == nil {
		r.stackGetter = r.newNativeFunc(r.getStack, "", 0)
		r.stackSetter = r.newNativeFunc(setStack, "", 1)
	}
	return &valueProperty{accessor: true, configurable: true, getterFunc: r.stackGetter, setterFunc: r.stackSetter}
}

func (r *Runtime) capture(trace *stackTrace, skipThrough *Object) {
	trace.stack, trace.formatted = nil, nil
	limit := dataValue(r.getError().self.getOwnPropStr("stackTraceLimit"))
	if !IsNumber(limit) {
		trace.formatted = _undefined
		return
	}
	trace.stack = r.vm.captureFrames(int(min(max(limit.ToInteger(), 0), math.MaxInt32)), skipThrough)
}

func (e *errorObject) captureStack() {
	r := e.val.runtime
	r.capture(&e.stackTrace, r.vm.constructorOfError(e.prototype))
	e._put(propNameStack, r.newStackProperty())
}

func (r *Runtime) error_captureStackTrace(call FunctionCall) Value {
	target, ok := call.Argument(0).(*Object)
	if !ok || target.self.base() == nil {
		panic(typeError("invalid_argument"))
	}
	property := r.newStackProperty()
	target.self.defineOwnPropertyStr(propNameStack, PropertyDescriptor{
		Getter: property.getterFunc, Setter: property.setterFunc, Enumerable: FLAG_FALSE, Configurable: FLAG_TRUE,
	}, true)
	if traceOf(target) == nil {
		target.self.getPrivateEnv(traceSlot, true).fields[0] = &boxedTrace{}
	}
	skipThrough, _ := call.Argument(1).(*Object)
	if skipThrough != nil {
		if class, ok := skipThrough.self.(*classFuncObject); ok && class.prg == nil {
			skipThrough = r.vm.constructorOfError(target.self.proto()) // a default constructor has no frame
		} else if _, ok := skipThrough.self.(jsFunction); !ok {
			skipThrough = nil // nor, as a rule, has a function written in Go
		}
	}
	r.capture(traceOf(target), skipThrough)
	return _undefined
}

func (r *Runtime) getStack(call FunctionCall) Value {
	holder, trace := inheritedTrace(call.This)
	if trace == nil {
		return _undefined
	}
	if trace.formatted == nil {
		trace.formatted = r.prepareStack(holder, trace)
	}
	return trace.formatted
}

func setStack(call FunctionCall) Value {
	if _, trace := inheritedTrace(call.This); trace != nil {
		trace.formatted = call.Argument(0)
	}
	return _undefined
}

func (r *Runtime) prepareStack(holder *Object, trace *stackTrace) Value {
	custom := r.getError().self.getStr("prepareStackTrace", nil)
	prepare, callable := assertCallable(custom)
	if !callable || custom == r.defaultPrepare || r.preparingStack {
		var text StringBuilder
		writeStackHeader(&text, holder)
		for i := range trace.stack {
			text.WriteUTF8String("\n    at " + trace.stack[i].describe())
		}
		return text.String()
	}
	sites := make([]Value, len(trace.stack))
	for i, frame := range trace.stack {
		sites[i] = r.newCallSite(frame)
	}
	r.preparingStack = true
	defer func() { r.preparingStack = false }()
	return prepare(FunctionCall{This: r.getError(), Arguments: []Value{holder, r.newArrayValues(sites)}})
}

func writeStackHeader(text *StringBuilder, err *Object) {
	if trace := traceOf(err); trace != nil && trace.code != "" {
		text.WriteString(nilSafe(err.self.getStr("name", nil)).toString())
		text.WriteUTF8String(" [" + trace.code + "]: ")
		text.WriteString(nilSafe(err.self.getStr("message", nil)).toString())
	} else if whole := writeErrorString(text, err); whole != nil {
		text.WriteString(whole)
	}
}

func (r *Runtime) error_prepareStackTrace(call FunctionCall) Value {
	var text StringBuilder
	writeStackHeader(&text, call.Argument(0).ToObject(r))
	for _, site := range r.createListFromArrayLike(call.Argument(1)) {
		text.writeASCII("\n    at ")
		text.WriteString(site.toString())
	}
	return text.String()
}
