package goja

import "unsafe"

// An operand is a constant, or the place of a value in the frame, on the stack or in a stash.
type operand struct {
	constant Value
	// register is the offset in a vm of sb or sp, which index is relative to. It is 0 for a stash.
	register uintptr
	// argsMask is all ones for a variable that lies past the arguments.
	argsMask     int
	index, level int
}

const (
	registerSB = unsafe.Offsetof(vm{}.sb)
	registerSP = unsafe.Offsetof(vm{}.sp)
)

// in returns the operand's place. It holds nil while a variable is not initialized.
// This is kept small enough for Go to inline.
func (o *operand) in(vm *vm) *Value {
	if o.register != 0 {
		return &vm.stack[*(*int)(unsafe.Add(unsafe.Pointer(vm), o.register))+vm.args&o.argsMask+o.index]
	}
	if o.constant != nil {
		return &o.constant
	}
	s := vm.stash
	for range o.level {
		s = s.outer
	}
	return &s.values[o.index]
}

// frameSlot decodes goja's numbering: arguments below zero, this at zero, and variables above.
func frameSlot(number int) operand {
	if number > 0 {
		return operand{register: registerSB, argsMask: -1, index: number}
	}
	return operand{register: registerSB, index: -number}
}

// bareSlot is frameSlot in a function that has moved its arguments to a stash.
func bareSlot(number int) operand { return operand{register: registerSB, index: number} }

func stashSlot(number uint32) operand {
	return operand{level: int(number >> 24), index: int(number & 0xFFFFFF)}
}

func stackSlot(fromTop int) operand { return operand{register: registerSP, index: fromTop} }

// load returns the operand that an instruction pushes, if that is all it does.
func (f *fuser) load(op instruction) (operand, bool) {
	switch op := op.(type) {
	case loadVal:
		return operand{constant: op.v}, true
	case _loadUndef:
		return operand{constant: _undefined}, true
	case loadDynamic:
		return operand{constant: _undefined}, op.name == "undefined" && f.seesGlobals()
	case loadStack:
		return frameSlot(int(op)), true
	case loadStackLex:
		_, mayLackArguments := f.code[0].(*enterFunc1)
		return frameSlot(int(op)), op > 0 || !mayLackArguments
	case loadThisStack:
		return frameSlot(0), true
	case loadStack1:
		return bareSlot(int(op)), true
	case loadStack1Lex:
		return bareSlot(int(op)), true
	case loadStash:
		return stashSlot(uint32(op)), true
	case loadStashLex:
		return stashSlot(uint32(op)), true
	case loadThisStash:
		return stashSlot(uint32(op)), true
	case _dup:
		if len(f.loads) > 0 {
			return f.loads[len(f.loads)-1], true
		}
		return stackSlot(-1), true
	}
	return operand{}, false
}

// store returns the variable that an instruction pops a value into, and whether it must be initialized.
func store(op instruction) (variable operand, checked, ok bool) {
	switch op := op.(type) {
	case storeStackP:
		return frameSlot(int(op)), false, true
	case initStackP:
		return frameSlot(int(op)), false, true
	case storeStackLexP:
		return frameSlot(int(op)), true, true
	case storeStack1P:
		return bareSlot(int(op)), false, true
	case initStack1P:
		return bareSlot(int(op)), false, true
	case storeStack1LexP:
		return bareSlot(int(op)), true, true
	case storeStashP:
		return stashSlot(uint32(op)), false, true
	case initStashP:
		return stashSlot(uint32(op)), false, true
	case storeStashLexP:
		return stashSlot(uint32(op)), true, true
	}
	return operand{}, false, false
}

// A site is one of goja's instructions with the loads before it. The first operands may be on the stack.
type site struct {
	a, b, c operand
	// popped counts the operands on the stack, and pc is the instruction that takes them.
	popped, arity, pc int
}

func (f *fuser) site(arity int) site {
	s := site{popped: arity - len(f.loads), arity: arity, pc: f.at()}
	for i, o := range []*operand{&s.a, &s.b, &s.c}[:arity] {
		if i < s.popped {
			*o = stackSlot(i - s.popped)
		} else {
			*o = f.loads[i-s.popped]
		}
	}
	return s
}

// giveUp leaves the site to goja's own instructions.
func (s *site) giveUp(vm *vm) {
	operands, sp := [...]*operand{&s.a, &s.b, &s.c}, vm.sp
	for _, o := range operands[s.popped:s.arity] {
		v := *o.in(vm)
		if v == nil {
			vm.runOriginal()
			return
		}
		vm.stack[sp] = v
		sp++
	}
	vm.sp, vm.pc = sp, s.pc
	vm.runOriginal()
}

// A result says where a quick instruction leaves its value, and how it goes on.
type result struct {
	to      operand
	checked bool
	// growth is the change in the height of the stack.
	growth, next int
	// storePC is the instruction that stores the value, if one does.
	storePC int
}

// result takes in the instruction at pc if it stores the value. Otherwise the value replaces the popped operands.
func (f *fuser) result(popped, pc int) result {
	pc = f.skipJumps(pc)
	if variable, checked, ok := store(f.instructionAt(pc)); ok {
		return result{to: variable, checked: checked, growth: -popped, next: f.skipJumps(pc + 1), storePC: pc}
	}
	return result{to: stackSlot(-popped), growth: 1 - popped, next: pc}
}

func (r *result) put(vm *vm, v Value) {
	place := r.to.in(vm)
	vm.sp += r.growth
	if r.checked && *place == nil {
		vm.push(v)
		vm.pc = r.storePC
		vm.runOriginal()
		return
	}
	*place = v
	vm.pc = r.next
}

// A producer is a site that gives one value.
type producer struct {
	site
	result
}

func (f *fuser) producer(s site) producer { return producer{s, f.result(s.popped, s.pc+1)} }

// movement covers the instructions that pass a value on unchanged.
func (f *fuser) movement(op instruction) (int, func(site) instruction) {
	if _, _, ok := store(op); ok {
		return 1, func(s site) instruction { return &quickMove{producer{s, f.result(s.popped, s.pc)}} }
	}
	if _, ok := op.(_ret); ok {
		return 1, func(s site) instruction { return &quickReturn{s} }
	}
	return 0, nil
}

type quickMove struct{ producer }

func (q *quickMove) exec(vm *vm) {
	if v := *q.a.in(vm); v != nil {
		q.put(vm, v)
	} else {
		vm.runOriginal()
	}
}

// quickPush does the work of several loads.
type quickPush struct {
	loads []operand
	next  int
}

func (f *fuser) push(count int) *quickPush {
	return &quickPush{f.loads[:count], f.skipJumps(f.start + count)}
}

func (q *quickPush) exec(vm *vm) { q.tryPush(vm) }

// tryPush leaves the first load to goja if any variable is not initialized.
func (q *quickPush) tryPush(vm *vm) bool {
	sp := vm.sp
	for i := range q.loads {
		v := *q.loads[i].in(vm)
		if v == nil {
			vm.runOriginal()
			return false
		}
		vm.stack[sp] = v
		sp++
	}
	vm.sp, vm.pc = sp, q.next
	return true
}
