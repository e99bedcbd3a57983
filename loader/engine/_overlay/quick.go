package goja

import "slices"

// The files named quick_* make a program faster as it runs. Each thread has its own copy of a
// Program, whose quick code starts out blank. An instruction that runs a second time is replaced
// there by one that does its work and its neighbours' at once, for the common kinds of values.
// For any other kind it runs goja's own instruction, so both codes number instructions alike.

const (
	// stackHeadroom is how many values a quick instruction may push without checking for room.
	stackHeadroom = 8
	// maxLinked bounds the table of copies, for programs that compile code without end.
	maxLinked = 1 << 15
)

// quickening is the part of a Program that only a thread's own copy has.
type quickening struct {
	quick []instruction
	// prologue is the function's first instruction, if a call can do its work.
	prologue *enterFuncStashless
}

// link returns this thread's copy of a program.
func (vm *vm) link(shared *Program) *Program {
	if shared.quick != nil {
		return shared
	}
	if own := vm.linked[shared]; own != nil {
		return own
	}
	if vm.linked == nil || len(vm.linked) >= maxLinked {
		vm.linked = map[*Program]*Program{}
	}
	own := *shared
	own.quick = slices.Repeat([]instruction{firstRun{}}, len(shared.code))
	own.prologue, _ = shared.code[0].(*enterFuncStashless)
	vm.linked[shared] = &own
	return &own
}

// isCopyOf reports whether two programs have the same code.
func (p *Program) isCopyOf(other *Program) bool {
	return other != nil && len(p.code) > 0 && len(other.code) > 0 && &p.code[0] == &other.code[0]
}

func (vm *vm) run() {
	for vm.pc >= 0 {
		if quick := vm.prg.quick; vm.pc >= len(quick) || vm.untilPoll <= 0 || vm.sp+stackHeadroom > len(vm.stack) {
			if !vm.prepare() {
				return
			}
		} else {
			vm.untilPoll--
			quick[vm.pc].exec(vm)
		}
	}
}

// prepare does whatever keeps the next instruction from running. It reports false at the end of the code.
func (vm *vm) prepare() bool {
	switch {
	case vm.pc >= len(vm.prg.code):
		return false
	case vm.foldsConstants: // the compiler is still adding to the code
		vm.runOriginal()
	case vm.untilPoll <= 0:
		vm.poll()
	default:
		vm.stack.expand(vm.sp + stackHeadroom)
		vm.prg = vm.link(vm.prg)
	}
	return true
}

func (vm *vm) runOriginal() { vm.prg.code[vm.pc].exec(vm) }

type (
	firstRun  struct{}
	secondRun struct{}
)

func (firstRun) exec(vm *vm) {
	vm.prg.quick[vm.pc] = secondRun{}
	vm.runOriginal()
}

func (secondRun) exec(vm *vm) {
	vm.prg.quick[vm.pc] = (&fuser{vm: vm, code: vm.prg.code, start: vm.pc}).fuse()
}

// A fuser reads the instructions from start on, and makes one quick instruction for some of them.
type fuser struct {
	vm    *vm
	code  []instruction
	start int
	// loads are the instructions at start that only push a variable or a constant.
	loads []operand
}

// at is the instruction that follows the loads.
func (f *fuser) at() int { return f.start + len(f.loads) }

// peek returns the instruction that many after the loads.
func (f *fuser) peek(ahead int) instruction { return f.instructionAt(f.at() + ahead) }

func (f *fuser) instructionAt(pc int) instruction {
	if pc >= len(f.code) {
		return nil
	}
	return f.code[pc]
}

func (f *fuser) fuse() instruction {
	for len(f.loads) < stackHeadroom-2 {
		load, ok := f.load(f.peek(0))
		if !ok {
			break
		}
		f.loads = append(f.loads, load)
	}
	if postfix := f.postfixUpdate(); postfix != nil {
		return postfix
	}
	if call := f.call(); call != nil {
		return call
	}
	arity, build := f.operation(f.peek(0))
	switch {
	case build == nil && len(f.loads) == 0:
		return f.alone(f.code[f.start])
	case build == nil:
		return f.push(len(f.loads))
	case len(f.loads) > arity:
		return f.push(len(f.loads) - arity)
	}
	return build(f.site(arity))
}

// operation returns how many values an instruction takes from the stack, and how to make it quick.
func (f *fuser) operation(op instruction) (arity int, build func(site) instruction) {
	if arity, build = f.numeric(op); build == nil {
		if arity, build = f.test(op); build == nil {
			if arity, build = f.access(op); build == nil {
				return f.movement(op)
			}
		}
	}
	return arity, build
}

// alone returns the best form of an instruction that takes no operands.
func (f *fuser) alone(op instruction) instruction {
	switch op := op.(type) {
	case jump:
		return quickJump(f.skipJumps(f.start))
	case loadDynamic:
		return f.global(op.name, false)
	case loadDynamicRef:
		return f.global(op.name, false)
	case loadDynamicCallee:
		return f.global(op.name, true)
	case iterNext:
		return f.nextElement(op)
	case *enterBlock:
		if op.stashSize == 0 && op.stackSize < stackHeadroom {
			return &quickBlock{size: int(op.stackSize), next: f.skipJumps(f.start + 1)}
		}
	case *leaveBlock:
		if !op.popStash {
			return &quickBlock{size: -int(op.stackSize), next: f.skipJumps(f.start + 1)}
		}
	case *newFunc:
		linked := *op
		linked.prg = f.vm.link(op.prg)
		return &linked
	case *newArrowFunc:
		linked := *op
		linked.prg = f.vm.link(op.prg)
		return &linked
	}
	return op
}

// skipJumps returns the instruction that runs first from pc on.
func (f *fuser) skipJumps(pc int) int {
	for range 4 { // an empty loop jumps to itself
		offset, ok := f.instructionAt(pc).(jump)
		if !ok {
			break
		}
		pc += int(offset)
	}
	return pc
}

type quickJump int

func (target quickJump) exec(vm *vm) { vm.pc = int(target) }

// quickBlock enters or leaves a block whose variables are all on the stack.
type quickBlock struct{ size, next int }

func (q *quickBlock) exec(vm *vm) {
	for i := 0; i < q.size; i++ {
		vm.stack[vm.sp+i] = nil
	}
	vm.sp += q.size
	vm.pc = q.next
}
