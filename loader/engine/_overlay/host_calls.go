package goja

import "github.com/dop251/goja/unistring"

// The public API wraps each call in a recover and each argument in reflection. These do neither.
func init() {
	provide("Call", func(r *Runtime, fn, this Value, args ...Value) Value {
		if o, ok := fn.(*Object); ok {
			if native, ok := o.self.(*nativeFuncObject); ok && native.f != nil {
				return native.callFromGo(FunctionCall{This: this, Arguments: args}) // saves binding the method
			}
		}
		return r.toCallable(fn)(FunctionCall{This: this, Arguments: args})
	})
	provide("Construct", func(r *Runtime, constructor Value, args ...Value) *Object {
		return r.toConstructor(constructor)(args, nil)
	})
	provide("IsFunction", func(v Value) bool {
		_, ok := assertCallable(v)
		return ok
	})
	provide("IsArray", func(v Value) bool {
		o, ok := v.(*Object)
		return ok && isArray(o)
	})
	provide("NewFunction", func(r *Runtime, name string, length int, body func(FunctionCall) Value) *Object {
		function := r.newNativeFunc(body, unistring.NewFromString(name), length)
		function.self.(*nativeFuncObject).hidden = true
		return function
	})
	provide("NewArray", (*Runtime).newArrayValues)
	provide("Set", func(o *Object, key string, v Value) { o.self.setOwnStr(unistring.NewFromString(key), v, true) })
	provide("Define", func(o *Object, key string, v Value, writable, enumerable, configurable bool) {
		name := unistring.NewFromString(key)
		if base := o.ordinary(); base != nil && base.extensible && o.isOrdinaryName(name) && !base.hasOwn(name) {
			base.add(name, valueProp(v, writable, enumerable, configurable))
			return
		}
		o.self.defineOwnPropertyStr(name, dataDescriptor(v, writable, enumerable, configurable), true)
	})
	provide("DefineSymbol", func(o *Object, key *Symbol, v Value, writable, enumerable, configurable bool) {
		if base, ok := o.self.(*baseObject); ok && base.extensible {
			if old := base.getOwnPropSym(key); old == nil || isPlainValue(old) {
				base._putSym(key, valueProp(v, writable, enumerable, configurable))
				return
			}
		}
		o.self.defineOwnPropertySym(key, dataDescriptor(v, writable, enumerable, configurable), true)
	})
	provide("Intrinsic", (*Runtime).hostIntrinsic)
	provide("ViewBytes", hostViewBytes)
	provide("TakeJobs", func(r *Runtime, enqueue func(job func())) { r.hostEnqueueJob = enqueue })
}

func dataDescriptor(v Value, writable, enumerable, configurable bool) PropertyDescriptor {
	return PropertyDescriptor{Value: v, Writable: ToFlag(writable), Enumerable: ToFlag(enumerable), Configurable: ToFlag(configurable)}
}

func (r *Runtime) hostIntrinsic(name string) *Object {
	v := getGlobalObjectTemplate().props[unistring.String(name)](r)
	if property, ok := v.(*valueProperty); ok {
		v = property.value
	}
	return r.toObject(v)
}

func hostViewBytes(v Value) ([]byte, bool) {
	o, ok := v.(*Object)
	if !ok {
		return nil, false
	}
	var data []byte
	var start, size int
	switch view := o.self.(type) {
	case *typedArrayObject:
		data, start, size = view.viewedArrayBuf.data, view.offset*view.elemSize, view.length*view.elemSize
	case *dataViewObject:
		data, start, size = view.viewedArrayBuf.data, view.byteOffset, view.byteLen
	default:
		return nil, false
	}
	if start+size > len(data) { // detached, or shrunk past the view
		return nil, true
	}
	return data[start : start+size : start+size], true
}
