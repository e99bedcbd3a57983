package wasmtune

import (
	"errors"
	"slices"
)

// Go keeps its stack pointer in a global, which it writes and reads around every call, and a function returns 1 if the
// goroutine is being put aside. Here the pointer is the argument and the result, and a result of 0 means to unwind.
// The global is current only while no function with Go's convention is running.

const (
	stackGlobal = 0
	addressSize = 8
)

var (
	getStack           = with(opLocalGet, stackLocal)
	reloadStackPointer = []instruction{with(opGlobalGet, stackGlobal), with(opLocalSet, stackLocal)}
	// returnSlot is the address below the frame, where a call leaves its return address.
	returnSlot = []instruction{getStack, with(opI32Const, addressSize), plain(opI32Sub)}
	setStack   = []instruction{with(opLocalTee, stackLocal), with(opGlobalSet, stackGlobal)}
	pushReturn = slices.Concat(returnSlot, setStack, []instruction{getStack, with(opI64Const, anyValue), with(opI64Store, 0)})
	openFrame  = slices.Concat([]instruction{getStack, with(opI32Const, anyValue), plain(opI32Sub)}, setStack)
	unwind     = []instruction{with(opI32Const, 0), plain(opReturn)}
)

// A caller is the state of rewriting the calls of one function.
type caller struct {
	*dispatch
	module *module
	out    []instruction
	// slotIsFilled says that the function's half of a return address is in place, for as long as the frame is.
	slotIsFilled bool
	// nilChecked is the block that failed nil checks leave, and panicCall what follows it.
	nilChecked *label
	panicCall  []instruction
}

func (f *function) passStackPointer(m *module, d *dispatch) error {
	c := &caller{dispatch: d, module: m}
	last := len(f.code) - 1
	for code := f.code[:last]; len(code) > 0; {
		count := c.rewrite(code)
		if count == 0 {
			return errors.New("a call or a return is not as Go's compiler writes it")
		}
		code = code[count:]
	}
	if c.nilChecked != nil {
		d.blocks = slices.Insert(d.blocks, 0, c.nilChecked)
		c.emit(plain(opUnreachable), branch(opEnd, c.nilChecked))
		c.emit(c.panicCall...)
	}
	f.code = append(c.out, f.code[last])
	return nil
}

func (c *caller) emit(code ...instruction) { c.out = append(c.out, code...) }

// rewrite handles what the code starts with, and returns how long that is, or 0 if it is not understood.
func (c *caller) rewrite(code []instruction) int {
	switch first := code[0]; {
	case startsWith(code, pushReturn...) && c.isCallAfterPush(code):
		return c.call(code)
	case startsWith(code, openFrame...):
		c.emit(code[:len(openFrame)-2]...)
		c.emit(with(opLocalSet, stackLocal))
		if c.exit != nil {
			c.emit(returnSlot...)
			c.emit(with(opI64Const, c.function), with(opI64Store, 0))
			c.slotIsFilled = true
		}
		return len(openFrame)
	case startsWith(code, setStack...):
		c.emit(with(opLocalSet, stackLocal))
		return len(setStack)
	case first.isCall():
		return c.callWithoutAddress(code)
	case startsWith(code, with(opI32Const, 0), plain(opReturn)):
		c.emit(getStack, plain(opReturn))
		return 2
	case startsWith(code, with(opI32Const, 1), plain(opReturn)):
		c.emit(getStack, with(opGlobalSet, stackGlobal))
		c.emit(unwind...)
		return 2
	case first.op == opReturn, first.op == opBrIf && first.label == c.exit:
		return 0
	}
	c.emit(code[0])
	return 1
}

func (c *caller) isCallAfterPush(code []instruction) bool {
	address, rest := code[len(pushReturn)-2].value, code[len(pushReturn):]
	return address>>placeBits == c.function>>placeBits &&
		(startsWith(rest, with(opI32Const, 0), with(opCall, anyValue)) || startsWith(rest, with(opI64Const, placeBits), plain(opI64ShiftDown)))
}

