package goja

// An exit is what happens after a test, with the negations and the jumps that its outcome decides.
type exit struct {
	growth, next int
	// pushes is the boolean to leave on the stack, if one is left.
	pushes Value
}

// exit follows the code from pc, given the truth of the value on top of the stack.
// With original, that value is no boolean, and it reports whether the code still needs it.
func (f *fuser) exit(s site, pc int, truth, original bool) (e exit, needsValue bool) {
	jumpIf := func(taken bool, offset int32) int {
		if taken {
			return pc + int(offset)
		}
		return pc + 1
	}
	for {
		pc = f.skipJumps(pc)
		switch op := f.instructionAt(pc).(type) {
		case _not:
			pc, truth, original = pc+1, !truth, false
			continue
		case jneP:
			pc = jumpIf(!truth, int32(op))
		case jeqP:
			pc = jumpIf(truth, int32(op))
		case jne:
			if pc = jumpIf(!truth, int32(op)); !truth {
				continue
			}
		case jeq:
			if pc = jumpIf(truth, int32(op)); truth {
				continue
			}
		case _pop:
			pc++
		default:
			return exit{growth: 1 - s.popped, next: pc, pushes: valueBool(truth)}, original
		}
		return exit{growth: -s.popped, next: f.skipJumps(pc)}, false
	}
}

// A branch is a site that gives a boolean.
type branch struct {
	site
	whenTrue, whenFalse exit
}

func (f *fuser) branch(s site, pc int, negated bool) branch {
	b := branch{site: s}
	b.whenTrue, _ = f.exit(s, pc, !negated, false)
	b.whenFalse, _ = f.exit(s, pc, negated, false)
	return b
}

func (b *branch) take(vm *vm, outcome bool) {
	e := &b.whenFalse
	if outcome {
		e = &b.whenTrue
	}
	vm.sp += e.growth
	vm.pc = e.next
	if e.pushes != nil {
		vm.stack[vm.sp-1] = e.pushes
	}
}

func (f *fuser) test(op instruction) (int, func(site) instruction) {
	compare := func(swapped, orEqual bool) (int, func(site) instruction) {
		return 2, func(s site) instruction { return &quickCompare{f.branch(s, s.pc+1, false), swapped, orEqual} }
	}
	equals := func(negated, loose bool) (int, func(site) instruction) {
		return 2, func(s site) instruction { return &quickEquals{f.branch(s, s.pc+1, negated), loose} }
	}
	switch op.(type) {
	case _op_lt:
		return compare(false, false)
	case _op_lte:
		return compare(false, true)
	case _op_gt:
		return compare(true, false)
	case _op_gte:
		return compare(true, true)
	case _op_strict_eq:
		return equals(false, false)
	case _op_strict_neq:
		return equals(true, false)
	case _op_eq:
		return equals(false, true)
	case _op_neq:
		return equals(true, true)
	case _typeof:
		return f.typeTest()
	case _not, jneP, jeqP, jne, jeq:
		return 1, func(s site) instruction {
			q := &quickTruth{branch: branch{site: s}}
			q.whenTrue, q.keepsTruthy = f.exit(s, s.pc, true, true)
			q.whenFalse, q.keepsFalsy = f.exit(s, s.pc, false, true)
			return q
		}
	}
	return 0, nil
}

// quickCompare is a < b or a <= b, with the operands swapped or not.
type quickCompare struct {
	branch
	swapped, orEqual bool
}

func (q *quickCompare) exec(vm *vm) {
	a, b := *q.a.in(vm), *q.b.in(vm)
	if q.swapped {
		a, b = b, a
	}
	if x, ok := asFloat(a); ok {
		if y, ok := asFloat(b); ok {
			q.take(vm, x < y || q.orEqual && x == y)
			return
		}
	}
	if x, ok := a.(asciiString); ok {
		if y, ok := b.(asciiString); ok {
			q.take(vm, x < y || q.orEqual && x == y)
			return
		}
	}
	q.giveUp(vm)
}

type quickEquals struct {
	branch
	loose bool
}

func isNullishKind(v Value) bool {
	_, isUndefined := v.(valueUndefined)
	_, isNull := v.(valueNull)
	return isUndefined || isNull
}

func (q *quickEquals) exec(vm *vm) {
	a, b := *q.a.in(vm), *q.b.in(vm)
	x, isInt := a.(valueInt)
	y, bothInts := b.(valueInt)
	var equal bool
	switch {
	case isInt && bothInts:
		equal = x == y
	case a == nil || b == nil:
		vm.runOriginal()
		return
	case isNullishKind(b):
		equal = goTypeOf(a) == goTypeOf(b) || q.loose && isNullishKind(a)
	case !q.loose || goTypeOf(a) == goTypeOf(b):
		equal = a.StrictEquals(b)
	default:
		q.giveUp(vm)
		return
	}
	q.take(vm, equal)
}

// quickTypeTest compares typeof with a literal.
type quickTypeTest struct {
	branch
	name asciiString
}

func (f *fuser) typeTest() (int, func(site) instruction) {
	literal, _ := f.peek(1).(loadVal)
	name, isName := literal.v.(asciiString)
	comparison := f.peek(2)
	negated := comparison == op_strict_neq || comparison == op_neq
	if !isName || !negated && comparison != op_strict_eq && comparison != op_eq {
		return 0, nil
	}
	return 1, func(s site) instruction { return &quickTypeTest{f.branch(s, s.pc+3, negated), name} }
}

func (q *quickTypeTest) exec(vm *vm) {
	if v := *q.a.in(vm); v != nil {
		q.take(vm, typeOf(v).(asciiString) == q.name)
	} else {
		vm.runOriginal()
	}
}

// quickTruth tests any value. After && and ||, the value itself may stay on the stack.
type quickTruth struct {
	branch
	keepsTruthy, keepsFalsy bool
}

func (q *quickTruth) exec(vm *vm) {
	v := *q.a.in(vm)
	truth, isBoolean := v.(valueBool)
	if _, isObject := v.(*Object); isObject {
		truth = true
	} else if v == nil {
		vm.runOriginal()
		return
	} else if !isBoolean {
		truth = valueBool(v.ToBoolean())
	}
	q.take(vm, bool(truth))
	if bool(truth) && q.keepsTruthy || !bool(truth) && q.keepsFalsy {
		vm.stack[vm.sp-1] = v
	}
}
