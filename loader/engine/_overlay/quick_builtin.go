package goja

import (
	"math"

	"github.com/dop251/goja/unistring"
)

// A shortcut does a built-in's work without a frame, for arguments that can neither throw nor run code.
// It gets the top of the stack: the receiver, the function and the arguments. It reports whether it applied.
type shortcut func(vm *vm, call []Value) bool

func (t *objectTemplate) addShortcut(name unistring.String, quick shortcut) {
	create := t.props[name]
	t.props[name] = func(r *Runtime) Value {
		property := create(r)
		dataValue(property).(*Object).self.(*nativeFuncObject).shortcut = quick
		return property
	}
}

func (vm *vm) returnFromShortcut(call []Value, v Value) bool {
	call[0] = v
	vm.sp -= len(call) - 1
	vm.pc++
	return true
}

func addMathShortcuts(t *objectTemplate) {
	unary := func(name unistring.String, compute func(float64) float64) {
		t.addShortcut(name, func(vm *vm, call []Value) bool {
			x, ok := asFloat(call[len(call)-1])
			return ok && len(call) == 3 && vm.returnFromShortcut(call, vm.boxFloat(compute(x)))
		})
	}
	unary("floor", math.Floor)
	unary("ceil", math.Ceil)
	unary("trunc", math.Trunc)
	unary("abs", math.Abs)
	unary("sqrt", math.Sqrt)
	t.addShortcut("min", func(vm *vm, call []Value) bool { return vm.extremeInt(call, -1) })
	t.addShortcut("max", func(vm *vm, call []Value) bool { return vm.extremeInt(call, 1) })
	t.addShortcut("imul", func(vm *vm, call []Value) bool {
		x, isInt := call[len(call)-2].(valueInt)
		y, bothInts := call[len(call)-1].(valueInt)
		return isInt && bothInts && len(call) == 4 && vm.returnFromShortcut(call, vm.boxInt(int64(int32(x)*int32(y))))
	})
}

func (vm *vm) extremeInt(call []Value, sign valueInt) bool {
	var best Value
	for _, v := range call[2:] {
		x, ok := v.(valueInt)
		if !ok {
			return false
		}
		if best == nil || x*sign > best.(valueInt)*sign {
			best = v
		}
	}
	return best != nil && vm.returnFromShortcut(call, best)
}

func addStringShortcuts(t *objectTemplate) {
	t.addShortcut("charCodeAt", func(vm *vm, call []Value) bool {
		unit, ok := unitArgument(call)
		return ok && vm.returnFromShortcut(call, vm.boxInt(int64(unit)))
	})
	t.addShortcut("charAt", func(vm *vm, call []Value) bool {
		unit, ok := unitArgument(call)
		return ok && int(unit) < len(characters) && vm.returnFromShortcut(call, characters[unit])
	})
}

// unitArgument returns the code unit of the receiver that the only argument points at.
func unitArgument(call []Value) (uint16, bool) {
	index, ok := call[len(call)-1].(valueInt)
	if !ok || len(call) != 3 {
		return 0, false
	}
	if s, ok := call[0].(asciiString); ok && uint64(index) < uint64(len(s)) {
		return uint16(s[index]), true
	}
	if s, ok := call[0].(String); ok && uint64(index) < uint64(s.Length()) {
		return s.CharAt(int(index)), true
	}
	return 0, false
}

func addArrayShortcuts(t *objectTemplate) {
	t.addShortcut("push", func(vm *vm, call []Value) bool {
		o, ok := call[0].(*Object)
		if !ok || len(call) != 3 {
			return false
		}
		array, ok := o.self.(*arrayObject)
		return ok && array.tryAppend(call[2]) && vm.returnFromShortcut(call, vm.boxInt(int64(array.length)))
	})
}

// addFunctionShortcuts makes call and apply rearrange the stack, so that they take no level of Go.
func addFunctionShortcuts(t *objectTemplate) {
	t.addShortcut("call", func(vm *vm, call []Value) bool {
		if len(call) < 3 {
			return false
		}
		call[0], call[1] = call[2], call[0]
		for i := 3; i < len(call); i++ {
			call[i-1] = call[i]
		}
		vm.sp--
		vm.callStacked(len(call) - 3)
		return true
	})
	t.addShortcut("apply", func(vm *vm, call []Value) bool {
		function, ok := call[0].(*Object)
		if !ok || len(call) != 4 {
			return false
		}
		list := vm.r.checkStdArray(call[3])
		if _, isScript := function.self.(jsFunction); !isScript || list == nil || list.length > maxArguments {
			return false
		}
		call[0], call[1] = call[2], function
		vm.sp -= 2
		vm.pushAll(list.values)
		vm.callStacked(len(list.values))
		return true
	})
}

func (vm *vm) pushAll(values []Value) {
	vm.stack.expand(vm.sp + len(values))
	for _, v := range values {
		vm.stack[vm.sp] = nilSafe(v)
		vm.sp++
	}
}
