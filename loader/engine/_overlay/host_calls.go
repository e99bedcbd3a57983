package goja

import "github.com/dop251/goja/unistring"

// The public API wraps each call in a recover and each argument in reflection. These do neither.
func init() {
	provide("Call", func(r *Runtime, fn, this Value, args ...Value) Value {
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
	provide("Intrinsic", (*Runtime).hostIntrinsic)
	provide("ViewBytes", hostViewBytes)
	provide("TakeJobs", func(r *Runtime, enqueue func(job func())) { r.hostEnqueueJob = enqueue })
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
