package goja

import "github.com/dop251/goja/unistring"

type asyncGeneratorIntrinsics struct {
	iteratorPrototype, prototype, functionPrototype *Object
}

func (r *Runtime) getAsyncGeneratorIntrinsics() *asyncGeneratorIntrinsics {
	if r.global.asyncGenerators == nil {
		r.global.asyncGenerators = r.createAsyncGeneratorIntrinsics()
	}
	return r.global.asyncGenerators
}

func (r *Runtime) createAsyncGeneratorIntrinsics() *asyncGeneratorIntrinsics {
	iterator := r.newBaseObject(r.global.ObjectPrototype, classObject)
	iterator._putSym(SymAsyncIterator, r.methodProp(r.returnThis, "[Symbol.asyncIterator]", 0))
	iterator._putSym(SymAsyncDispose, r.methodProp(r.asyncIteratorProto_asyncDispose, "[Symbol.asyncDispose]", 0))

	prototype := r.newBaseObject(iterator.val, classObject)
	functionPrototype := r.newBaseObject(r.getFunctionPrototype(), classObject)

	constructor := &Object{runtime: r}
	constructor.self = r.newNativeFuncConstructObj(constructor, func(args []Value, proto *Object) *Object {
		return r.functionCtor(args, proto, true, true)
	}, "AsyncGeneratorFunction", functionPrototype.val, 1)
	constructor.self.setProto(r.getFunction(), true)

	functionPrototype._putProp("prototype", prototype.val, false, false, true)
	functionPrototype._putProp("constructor", constructor, false, false, true)
	functionPrototype._putSym(SymToStringTag, valueProp(asciiString("AsyncGeneratorFunction"), false, false, true))

	prototype._putProp("constructor", functionPrototype.val, false, false, true)
	r.putAsyncGeneratorMethod(prototype, "next", completionNormal)
	r.putAsyncGeneratorMethod(prototype, "return", completionReturn)
	r.putAsyncGeneratorMethod(prototype, "throw", completionThrow)
	prototype._putSym(SymToStringTag, valueProp(asciiString("AsyncGenerator"), false, false, true))

	return &asyncGeneratorIntrinsics{iterator.val, prototype.val, functionPrototype.val}
}

func (r *Runtime) putAsyncGeneratorMethod(prototype *baseObject, name unistring.String, kind completionKind) {
	prototype._putProp(name, r.newNativeFunc(func(call FunctionCall) Value {
		result := r.newPromiseCapability(r.getPromise())
		receiver := call.This.String
		if o, ok := call.This.(*Object); ok {
			if g, ok := o.self.(*asyncGeneratorObject); ok {
				g.enqueue(asyncGeneratorRequest{completion{kind, call.Argument(0)}, result})
				return result.promise
			}
			receiver = func() string { return "#<" + o.self.className() + ">" }
		}
		result.reject(r.NewTypeError("%s method called on incompatible receiver %s", name, receiver()))
		return result.promise
	}, name, 1), true, false, true)
}
