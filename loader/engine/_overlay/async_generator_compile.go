package goja

// emitAsyncYield ends a yield whose operand is on the stack. A call of return() resumes it into
// the code of a return statement, because leaving a for-await loop has to await.
func (e *compiledYieldExpression) emitAsyncYield(putOnStack bool) {
	c := e.c
	e.addSrcMap()
	if e.delegate {
		c.emit(yieldDelegateRes)
	} else {
		c.emit(await, yieldRes)
	}
	check := &jumpUnlessReturning{}
	for b := c.block; b != nil; b = b.outer {
		if b.isIterating() {
			check.loops++
		}
	}
	start := len(c.p.code)
	c.emit(check)
	c.emitLeaveFunctionBlocks()
	c.emit(ret)
	check.offset = len(c.p.code) - start
	if !putOnStack {
		c.emit(pop)
	}
}

// isIterating reports whether the block is a for-in or for-of loop that is past its head.
func (b *block) isIterating() bool { return b.typ == blockLoopEnum && b.cont != 0 }

// A returnRequest stands for the value of a yield that was resumed by return().
type returnRequest struct {
	valueNull
	value Value
	gen   *generator
}

type jumpUnlessReturning struct {
	offset int
	loops  uint32 // how many iterators belong to statements; the rest belong to patterns
}

func (j *jumpUnlessReturning) exec(vm *vm) {
	request, returning := vm.peek().(*returnRequest)
	if !returning {
		vm.pc += j.offset
		return
	}
	vm.stack[vm.sp-1] = request.value
	if ex := vm.restoreStacks(request.gen.iterStackLen+j.loops, request.gen.refStackLen); ex != nil {
		vm.throw(ex)
		return
	}
	vm.pc++
}

// makeAsyncGenerator turns the generator function that has just been created into an async one.
type makeAsyncGenerator struct{}

func (makeAsyncGenerator) exec(vm *vm) {
	intrinsics := vm.r.getAsyncGeneratorIntrinsics()
	f := vm.peek().(*Object).self
	f.setProto(intrinsics.functionPrototype, true)
	f.getStr("prototype", nil).(*Object).self.setProto(intrinsics.prototype, true)
	vm.pc++
}
