package goja

import "slices"

var (
	SymDispose      = newSymbol(asciiString("Symbol.dispose"))
	SymAsyncDispose = newSymbol(asciiString("Symbol.asyncDispose"))
)

func init() {
	provide("DisposeSymbols", func() (dispose, asyncDispose *Symbol) { return SymDispose, SymAsyncDispose })
}

func (r *Runtime) getSuppressedError() *Object {
	return r.errorClass("SuppressedError", 3, func(args []Value, proto *Object) *Object {
		call := FunctionCall{Arguments: args}
		err := r.builtin_Error([]Value{call.Argument(2)}, proto)
		err.self._putProp("error", call.Argument(0), true, false, true)
		err.self._putProp("suppressed", call.Argument(1), true, false, true)
		return err
	})
}

// newSuppressedError reports that disposal threw err while suppressed was on its way out.
func (r *Runtime) newSuppressedError(err, suppressed Value) *Object {
	return r.builtin_new(r.getSuppressedError(), []Value{err, suppressed, asciiString("An error was suppressed during disposal")})
}

func (r *Runtime) iteratorProto_dispose(call FunctionCall) Value {
	if method := toMethod(r.getVStr(call.This, "return")); method != nil {
		method(FunctionCall{This: call.This})
	}
	return _undefined
}

// disposeMethod returns the function that disposes of v, or nil when v is null or undefined.
func (r *Runtime) disposeMethod(v Value, async bool) func() Value {
	if v == _undefined || v == _null {
		return nil
	}
	resource := r.toObject(v, "An object is expected with `using` declarations")
	bind := func(method Value) func() Value {
		body, ok := assertCallable(method)
		if !ok {
			panic(r.NewTypeError("Symbol(Symbol.dispose) is not a function"))
		}
		return func() Value { return body(FunctionCall{This: resource}) }
	}
	if !async {
		return bind(resource.self.getSym(SymDispose, nil))
	}
	if method := nilSafe(resource.self.getSym(SymAsyncDispose, nil)); method != _undefined && method != _null {
		return bind(method)
	}
	dispose := bind(resource.self.getSym(SymDispose, nil))
	return func() Value {
		result := r.newPromiseCapability(r.getPromise())
		if result.try(func() { dispose() }) {
			result.resolve(_undefined)
		}
		return result.promise
	}
}

type disposableStackObject struct {
	baseObject
	async, disposed bool
	disposers       []func() Value
}

// disposableStackClass is DisposableStack or AsyncDisposableStack.
type disposableStackClass struct {
	r     *Runtime
	name  string
	async bool
	proto *baseObject
}

func (r *Runtime) getDisposableStack(async bool) *Object {
	c := disposableStackClass{r: r, name: "DisposableStack", async: async}
	if async {
		c.name = "AsyncDisposableStack"
	}
	return r.lazyIntrinsic(c.name, c.build)
}

func (c *disposableStackClass) build(ctor *Object) {
	r := c.r
	c.proto = r.initClass(ctor, c.name, 0, func(_ FunctionCall, allocate func(objectImpl, *baseObject) *Object) *Object {
		stack := &disposableStackObject{async: c.async}
		return allocate(stack, &stack.baseObject)
	})
	c.putMethod("use", 1, func(stack *disposableStackObject, call FunctionCall) Value {
		if dispose := r.disposeMethod(call.Argument(0), c.async); dispose != nil || c.async {
			stack.disposers = append(stack.disposers, dispose)
		}
		return call.Argument(0)
	})
	c.putMethod("adopt", 2, func(stack *disposableStackObject, call FunctionCall) Value {
		stack.push(r.toCallable(call.Argument(1)), call.Argument(0))
		return call.Argument(0)
	})
	c.putMethod("defer", 1, func(stack *disposableStackObject, call FunctionCall) Value {
		stack.push(r.toCallable(call.Argument(0)))
		return _undefined
	})
	c.putMethod("move", 0, func(stack *disposableStackObject, _ FunctionCall) Value {
		moved := &disposableStackObject{async: c.async, disposers: stack.take()}
		return r.initObject(moved, &moved.baseObject, c.proto.val)
	})
	r.putGetter(c.proto, "disposed", func(call FunctionCall) Value {
		return r.toBoolean(c.receiver(call, "disposed").disposed)
	})
	if c.async {
		c.proto._putSym(SymAsyncDispose, valueProp(r.putMethod(c.proto, "disposeAsync", 0, c.disposeAsync), true, false, true))
	} else {
		c.proto._putSym(SymDispose, valueProp(r.putMethod(c.proto, "dispose", 0, c.dispose), true, false, true))
	}
}

