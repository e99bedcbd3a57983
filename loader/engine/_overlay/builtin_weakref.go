package goja

import (
	"runtime"
	"weak"
)

// weakValue refers to an object or a symbol without keeping it alive. It is comparable.
type weakValue struct {
	object weak.Pointer[Object]
	symbol weak.Pointer[Symbol]
}

// holdWeakly reports false for a value that could be made again, and so can never die.
func (r *Runtime) holdWeakly(v Value) (weakValue, bool) {
	switch v := v.(type) {
	case *Object:
		return weakValue{object: weak.Make(v)}, true
	case *Symbol:
		return weakValue{symbol: weak.Make(v)}, !r.isRegisteredSymbol(v)
	}
	return weakValue{}, false
}

func (w weakValue) get() Value {
	if object := w.object.Value(); object != nil {
		return object
	}
	if symbol := w.symbol.Value(); symbol != nil {
		return symbol
	}
	return _undefined
}

// keepDuringTurn stops v from being collected before the event loop moves on.
func (a *agent) keepDuringTurn(v Value) Value {
	if a.kept == nil {
		a.kept = map[Value]struct{}{}
		a.postTask(func() { a.kept = nil })
	}
	a.kept[v] = struct{}{}
	return v
}

type weakRefObject struct {
	baseObject
	target weakValue
}

func (r *Runtime) getWeakRef() *Object {
	return r.lazyIntrinsic("WeakRef", func(ctor *Object) {
		proto := r.initClass(ctor, "WeakRef", 1, func(call FunctionCall, allocate func(objectImpl, *baseObject) *Object) *Object {
			target, ok := r.holdWeakly(call.Argument(0))
			if !ok {
				panic(r.NewTypeError("WeakRef: invalid target"))
			}
			r.agent.keepDuringTurn(call.Argument(0))
			ref := &weakRefObject{target: target}
			return allocate(ref, &ref.baseObject)
		})
		r.putMethod(proto, "deref", 0, func(call FunctionCall) Value {
			return r.agent.keepDuringTurn(receiverAs[*weakRefObject](r, call.This, "WeakRef.prototype.deref").target.get())
		})
	})
}

type finalizationRegistryObject struct {
	baseObject
	callback nativeBody
	// cells are grouped by their unregister token; those without one are under the zero value.
	cells map[weakValue]map[*finalizationCell]struct{}
}

type finalizationCell struct {
	registry *finalizationRegistryObject
	token    weakValue
	held     Value
}

func (r *Runtime) getFinalizationRegistry() *Object {
	const name = "FinalizationRegistry"
	return r.lazyIntrinsic(name, func(ctor *Object) {
		proto := r.initClass(ctor, name, 1, func(call FunctionCall, allocate func(objectImpl, *baseObject) *Object) *Object {
			callback, ok := assertCallable(call.Argument(0))
			if !ok {
				panic(r.NewTypeError(name + ": cleanup must be callable"))
			}
			registry := &finalizationRegistryObject{callback: callback, cells: map[weakValue]map[*finalizationCell]struct{}{}}
			return allocate(registry, &registry.baseObject)
		})
		r.putMethod(proto, "register", 2, r.finalizationRegistryProto_register)
		r.putMethod(proto, "unregister", 1, func(call FunctionCall) Value {
			registry := receiverAs[*finalizationRegistryObject](r, call.This, name+".prototype.unregister")
			token := r.toUnregisterToken(call.Argument(0))
			_, found := registry.cells[token]
			delete(registry.cells, token)
			return r.toBoolean(found)
		})
	})
}

func (r *Runtime) toUnregisterToken(v Value) weakValue {
	token, ok := r.holdWeakly(v)
	if !ok {
		panic(r.NewTypeError("Invalid unregisterToken ('%s')", show(v)))
	}
	return token
}

func (r *Runtime) finalizationRegistryProto_register(call FunctionCall) Value {
	const method = "FinalizationRegistry.prototype.register"
	registry := receiverAs[*finalizationRegistryObject](r, call.This, method)
	target := call.Argument(0)
	if _, ok := r.holdWeakly(target); !ok {
		panic(r.NewTypeError(method + ": invalid target"))
	}
	cell := &finalizationCell{registry: registry, held: call.Argument(1)}
	if target.SameAs(cell.held) {
		panic(r.NewTypeError(method + ": target and holdings must not be same"))
	}
	if token := call.Argument(2); token != _undefined {
		cell.token = r.toUnregisterToken(token)
	}
	if registry.cells[cell.token] == nil {
		registry.cells[cell.token] = map[*finalizationCell]struct{}{}
	}
	registry.cells[cell.token][cell] = struct{}{}
	// A cleanup's argument is a root, so a strong one would keep the whole runtime for ever.
	switch target := target.(type) {
	case *Object:
		runtime.AddCleanup(target, targetDied, weak.Make(cell))
	case *Symbol:
		runtime.AddCleanup(target, targetDied, weak.Make(cell))
	}
	return _undefined
}

// targetDied runs on the collector's goroutine.
func targetDied(pointer weak.Pointer[finalizationCell]) {
	if cell := pointer.Value(); cell != nil {
		cell.registry.val.runtime.agent.postTask(cell.finalize)
	}
}

func (c *finalizationCell) finalize() {
	siblings := c.registry.cells[c.token]
	if _, registered := siblings[c]; !registered {
		return
	}
	delete(siblings, c)
	if len(siblings) == 0 {
		delete(c.registry.cells, c.token)
	}
	c.registry.callback(FunctionCall{This: _undefined, Arguments: []Value{c.held}})
}