func (c *caller) call(code []instruction) int {
	oldPlace := code[len(pushReturn)-2].value - c.function
	at := slices.IndexFunc(code, instruction.isCall)
	invoke, after := withStackArgument(slices.Clone(code[len(pushReturn):at]), code[at]), code[at+1+len(reloadStackPointer):]
	count := len(code) - len(after)
	isNilCheck := code[at].op == opCall && c.module.callee(code[at]) == c.module.sigpanic
	if isNilCheck && endsWith(c.out, with(opIf, noResult)) && startsWith(after, plain(opBrIf), plain(opEnd)) {
		c.shareNilCheck(oldPlace, invoke)
		return count + 2
	}

	c.emit(c.push(c.renumber(oldPlace))...)
	c.emit(invoke...)
	switch {
	case oldPlace == entryPlace:
		// A function that grows its stack starts again.
		c.emit(plain(opReturn))
	case startsWith(after, plain(opBrIf), plain(opEnd)):
		// Leaving the exit block instead would put a different depth after every call.
		c.emit(with(opLocalTee, stackLocal), branch(opBrIf, after[1].label))
		c.emit(unwind...)
	case startsWith(after, with(opIf, noResult), plain(opUnreachable)):
		c.emit(with(opLocalTee, stackLocal), plain(opI32IsZero))
		return count
	default:
		return 0
	}
	return count + 1
}

// push returns the code that pushes a return address.
func (c *caller) push(place int64) []instruction {
	store := []instruction{with(opI64Const, c.function|place), with(opI64Store, 0)}
	if c.slotIsFilled {
		store = []instruction{with(opI32Const, place), with(opI32Store16, 0)}
	}
	return slices.Concat(returnSlot, []instruction{with(opLocalTee, stackLocal)}, store)
}

// shareNilCheck replaces the "if" that has just been emitted with a branch to the function's only call of sigpanic.
func (c *caller) shareNilCheck(oldPlace int64, invoke []instruction) {
	if c.nilChecked == nil {
		c.nilChecked, c.old[framePlace] = &label{}, oldPlace
		c.panicCall = slices.Concat(c.push(framePlace), invoke, []instruction{plain(opReturn)})
	}
	c.out[len(c.out)-1] = branch(opBrIf, c.nilChecked)
}

// withStackArgument appends a call to code that has pushed the entry's number for it, and pushes the stack pointer instead.
func withStackArgument(code []instruction, call instruction) []instruction {
	at := len(code) - 1
	if call.op == opCallIndirect {
		at--
	}
	code[at] = getStack
	return append(code, call)
}

// callWithoutAddress handles tail calls, and calls of functions with another convention.
func (c *caller) callWithoutAddress(code []instruction) int {
	call, count := code[0], 1+len(reloadStackPointer)
	var callee *function
	if call.op == opCall {
		callee = c.module.callee(call)
	}
	switch {
	case !startsWith(code[1:], reloadStackPointer...):
		return 0
	case call.op == opCallIndirect || callee != nil && callee.hasGoConvention:
		c.out = withStackArgument(c.out, call)
		if startsWith(code[count:], plain(opReturn)) {
			c.emit(plain(opReturn))
			return count + 1
		}
		c.emit(with(opLocalTee, stackLocal), plain(opI32IsZero))
	case callee == nil:
		// The host may call back, and the stack may move meanwhile.
		c.emit(getStack, with(opGlobalSet, stackGlobal))
		c.emit(code[:count]...)
	case callee.needsStack:
		c.emit(returnSlot...)
		c.emit(with(opGlobalSet, stackGlobal), call)
	default:
		c.emit(call)
	}
	return count
}

// adaptToCalls makes a function that keeps to the global call those that no longer do.
func (f *function) adaptToCalls(m *module) {
	scratch := f.parameters
	for _, group := range f.locals {
		scratch += group[0]
	}
	var out []instruction
	for _, each := range f.code {
		switch {
		case each.op == opI32Load16 && slices.ContainsFunc(f.code, func(other instruction) bool { return other.op == opCallIndirect }):
			// This is the place at which a goroutine resumes.
			out = append(out, each, with(opLocalTee, scratch), with(opGlobalGet, stackGlobal),
				with(opLocalGet, scratch), with(opI32Const, framePlace), plain(opI32Above), plain(opSelect))
			continue
		case each.op == opCall && m.callee(each) != nil && m.callee(each).hasGoConvention:
			out[len(out)-1] = with(opGlobalGet, stackGlobal)
		case each.op != opCallIndirect:
			out = append(out, each)
			continue
		}
		returned := &label{}
		out = append(out, each, with(opLocalTee, scratch), opening(opIf, returned), with(opLocalGet, scratch),
			with(opGlobalSet, stackGlobal), branch(opEnd, returned), with(opLocalGet, scratch), plain(opI32IsZero))
	}
	f.code, f.locals = out, append(f.locals, [2]int64{1, typeI32})
}
