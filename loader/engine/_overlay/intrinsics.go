package goja

import "github.com/dop251/goja/unistring"

type nativeBody = func(FunctionCall) Value

func init() {
	provide("NewClass", (*Runtime).hostNewClass)
	provide("NewErrorClass", func(r *Runtime, name string) *Object { return r.errorClass(name, 1, r.builtin_Error) })
}

func addLaterGlobals(t *objectTemplate) {
	add := func(name unistring.String, get func(*Runtime) *Object) {
		t.putStr(name, func(r *Runtime) Value { return valueProp(get(r), true, false, true) })
	}
	add("SuppressedError", (*Runtime).getSuppressedError)
	add("DisposableStack", func(r *Runtime) *Object { return r.getDisposableStack(false) })
	add("AsyncDisposableStack", func(r *Runtime) *Object { return r.getDisposableStack(true) })
	add("SharedArrayBuffer", (*Runtime).getSharedArrayBuffer)
	add("Atomics", (*Runtime).getAtomics)
	add("WeakRef", (*Runtime).getWeakRef)
	add("FinalizationRegistry", (*Runtime).getFinalizationRegistry)
}

// lazyIntrinsic returns the realm's object of that name, which build fills in at first use.
func (r *Runtime) lazyIntrinsic(name string, build func(o *Object)) *Object {
	o := r.global.later[name]
	if o == nil {
		if r.global.later == nil {
			r.global.later = map[string]*Object{}
		}
		o = &Object{runtime: r}
		r.global.later[name] = o
		build(o)
	}
	return o
}

// errorClass returns the realm's subclass of Error of that name.
func (r *Runtime) errorClass(name string, length int64, construct func(args []Value, proto *Object) *Object) *Object {
	return r.lazyIntrinsic(name, func(ctor *Object) {
		proto := r.createErrorPrototype(asciiString(name), ctor)
		r.newNativeFuncConstructProto(ctor, construct, unistring.String(name), proto, r.getError(), length)
	})
}

// initClass makes ctor a constructor that requires `new`, and returns its prototype. construct
// calls allocate when the specification has it create the object, since that runs user code.
func (r *Runtime) initClass(ctor *Object, name string, length int64, construct func(call FunctionCall, allocate func(objectImpl, *baseObject) *Object) *Object) *baseObject {
	proto := r.newBaseObject(r.global.ObjectPrototype, classObject)
	r.newNativeConstructOnly(ctor, func(args []Value, newTarget *Object) *Object {
		if newTarget == nil {
			panic(r.NewTypeError("Constructor %s requires 'new'", name))
		}
		return construct(FunctionCall{Arguments: args}, func(self objectImpl, base *baseObject) *Object {
			return r.initObject(self, base, r.getPrototypeFromCtor(newTarget, ctor, proto.val))
		})
	}, proto.val, unistring.String(name), length)
	proto._putProp("constructor", ctor, true, false, true)
	proto._putSym(SymToStringTag, valueProp(asciiString(name), false, false, true))
	return proto
}

func (r *Runtime) hostNewClass(name string, length int, construct func(call FunctionCall, prototype *Object) *Object) (ctor, proto *Object) {
	ctor, proto = &Object{runtime: r}, r.NewObject()
	r.newNativeConstructOnly(ctor, func(args []Value, newTarget *Object) *Object {
		if newTarget == nil {
			return construct(FunctionCall{Arguments: args}, nil)
		}
		return construct(FunctionCall{Arguments: args}, r.getPrototypeFromCtor(newTarget, ctor, proto))
	}, proto, unistring.String(name), int64(length))
	proto.self._putProp("constructor", ctor, true, false, true)
	return ctor, proto
}

// initObject sets up self, a struct that embeds base, as an ordinary object.
func (r *Runtime) initObject(self objectImpl, base *baseObject, proto *Object) *Object {
	base.val = &Object{runtime: r, self: self}
	base.class, base.prototype, base.extensible = classObject, proto, true
	base.init()
	return base.val
}

func prototypeOfClass(ctor *Object) *Object { return ctor.self.getStr("prototype", nil).(*Object) }

func (r *Runtime) putMethod(o objectImpl, name string, length int, body nativeBody) *Object {
	method := r.newNativeFunc(body, unistring.String(name), length)
	o._putProp(unistring.String(name), method, true, false, true)
	return method
}

func (r *Runtime) putGetter(o *baseObject, name string, body nativeBody) {
	getter := r.newNativeFunc(body, unistring.String("get "+name), 0)
	o._put(unistring.String(name), &valueProperty{accessor: true, configurable: true, getterFunc: getter})
}

// receiverAs returns the receiver of a method that works only on objects of type T.
func receiverAs[T objectImpl](r *Runtime, this Value, method string) T {
	if o, ok := this.(*Object); ok {
		if self, ok := o.self.(T); ok {
			return self
		}
	}
	panic(r.wrongReceiver(this, method))
}

func (r *Runtime) wrongReceiver(this Value, method string) *Object {
	return r.NewTypeError("Method %s called on incompatible receiver %s", method, show(this))
}

func (r *Runtime) awaitThen(v Value, fulfilled, rejected func(Value)) {
	r.awaitValue(v, nil, func(outcome completion) {
		if outcome.kind == completionThrow {
			rejected(outcome.value)
		} else {
			fulfilled(outcome.value)
		}
	})
}
