package goja

func (f *fuser) call() instruction {
	switch op := f.peek(0).(type) {
	case call:
		return &quickCall{quickPush{f.loads, f.at()}, int(op)}
	case _new:
		return &quickNew{quickPush: quickPush{f.loads, f.at()}, count: int(op), prototype: propertyCache{name: "prototype"}}
	}
	return nil
}

// quickCall pushes the last arguments and makes the call.
type quickCall struct {
	quickPush
	count int
}

func (q *quickCall) exec(vm *vm) {
	if len(q.loads) == 0 || q.tryPush(vm) {
		vm.callStacked(q.count)
	}
}

// callStacked calls what is on the stack: a receiver, a function and count arguments.
func (vm *vm) callStacked(count int) {
	base := vm.sp - count - 2
	callee, ok := vm.stack[base+1].(*Object)
	if !ok {
		vm.toCallee(vm.stack[base+1]) // throws
	}
	var f *baseJsFuncObject
	var newTarget Value
	if plain, ok := callee.self.(*funcObject); ok {
		f = &plain.baseJsFuncObject
	} else if method, ok := callee.self.(*methodFuncObject); ok {
		f = &method.baseJsFuncObject
	} else if arrow, ok := callee.self.(*arrowFuncObject); ok {
		f, newTarget = &arrow.baseJsFuncObject, arrow.newTarget
	} else {
		if native, ok := callee.self.(*nativeFuncObject); !ok || native.shortcut == nil || !native.shortcut(vm, vm.stack[base:vm.sp]) {
			callee.self.vmCall(vm, count)
		}
		return
	}
	vm.stack[base], vm.stack[base+1] = callee, vm.stack[base]
	vm.enterFunction(f, count, newTarget)
}

// enterFunction starts a function whose object, receiver and arguments are on the stack.
func (vm *vm) enterFunction(f *baseJsFuncObject, count int, newTarget Value) {
	depth := len(vm.callStack)
	if depth >= cap(vm.callStack) || depth >= vm.maxCallStackSize {
		vm.pushCtx()
	} else {
		vm.callStack = vm.callStack[:depth+1]
		caller := &vm.callStack[depth]
		caller.realm, caller.prg, caller.stash, caller.privEnv, caller.newTarget, caller.result = vm.r, vm.prg, vm.stash, vm.privEnv, vm.newTarget, vm.result
		caller.pc, caller.sb, caller.args, caller.constructing = vm.pc, vm.sb, vm.args, false
	}
	if f.prg.quick == nil {
		f.prg = vm.link(f.prg)
	}
	vm.r, vm.prg, vm.stash, vm.privEnv, vm.newTarget = f.val.runtime, f.prg, f.stash, f.privEnv, newTarget
	vm.args, vm.sb, vm.pc = count, vm.sp-count-1, 0
	if prologue := f.prg.prologue; prologue != nil && count >= int(prologue.args) && vm.sp+int(prologue.stackSize) < len(vm.stack) {
		for range prologue.stackSize {
			vm.stack[vm.sp] = nil
			vm.sp++
		}
		vm.pc = 1
	}
}

type quickReturn struct{ site }

func (q *quickReturn) exec(vm *vm) {
	if v := *q.a.in(vm); v != nil {
		vm.leaveFunction(v)
	} else {
		vm.runOriginal()
	}
}

func (vm *vm) leaveFunction(v Value) {
	depth := len(vm.callStack) - 1
	caller := &vm.callStack[depth]
	if caller.constructing {
		v = vm.constructed(v)
	}
	vm.stack[vm.sb-1] = v
	vm.sp = vm.sb
	vm.enterRealm(caller.realm)
	vm.prg, vm.stash, vm.privEnv, vm.newTarget, vm.result = caller.prg, caller.stash, caller.privEnv, caller.newTarget, caller.result
	vm.pc, vm.sb, vm.args = caller.pc+1, caller.sb, caller.args
	vm.callStack = vm.callStack[:depth]
}

// quickNew runs a base constructor within the loop that runs its caller.
type quickNew struct {
	quickPush
	count     int
	prototype propertyCache
}

func (q *quickNew) exec(vm *vm) {
	if !q.tryPush(vm) {
		return
	}
	base := vm.sp - q.count - 1
	constructor, _ := vm.stack[base].(*Object)
	f, class := baseConstructor(constructor)
	var prototype *Object
	if f != nil {
		prototype, _ = dataValue(q.prototype.lookup(vm, constructor)).(*Object)
	}
	if prototype == nil {
		vm.runOriginal()
		return
	}
	instance := constructor.runtime.newRecord(prototype, f.instanceSize).val
	if class != nil {
		class._initFields(instance)
	}
	for i := vm.sp; i > base+1; i-- {
		vm.stack[i] = vm.stack[i-1]
	}
	vm.stack[base+1] = instance
	vm.sp++
	vm.enterFunction(f, q.count, constructor)
	vm.callStack[len(vm.callStack)-1].constructing = true
}

func baseConstructor(o *Object) (*baseJsFuncObject, *classFuncObject) {
	if o == nil {
		return nil, nil
	}
	switch f := o.self.(type) {
	case *funcObject:
		return &f.baseJsFuncObject, nil
	case *classFuncObject:
		if !f.derived && f.prg != nil {
			return &f.baseJsFuncObject, f
		}
	}
	return nil, nil
}

// constructed returns the value of `new`, given what the running constructor returns.
func (vm *vm) constructed(returned Value) Value {
	if _, ok := returned.(*Object); ok {
		return returned
	}
	instance := vm.stack[vm.sb].(*Object)
	noteInstance(vm.stack[vm.sb-1].(*Object), instance)
	return instance
}

// noteInstance has a constructor's next instance start out with as many slots as this one.
func noteInstance(constructor, instance *Object) {
	plain, ok := instance.self.(*baseObject)
	if !ok {
		return
	}
	switch f := constructor.self.(type) {
	case *funcObject:
		f.instanceSize = min(len(plain.slots), maxSharedKeys)
	case *classFuncObject:
		f.instanceSize = min(len(plain.slots), maxSharedKeys)
	}
}

func (r *Runtime) newInstance(prototype, newTarget *Object) *Object {
	if class, ok := newTarget.self.(*classFuncObject); ok {
		return r.newRecord(prototype, class.instanceSize).val
	}
	return r.newRecord(prototype, 4).val
}

type inlineStash[Values any] struct {
	stash
	storage Values
}

// newStashOf opens a scope with room for size variables, in one allocation where it can.
func (vm *vm) newStashOf(size uint32) {
	var s *stash
	switch {
	case size <= 2:
		both := new(inlineStash[[2]Value])
		s, both.values = &both.stash, both.storage[:size]
	case size <= 6:
		both := new(inlineStash[[6]Value])
		s, both.values = &both.stash, both.storage[:size]
	default:
		s = &stash{values: make([]Value, size)}
	}
	s.outer, vm.stash = vm.stash, s
	vm.stashAllocs++
}

// startSpreadCall marks where a call with spread arguments starts: under its receiver and function, if true.
type startSpreadCall bool

func (hasCallee startSpreadCall) exec(vm *vm) {
	vm.push(variadicMarker)
	if top := vm.stack[max(vm.sp-3, 0):vm.sp]; hasCallee {
		top[0], top[1], top[2] = top[2], top[0], top[1]
	}
	vm.pc++
}
