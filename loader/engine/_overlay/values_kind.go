package goja

func init() {
	provide("KindOf", kindOf)
	provide("FunctionTraits", functionTraits)
	provide("IsSloppyFunction", isSloppyFunction)
}

func kindOf(v Value) string {
	o, ok := v.(*Object)
	if !ok {
		return ""
	}
	switch self := o.self.(type) {
	case *proxyObject:
		return "Proxy"
	case *mapObject:
		return "Map"
	case *setObject:
		return "Set"
	case *mapIterObject:
		return "Map Iterator"
	case *setIterObject:
		return "Set Iterator"
	case *weakMapObject:
		return "WeakMap"
	case *weakSetObject:
		return "WeakSet"
	case *Promise:
		return "Promise"
	case *dateObject:
		return "Date"
	case *regexpObject:
		return "RegExp"
	case *errorObject:
		return "Error"
	case *typedArrayObject:
		return "TypedArray"
	case *dataViewObject:
		return "DataView"
	case *arrayBufferObject:
		if self.shared {
			return "SharedArrayBuffer"
		}
		return "ArrayBuffer"
	case *generatorObject, *asyncGeneratorObject:
		return "Generator"
	case *primitiveValueObject, *stringObject:
		return "Boxed"
	case *slotObject:
		return "Host"
	case *weakRefObject, *finalizationRegistryObject, *arrayIterObject, *stringIterObject, *regexpStringIteratorObject, *iteratorHelperObject:
		return "Opaque"
	}
	if _, callable := o.self.assertCallable(); callable {
		return "Function"
	}
	switch class := o.self.className(); class {
	case classArray, "Arguments", "Module":
		return class
	}
	return "Object"
}

func functionTraits(o *Object) (class, async, generator bool) {
	switch f := o.self.(type) {
	case *classFuncObject:
		return true, false, false
	case *asyncFuncObject, *asyncMethodFuncObject, *asyncArrowFuncObject:
		return false, true, false
	case *generatorFuncObject:
		return false, f.prg.asyncGenerator, true
	case *generatorMethodFuncObject:
		return false, f.prg.asyncGenerator, true
	}
	return false, false, false
}

func isSloppyFunction(o *Object) bool {
	f, isPlain := o.self.(*funcObject)
	return isPlain && !f.strict
}
