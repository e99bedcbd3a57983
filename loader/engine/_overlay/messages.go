package goja

import (
	"strings"

	"github.com/dop251/goja/unistring"
)

// The functions of this file word failed operations as V8 does. Where one helper serves many
// operations, the running instruction or built-in tells which of them failed.

const errNoSuperCall = referenceError("Must call super constructor in derived class before accessing 'this' or returning from derived constructor")

func isNullish(v Value) bool { return v == _undefined || v == _null }

// instruction returns the running instruction, or the one that many after it. It is nil in a built-in.
func (vm *vm) instruction(ahead int) instruction {
	if vm.prg == nil || vm.pc < 0 || vm.pc+ahead >= len(vm.prg.code) {
		return nil
	}
	return vm.prg.code[vm.pc+ahead]
}

func cannotRead(base Value, key any) typeError {
	return newTypeError("Cannot read properties of %s (reading '%s')", base, showKey(key))
}

func cannotSet(base Value, key any) typeError {
	return newTypeError("Cannot set properties of %s (setting '%s')", base, showKey(key))
}

func showKey(key any) string {
	if name, ok := key.(unistring.String); ok {
		return name.String()
	}
	return show(key.(Value))
}

// assignment returns the object and the key of the property that the running instruction assigns to.
func (vm *vm) assignment() (base Value, key any) {
	top := vm.stack[:vm.sp]
	switch op := vm.instruction(0).(type) {
	case setProp:
		return top[len(top)-2], unistring.String(op)
	case setPropP:
		return top[len(top)-2], unistring.String(op)
	case setPropStrict:
		return top[len(top)-2], unistring.String(op)
	case setPropStrictP:
		return top[len(top)-2], unistring.String(op)
	case getPropRef:
		return top[len(top)-1], unistring.String(op)
	case getPropRefStrict:
		return top[len(top)-1], unistring.String(op)
	case _setElem, _setElemP, _setElemStrict, _setElemStrictP:
		return top[len(top)-3], top[len(top)-2]
	case _getElemRef, _getElemRefStrict:
		return top[len(top)-2], top[len(top)-1]
	}
	return nil, nil
}

// nullishError is the failure to use undefined or null as an object.
func (vm *vm) nullishError() typeError {
	if base, key := vm.assignment(); isNullish(base) {
		if _, readsFirst := vm.instruction(1).(_getValue); readsFirst {
			return cannotRead(base, key)
		}
		return cannotSet(base, key)
	}
	if name, this := vm.runningBuiltin(); isNullish(this) && namesNullishReceiver(name) {
		return calledOnNullish(name)
	}
	return "Cannot convert undefined or null to object"
}

func namesNullishReceiver(builtin string) bool {
	switch strings.TrimPrefix(builtin, "Array.prototype.") {
	case "concat", "every", "filter", "find", "findIndex", "findLast", "findLastIndex", "flat", "flatMap",
		"forEach", "indexOf", "map", "reduce", "reduceRight", "some":
		return true
	}
	return false
}

func calledOnNullish(builtin string) typeError {
	return newTypeError("%s called on null or undefined", builtin)
}

// notCoercible is nullishError for the built-ins that name themselves.
func (vm *vm) notCoercible() typeError {
	switch name, _ := vm.runningBuiltin(); name {
	case "":
		return vm.nullishError()
	case "Object.fromEntries":
		return "undefined is not iterable"
	default:
		return calledOnNullish(name)
	}
}

// notAnObject is the failure of an operation that got a primitive.
func (vm *vm) notAnObject(v Value) typeError {
	switch vm.instruction(0).(type) {
	case _op_instanceof:
		return "Right-hand side of 'instanceof' is not an object"
	case _op_in:
		return cannotSearch(show(vm.stack[vm.sp-2]), v)
	case *privateInRes, *privateInId:
		return cannotSearch(vm.subject(), v)
	case asyncIterStep, _checkObjectP:
		return notIteratorResult(v)
	}
	switch name, this := vm.runningBuiltin(); {
	case name == "":
		return newTypeError("%s is not an object", show(v))
	case strings.Contains(name, ".prototype.") && show(this) == show(v):
		return newTypeError("Method %s called on incompatible receiver %s", name, show(v))
	default:
		return newTypeError("%s called on non-object", name)
	}
}

func cannotSearch(key string, in Value) typeError {
	return newTypeError("Cannot use 'in' operator to search for '%s' in %s", key, show(in))
}

func notIteratorResult(v Value) typeError {
	return newTypeError("Iterator result %s is not an object", show(v))
}

// mustBeObject returns v, or throws format with v shown in it.
func mustBeObject(v Value, format string) *Object {
	o, ok := v.(*Object)
	if !ok {
		panic(typeError(strings.Replace(format, "%s", show(v), 1)))
	}
	return o
}