func (c *disposableStackClass) receiver(call FunctionCall, method string) *disposableStackObject {
	method = c.name + ".prototype." + method
	stack := receiverAs[*disposableStackObject](c.r, call.This, method)
	if stack.async != c.async {
		panic(c.r.wrongReceiver(call.This, method))
	}
	return stack
}

// putMethod adds a method that refuses a stack already disposed of.
func (c *disposableStackClass) putMethod(name string, length int, body func(*disposableStackObject, FunctionCall) Value) {
	c.r.putMethod(c.proto, name, length, func(call FunctionCall) Value {
		stack := c.receiver(call, name)
		if stack.disposed {
			panic(c.r.newErrorf(c.r.getReferenceError(), "Cannot call %s.prototype.%s on an already-disposed DisposableStack", c.name, name))
		}
		return body(stack, call)
	})
}

func (s *disposableStackObject) push(callback nativeBody, args ...Value) {
	s.disposers = append(s.disposers, func() Value { return callback(FunctionCall{This: _undefined, Arguments: args}) })
}

func (s *disposableStackObject) take() []func() Value {
	disposers := s.disposers
	s.disposers, s.disposed = nil, true
	return disposers
}

// addFailure folds err into the earlier failure of a disposal, which may be nil.
func (r *Runtime) addFailure(earlier, err Value) Value {
	if earlier == nil {
		return err
	}
	return r.newSuppressedError(err, earlier)
}

func (c *disposableStackClass) dispose(call FunctionCall) Value {
	var failure Value
	for _, dispose := range slices.Backward(c.receiver(call, "dispose").take()) {
		if ex := c.r.vm.try(func() { dispose() }); ex != nil {
			failure = c.r.addFailure(failure, ex.val)
		}
	}
	if failure != nil {
		panic(failure)
	}
	return _undefined
}

func (c *disposableStackClass) disposeAsync(call FunctionCall) Value {
	d := asyncDisposal{r: c.r, result: c.r.newPromiseCapability(c.r.getPromise())}
	if d.result.try(func() { d.disposers = c.receiver(call, "disposeAsync").take() }) {
		d.resume(nil)
	}
	return d.result.promise
}

// asyncDisposal runs disposers from the last to the first. A nil one only demands some await.
type asyncDisposal struct {
	r                      *Runtime
	disposers              []func() Value
	result                 *promiseCapability
	failure                Value
	needsAwait, hasAwaited bool
}

func (d *asyncDisposal) resume(Value) {
	for len(d.disposers) > 0 {
		dispose := d.disposers[len(d.disposers)-1]
		d.disposers = d.disposers[:len(d.disposers)-1]
		var pending Value
		if dispose == nil {
			d.needsAwait = true
		} else if ex := d.r.vm.try(func() { pending = dispose() }); ex != nil {
			d.failure = d.r.addFailure(d.failure, ex.val)
		} else {
			d.await(pending)
			return
		}
	}
	switch {
	case d.needsAwait && !d.hasAwaited:
		d.await(_undefined)
	case d.failure != nil:
		d.result.reject(d.failure)
	default:
		d.result.resolve(_undefined)
	}
}

func (d *asyncDisposal) await(v Value) {
	d.hasAwaited = true
	d.r.awaitThen(v, d.resume, func(err Value) {
		d.failure = d.r.addFailure(d.failure, err)
		d.resume(nil)
	})
}
