package goja

func init() {
	provide("BufferTraits", func(v *Object) (shared bool, maxLength int) {
		b := v.self.(*arrayBufferObject)
		if b.resizable == nil {
			return b.shared, -1
		}
		return b.shared, b.resizable.maxLength
	})
	provide("NewBuffer", func(r *Runtime, data []byte, shared bool, maxLength int) *Object {
		return bufferClass{r, shared}.wrap(data, maxLength).val
	})
}

// fixedLength stands for the maximum length of a buffer that cannot be resized.
const fixedLength = -1

// maxBufferLength is the most that a buffer may ask for, now or by growing: all of wasm's memory.
const maxBufferLength = 1 << 32

// bufferClass is ArrayBuffer or SharedArrayBuffer.
type bufferClass struct {
	r      *Runtime
	shared bool
}

func (r *Runtime) getSharedArrayBuffer() *Object {
	c := bufferClass{r, true}
	return r.lazyIntrinsic(c.name(), func(ctor *Object) {
		proto := r.newBaseObject(r.global.ObjectPrototype, classObject)
		r.putSpeciesReturnThis(r.newNativeConstructOnly(ctor, c.construct, proto.val, "SharedArrayBuffer", 1))
		c.fillPrototype(proto)
	})
}

func (c bufferClass) name() string {
	if c.shared {
		return "SharedArrayBuffer"
	}
	return "ArrayBuffer"
}

func (c bufferClass) constructor() *Object {
	if c.shared {
		return c.r.getSharedArrayBuffer()
	}
	return c.r.getArrayBuffer()
}

func (c bufferClass) wrap(data []byte, maxLength int) *arrayBufferObject {
	b := c.r._newArrayBuffer(prototypeOfClass(c.constructor()), nil)
	b.data, b.shared = data, c.shared
	if maxLength != fixedLength {
		b.resizable = &resizableBuffer{maxLength: maxLength}
	}
	return b
}

func (c bufferClass) construct(args []Value, newTarget *Object) *Object {
	if newTarget == nil {
		panic(c.r.needNew(c.name()))
	}
	call := FunctionCall{Arguments: args}
	length, maxLength := toIndexOr(call.Argument(0), "Invalid array buffer length"), fixedLength
	if options, ok := call.Argument(1).(*Object); ok {
		if limit := nilSafe(options.self.getStr("maxByteLength", nil)); limit != _undefined {
			const complaint = "Invalid array buffer max length"
			if maxLength = toIndexOr(limit, complaint); maxLength < length {
				panic(rangeError(complaint))
			}
		}
	}
	proto := c.r.getPrototypeFromCtor(newTarget, c.constructor(), prototypeOfClass(c.constructor()))
	if max(length, maxLength) > maxBufferLength {
		panic(rangeError("Array buffer allocation failed"))
	}
	b := c.wrap(allocByteSlice(length), maxLength)
	b.prototype = proto
	return b.val
}

func (c bufferClass) fillPrototype(proto *baseObject) {
	r := c.r
	getter := func(name string, get func(*arrayBufferObject) Value) {
		label := "get " + c.name() + ".prototype." + name
		r.putGetter(proto, name, func(call FunctionCall) Value { return get(c.receiver(call.This, label)) })
	}
	method := func(name string, length int, body func(b *arrayBufferObject, call FunctionCall, label string) Value) {
		label := c.name() + ".prototype." + name
		r.putMethod(proto, name, length, func(call FunctionCall) Value { return body(c.receiver(call.This, label), call, label) })
	}
	isResizable := func(b *arrayBufferObject) Value { return r.toBoolean(b.resizable != nil) }

	proto._putProp("constructor", c.constructor(), true, false, true)
	proto._putSym(SymToStringTag, valueProp(asciiString(c.name()), false, false, true))
	getter("byteLength", func(b *arrayBufferObject) Value { return valueInt(len(b.data)) })
	getter("maxByteLength", func(b *arrayBufferObject) Value {
		if b.resizable == nil || b.detached {
			return valueInt(len(b.data))
		}
		return valueInt(b.resizable.maxLength)
	})
	method("slice", 2, c.slice)
	if c.shared {
		getter("growable", isResizable)
		method("grow", 1, c.resize)
		return
	}
	getter("resizable", isResizable)
	getter("detached", func(b *arrayBufferObject) Value { return r.toBoolean(b.detached) })
	method("resize", 1, c.resize)
	method("transfer", 0, func(b *arrayBufferObject, call FunctionCall, label string) Value {
		if b.resizable == nil {
			return c.transfer(b, call.Argument(0), fixedLength, label)
		}
		return c.transfer(b, call.Argument(0), b.resizable.maxLength, label)
	})
	method("transferToFixedLength", 0, func(b *arrayBufferObject, call FunctionCall, label string) Value {
		return c.transfer(b, call.Argument(0), fixedLength, label)
	})
}

func (c bufferClass) receiver(this Value, label string) *arrayBufferObject {
	b := receiverAs[*arrayBufferObject](c.r, this, label)
	if b.shared != c.shared {
		panic(c.r.wrongReceiver(this, label))
	}
	return b
}

func (c bufferClass) requireAttached(b *arrayBufferObject, label string) {
	if b.detached {
		panic(c.r.NewTypeError("Cannot perform %s on a detached ArrayBuffer", label))
	}
}

func (c bufferClass) slice(b *arrayBufferObject, call FunctionCall, label string) Value {
	c.requireAttached(b, label)
	length := int64(len(b.data))
	start, end := relToIdx(call.Argument(0).ToInteger(), length), length
	if arg := call.Argument(1); arg != _undefined {
		end = relToIdx(arg.ToInteger(), length)
	}
	count := max(end-start, 0)
	result := c.receiver(c.r.speciesConstructor(b.val, c.constructor())([]Value{intToValue(count)}, nil), label)
	c.requireAttached(result, label)
	if result == b {
		panic(c.r.NewTypeError("%s subclass returned this from species constructor", c.name()))
	}
	if int64(len(result.data)) < count {
		panic(c.r.NewTypeError("%s subclass returned too short a buffer", c.name()))
	}
	c.requireAttached(b, label)
	copy(result.data[:count], b.data[min(int(start), len(b.data)):])
	return result.val
}

func (c bufferClass) resize(b *arrayBufferObject, call FunctionCall, label string) Value {
	if b.resizable == nil {
		panic(c.r.wrongReceiver(call.This, label))
	}
	complaint := label + ": Invalid length parameter"
	length := toIndexOr(call.Argument(0), complaint)
	c.requireAttached(b, label)
	if length > b.resizable.maxLength || c.shared && length < len(b.data) {
		panic(rangeError(complaint))
	}
	b.resize(length)
	return _undefined
}

func (c bufferClass) transfer(b *arrayBufferObject, newLength Value, maxLength int, label string) Value {
	const complaint = "Invalid array buffer length"
	length := len(b.data)
	if newLength != _undefined {
		length = toIndexOr(newLength, complaint)
	}
	c.requireAttached(b, label)
	if maxLength != fixedLength && length > maxLength || length > maxBufferLength {
		panic(rangeError(complaint))
	}
	// The spare capacity may belong to the embedder.
	result := c.wrap(resizeBytes(b.data[:len(b.data):len(b.data)], length, length), maxLength)
	b.detach()
	return result.val
}
