package goja

// arrayFromAsync is one call of Array.fromAsync.
type arrayFromAsync struct {
	r       *Runtime
	result  *promiseCapability
	mapper  nativeBody
	thisArg Value
	array   *Object
	count   int64
	// fetch gets the next item and hands it to add, or calls finish.
	fetch func()
	// abandon rejects the result because an item could not be mapped or stored.
	abandon func(err Value)
}

func (r *Runtime) array_fromAsync(call FunctionCall) Value {
	f := &arrayFromAsync{r: r, result: r.newPromiseCapability(r.getPromise()), thisArg: call.Argument(2)}
	f.result.try(func() {
		if mapper := call.Argument(1); mapper != _undefined {
			f.mapper = r.toCallable(mapper)
		}
		items := call.Argument(0)
		if method := toMethod(r.getV(items, SymAsyncIterator)); method != nil {
			f.create(call.This)
			f.useIterator(r.getIterator(items, method))
		} else if method := toMethod(r.getV(items, SymIterator)); method != nil {
			f.create(call.This)
			f.useIterator(r.createAsyncFromSyncIterator(r.getIterator(items, method)))
		} else {
			f.useArrayLike(call.This, items.ToObject(r))
		}
		f.fetch()
	})
	return f.result.promise
}

func (f *arrayFromAsync) create(ctor Value, args ...Value) {
	if o, ok := ctor.(*Object); !ok || o.self.assertConstructor() == nil {
		ctor = f.r.getArray()
	}
	f.array = f.r.toConstructor(ctor)(args, nil)
}

func (f *arrayFromAsync) useIterator(iterator *iteratorRecord) {
	f.fetch = func() {
		if iterator.next == nil {
			panic(f.r.NewTypeError("iterator.next is not a function"))
		}
		f.await(iterator.next(FunctionCall{This: iterator.iterator}), func(v Value) {
			if step := f.r.toObject(v); iteratorComplete(step) {
				f.finish()
			} else {
				f.add(iteratorValue(step))
			}
		}, f.result.reject)
	}
	f.abandon = func(err Value) {
		var closing Value
		_ = f.r.vm.try(func() { // the first error wins
			if method := toMethod(iterator.iterator.self.getStr("return", nil)); method != nil {
				closing = method(FunctionCall{This: iterator.iterator})
			}
		})
		reject := func(Value) { f.result.reject(err) }
		if closing == nil {
			reject(nil)
		} else {
			f.r.awaitThen(closing, reject, reject)
		}
	}
}

func (f *arrayFromAsync) useArrayLike(ctor Value, items *Object) {
	length := toLength(items.self.getStr("length", nil))
	f.create(ctor, intToValue(length))
	f.abandon = f.result.reject
	f.fetch = func() {
		if f.count < length {
			f.await(nilSafe(items.self.getIdx(valueInt(f.count), nil)), f.add, f.abandon)
		} else {
			f.finish()
		}
	}
}

func (f *arrayFromAsync) await(v Value, next, fail func(Value)) {
	f.r.awaitThen(v, func(v Value) { f.attempt(func() { next(v) }, fail) }, fail)
}

func (f *arrayFromAsync) attempt(step func(), fail func(Value)) bool {
	ex := f.r.vm.try(step)
	if ex != nil {
		fail(ex.val)
	}
	return ex == nil
}

func (f *arrayFromAsync) add(item Value) {
	if f.mapper == nil {
		f.store(item)
	} else if f.attempt(func() { item = f.mapper(FunctionCall{This: f.thisArg, Arguments: []Value{item, valueInt(f.count)}}) }, f.abandon) {
		f.await(item, f.store, f.abandon)
	}
}

func (f *arrayFromAsync) store(item Value) {
	if f.attempt(func() { createDataPropertyOrThrow(f.array, valueInt(f.count), item) }, f.abandon) {
		f.count++
		f.attempt(f.fetch, f.result.reject)
	}
}

func (f *arrayFromAsync) finish() {
	f.array.self.setOwnStr("length", intToValue(f.count), true)
	f.result.resolve(f.array)
}