func iteratorResult(v Value) *Object { return mustBeObject(v, "Iterator result %s is not an object") }

func iteratorEntry(v Value) *Object {
	return mustBeObject(v, "Iterator value %s is not an entry object")
}

func notAFunction(v Value) typeError { return newTypeError("%s is not a function", showTyped(v)) }

// notCallable is the failure of a call in the source.
func (vm *vm) notCallable(v Value) typeError {
	return newTypeError("%s is not a function", orElse(vm.subject(), showTyped(v)))
}

func (vm *vm) notConstructor(v Value) typeError {
	return newTypeError("%s is not a constructor", orElse(vm.subject(), show(v)))
}

func (vm *vm) requiresThis(kind string) typeError {
	name, _ := vm.runningBuiltin()
	return newTypeError("%s requires that 'this' be a %s", name, kind)
}

func (vm *vm) beforeInitialization() referenceError {
	return referenceError("Cannot access '" + orElse(vm.subject(), "a variable") + "' before initialization")
}

func (f *classFuncObject) calledWithoutNew() typeError {
	if name := debugName(f.val); name != "" {
		return newTypeError("Class constructor %s cannot be invoked without 'new'", name)
	}
	return "Class constructors cannot be invoked without 'new'"
}

func (f *classFuncObject) superNotConstructor() typeError {
	parent := "null"
	if f.prototype != nil && f.prototype != f.val.runtime.getFunctionPrototype() {
		parent = orElse(debugName(f.prototype), show(f.prototype))
	}
	return newTypeError("Super constructor %s of %s is not a constructor", parent, orElse(debugName(f.val), "anonymous class"))
}

// rejectAssign fails an assignment to a property that has no setter or is not writable.
func rejectAssign(throw bool, key any, property *valueProperty, receiver Value) {
	switch {
	case !throw:
	case property != nil && property.accessor:
		panic(newTypeError("Cannot set property %s of %s which has only a getter", showKey(key), show(receiver)))
	default:
		panic(newTypeError("Cannot assign to read only property '%s' of %s '%s'", showKey(key), typeOf(receiver), show(receiver)))
	}
}

func rejectPrimitive(throw bool, key any, receiver Value) {
	if throw {
		panic(newTypeError("Cannot create property '%s' on %s '%s'", showKey(key), typeOf(receiver), show(receiver)))
	}
}

// privateHolder returns the object to look for a private member in. A primitive has none.
func (vm *vm) privateHolder(base Value, name unistring.String, failure func(Value, any) typeError) *Object {
	if isNullish(base) {
		panic(failure(base, privateIdString(name)))
	}
	return base.ToObject(vm.r)
}

func (typ *privateEnvType) wrongReceiver(name unistring.String, isMethod bool, format string) typeError {
	switch {
	case !isMethod:
		return newTypeError(format+" an object whose class did not declare it", name)
	case typ.isStatic:
		return newTypeError("Receiver must be class %s", typ.className)
	}
	return newTypeError("Receiver must be an instance of class %s", typ.className)
}

// runningBuiltin returns a name like Map.prototype.get, or "", and the function's receiver.
func (vm *vm) runningBuiltin() (name string, this Value) {
	if vm.prg != nil || vm.sb < 2 {
		return "", nil
	}
	function, ok := vm.stack[vm.sb-1].(*Object)
	if !ok {
		return "", nil
	}
	name, this = ownName(function).String(), vm.stack[vm.sb-2]
	key := strings.TrimPrefix(name, "get ")
	holds := func(v Value) bool {
		holder, ok := dataValue(v).(*Object)
		return ok && (&StackFrame{frameDetail: frameDetail{function: function}}).isHeldBy(holder.getOwnProp(newStringValue(key)))
	}
	for owner := range strings.FieldsSeq(builtinOwners) {
		class := function.runtime.hostIntrinsic(owner)
		if holds(class) {
			return owner + "." + key, this
		}
		if holds(class.self.getOwnPropStr("prototype")) {
			return strings.TrimSuffix(name, key) + owner + ".prototype." + key, this
		}
	}
	return name, this
}

const builtinOwners = "Object Array String Number Boolean Symbol BigInt Function Error Promise Reflect Map Set WeakMap WeakSet Iterator Date RegExp ArrayBuffer DataView"

const outsideDataView = "Offset is outside the bounds of the DataView"

// toIndexOr is ToIndex, failing with format, which may show the value.
func toIndexOr(v Value, format string) int {
	index := v.ToInteger()
	if index < 0 || index >= maxInt {
		panic(rangeError(strings.Replace(format, "%s", show(v), 1)))
	}
	return int(index)
}

func viewOffset(v Value) int { return toIndexOr(v, outsideDataView) }
