package goja

// An asyncDelegation is a yield* in progress in an async generator.
type asyncDelegation struct {
	outer *asyncGeneratorObject
	inner *iteratorRecord
}

func (g *asyncGeneratorObject) delegate(iterable Value) {
	d := &asyncDelegation{outer: g}
	if d.attempt(func() { d.inner = g.val.runtime.getAsyncIterator(iterable) }) {
		d.forward(completion{completionNormal, _undefined})
	}
}

// attempt runs f, and throws its exception, if any, at the yield*.
func (d *asyncDelegation) attempt(f func()) bool {
	ex := d.outer.val.runtime.vm.try(f)
	if ex != nil {
		d.outer.resume(completion{completionThrow, ex.val})
	}
	return ex == nil
}

// call calls the inner iterator's method for the kind of completion. It returns nil if there is none.
func (d *asyncDelegation) call(kind completionKind, args ...Value) Value {
	method := d.inner.next
	switch kind {
	case completionThrow:
		method = toMethod(d.inner.iterator.self.getStr("throw", nil))
	case completionReturn:
		method = toMethod(d.inner.iterator.self.getStr("return", nil))
	default:
		if method == nil {
			panic(d.outer.val.runtime.NewTypeError("iterator.next is not a function"))
		}
	}
	if method == nil {
		return nil
	}
	return nilSafe(method(FunctionCall{This: d.inner.iterator, Arguments: args}))
}

// forward passes on what the outer generator was resumed with.
func (d *asyncDelegation) forward(received completion) {
	var pending Value
	if !d.attempt(func() { pending = d.call(received.kind, received.value) }) {
		return
	}
	switch {
	case pending != nil:
		d.awaitResult(pending, func(result *Object) { d.deliver(result, received.kind) })
	case received.kind == completionReturn:
		d.outer.awaitReturn(received.value, d.outer.resume)
	default:
		d.closeForLackOfThrow()
	}
}

func (d *asyncDelegation) awaitResult(pending Value, then func(result *Object)) {
	d.outer.await(pending, func(awaited completion) {
		result, isObject := awaited.value.(*Object)
		switch {
		case awaited.kind == completionThrow:
			d.outer.resume(awaited)
		case isObject:
			then(result)
		default:
			d.fail("Iterator result %s is not an object", awaited.value.String())
		}
	})
}

func (d *asyncDelegation) deliver(result *Object, received completionKind) {
	var done bool
	var value Value
	if !d.attempt(func() { done, value = iteratorComplete(result), iteratorValue(result) }) {
		return
	}
	switch {
	case !done:
		d.outer.yield(value, d.forward)
	case received == completionReturn:
		d.outer.resume(completion{completionReturn, value})
	default:
		d.outer.resume(completion{completionNormal, value})
	}
}

func (d *asyncDelegation) closeForLackOfThrow() {
	var pending Value
	if !d.attempt(func() { pending = d.call(completionReturn) }) {
		return
	}
	fail := func(*Object) { d.fail(missingThrowMethod) }
	if pending == nil {
		fail(nil)
	} else {
		d.awaitResult(pending, fail)
	}
}

const missingThrowMethod = "The iterator does not provide a 'throw' method"

func (d *asyncDelegation) fail(formatAndArgs ...any) {
	d.outer.resume(completion{completionThrow, d.outer.val.runtime.NewTypeError(formatAndArgs...)})
}
