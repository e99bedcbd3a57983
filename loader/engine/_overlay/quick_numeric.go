package goja

import "math"

type numericOperator uint8

const (
	operatorSub numericOperator = iota
	operatorMul
	operatorDiv
	operatorMod
	operatorAnd
	operatorOr
	operatorXor
	operatorShiftLeft
	operatorShiftRight
	operatorShiftUnsigned
)

func (f *fuser) numeric(op instruction) (int, func(site) instruction) {
	binary := func(operator numericOperator) (int, func(site) instruction) {
		return 2, func(s site) instruction {
			if operator >= operatorAnd {
				return &quickBitwise{f.producer(s), operator}
			}
			return &quickArithmetic{f.producer(s), operator}
		}
	}
	switch op.(type) {
	case _add:
		return 2, func(s site) instruction { return &quickAdd{f.producer(s)} }
	case _inc:
		return 1, func(s site) instruction { return &quickStep{f.producer(s), 1} }
	case _dec:
		return 1, func(s site) instruction { return &quickStep{f.producer(s), -1} }
	case _sub:
		return binary(operatorSub)
	case _mul:
		return binary(operatorMul)
	case _div:
		return binary(operatorDiv)
	case _mod:
		return binary(operatorMod)
	case _and:
		return binary(operatorAnd)
	case _or:
		return binary(operatorOr)
	case _xor:
		return binary(operatorXor)
	case _sal:
		return binary(operatorShiftLeft)
	case _sar:
		return binary(operatorShiftRight)
	case _shr:
		return binary(operatorShiftUnsigned)
	}
	return 0, nil
}

func asFloat(v Value) (float64, bool) {
	if i, ok := v.(valueInt); ok {
		return float64(i), true
	}
	f, ok := v.(valueFloat)
	return float64(f), ok
}

func (r *result) putInt(vm *vm, i int64) {
	if !isSmallInt(i) || r.checked && *r.to.in(vm) == nil {
		r.put(vm, vm.boxInt(i))
		return
	}
	*r.to.in(vm) = smallInt(i)
	vm.sp += r.growth
	vm.pc = r.next
}

type quickAdd struct{ producer }

func (q *quickAdd) exec(vm *vm) {
	a, b := *q.a.in(vm), *q.b.in(vm)
	if x, ok := a.(valueInt); ok {
		if y, ok := b.(valueInt); ok {
			q.putInt(vm, int64(x+y))
			return
		}
	}
	if x, ok := asFloat(a); ok {
		if y, ok := asFloat(b); ok {
			q.put(vm, vm.boxFloat(x+y))
			return
		}
	}
	q.giveUp(vm)
}

// quickStep is ++ or --.
type quickStep struct {
	producer
	step int64
}

func (q *quickStep) exec(vm *vm) {
	if x, ok := (*q.a.in(vm)).(valueInt); ok {
		q.putInt(vm, int64(x)+q.step)
	} else {
		q.giveUp(vm)
	}
}

// quickPostfix is x++ or x-- on a variable, where the old value is wanted.
type quickPostfix struct {
	variable operand
	step     int64
	next     int
}

// postfixUpdate matches: loadUndef, load x, toNumber, rdupN(1), inc or dec, store x, pop.
func (f *fuser) postfixUpdate() instruction {
	count := len(f.loads)
	if count < 2 || f.loads[count-1].constant != nil || f.peek(0) != toNumber || f.peek(1) != rdupN(1) || f.peek(4) != pop {
		return nil
	}
	switch f.peek(3).(type) {
	case storeStack, storeStackLex, storeStack1, storeStack1Lex, storeStash, storeStashLex:
	default:
		return nil
	}
	if count > 2 {
		return f.push(count - 2)
	}
	q := &quickPostfix{variable: f.loads[1], step: 1, next: f.at() + 5}
	if f.peek(2) == dec {
		q.step = -1
	}
	return q
}

func (q *quickPostfix) exec(vm *vm) {
	place := q.variable.in(vm)
	x, ok := (*place).(valueInt)
	if !ok {
		vm.runOriginal()
		return
	}
	vm.stack[vm.sp], *place = *place, vm.boxInt(int64(x)+q.step)
	vm.sp++
	vm.pc = q.next
}

type quickArithmetic struct {
	producer
	operator numericOperator
}

func (q *quickArithmetic) exec(vm *vm) {
	a, b := *q.a.in(vm), *q.b.in(vm)
	if x, ok := a.(valueInt); ok {
		if y, ok := b.(valueInt); ok {
			if q.operator == operatorSub {
				q.putInt(vm, int64(x-y))
				return
			}
			if q.operator == operatorMod && x >= 0 && y > 0 {
				q.putInt(vm, int64(uint64(x)%uint64(y)))
				return
			}
		}
	}
	x, isNumber := asFloat(a)
	y, bothNumbers := asFloat(b)
	switch {
	case !isNumber || !bothNumbers:
		q.giveUp(vm)
		return
	case q.operator == operatorMul:
		x *= y
	case q.operator == operatorSub:
		x -= y
	case q.operator == operatorDiv:
		x /= y
	default:
		x = math.Mod(x, y)
	}
	q.put(vm, vm.boxFloat(x))
}

type quickBitwise struct {
	producer
	operator numericOperator
}

// asBits returns an integer whose low 32 bits are ToInt32 of a number, if that is quick to tell.
func asBits(v Value) (int64, bool) {
	if i, ok := v.(valueInt); ok {
		return int64(i), true
	}
	f, ok := v.(valueFloat)
	return int64(f), ok && f > math.MinInt64 && f < math.MaxInt64
}

func (q *quickBitwise) exec(vm *vm) {
	a, isNumber := asBits(*q.a.in(vm))
	b, bothNumbers := asBits(*q.b.in(vm))
	if !isNumber || !bothNumbers {
		q.giveUp(vm)
		return
	}
	x, y := int32(a), int32(b)
	switch q.operator {
	case operatorAnd:
		x &= y
	case operatorOr:
		x |= y
	case operatorXor:
		x ^= y
	case operatorShiftLeft:
		x <<= y & 31
	case operatorShiftRight:
		x >>= y & 31
	default:
		q.putInt(vm, int64(uint32(x)>>(y&31)))
		return
	}
	q.putInt(vm, int64(x))
}
