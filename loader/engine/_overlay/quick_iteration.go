package goja

// arrayWalk is the part of an iteratorRecord that steps through an array with no iterator object.
type arrayWalk struct {
	array *Object
	index int64
}

// iterationIntrinsics is the part of a realm that tells whether arrays still iterate as they did at first.
type iterationIntrinsics struct {
	// idleIterator stands in where an iteratorRecord needs an object.
	idleIterator           *Object
	arrayIteratorNext      *Object
	nextCache, returnCache propertyCache
}

// plainlyIterable returns v as an array if nothing could observe how it is iterated.
func (r *Runtime) plainlyIterable(v Value) *arrayObject {
	o, ok := v.(*Object)
	if !ok {
		return nil
	}
	array, ok := o.self.(*arrayObject)
	if !ok || array.prototype != r.global.ArrayPrototype || array.symValues != nil || array.prototype == nil {
		return nil
	}
	if method, _ := dataValue(array.prototype.self.getOwnPropSym(SymIterator)).(*Object); method != r.getArrayValues() {
		return nil
	}
	if r.idleIterator == nil {
		r.idleIterator, r.nextCache.name, r.returnCache.name = r.createArrayIterator(nil, iterationKindValue).(*Object), "next", "return"
	}
	next, _ := dataValue(r.nextCache.lookup(r.vm, r.idleIterator)).(*Object)
	if next == nil || next != r.arrayIteratorNext || !isNullishKind(r.returnCache.lookup(r.vm, r.idleIterator)) {
		return nil
	}
	return array
}

// spreadable returns the elements of v if spreading it just copies them.
func (r *Runtime) spreadable(v Value) ([]Value, bool) {
	if array := r.plainlyIterable(v); array != nil && r.checkStdArrayObj(array.val) != nil {
		return array.values, true
	}
	return nil, false
}

// iteratorForLoop is getIterator for the instructions, which only step and close the record.
func (r *Runtime) iteratorForLoop(v Value) *iteratorRecord {
	if array := r.plainlyIterable(v); array != nil {
		return &iteratorRecord{iterator: r.idleIterator, next: neverCalled, arrayWalk: arrayWalk{array: array.val}}
	}
	return r.getIterator(v, nil)
}

func neverCalled(FunctionCall) Value { panic("an array walk has no next method") }

// plainNext returns the next element if it is stored plainly, or else nil.
func (w *arrayWalk) plainNext() Value {
	if w.array == nil {
		return nil
	}
	array, ok := w.array.self.(*arrayObject)
	if !ok || w.index >= int64(len(array.values)) || !isPlainValue(array.values[w.index]) {
		return nil
	}
	w.index++
	return array.values[w.index-1]
}

func (w *arrayWalk) nextValue() (Value, bool) {
	if w.index >= toLength(w.array.self.getStr("length", nil)) {
		return nil, false
	}
	w.index++
	return nilSafe(w.array.self.getIdx(valueInt(w.index-1), nil)), true
}

// quickNextElement starts a round of a for-of loop over an array, up to the loop's variable.
type quickNextElement struct {
	result
	// scopeSize is the number of variables that the round puts on the stack.
	scopeSize int
}

func (f *fuser) nextElement(op iterNext) instruction {
	q, pc := &quickNextElement{}, f.start+1
	if block, ok := f.instructionAt(pc).(*enterBlock); ok && block.stashSize == 0 && block.stackSize < stackHeadroom {
		q.scopeSize, pc = int(block.stackSize), pc+1
	}
	if f.instructionAt(pc) != enumGet {
		return op
	}
	q.result = f.result(0, pc+1)
	return q
}

func (q *quickNextElement) exec(vm *vm) {
	v := vm.iterStack[len(vm.iterStack)-1].iter.plainNext()
	if v == nil {
		vm.runOriginal()
		return
	}
	for range q.scopeSize {
		vm.stack[vm.sp] = nil
		vm.sp++
	}
	q.put(vm, v)
}

// enumeratePlain serves for-in over a plain object that inherits nothing enumerable, or returns nil.
func enumeratePlain(o *Object) iterNextFunc {
	plain, ok := o.self.(*baseObject)
	if !ok {
		return nil
	}
	for p := plain.prototype; p != nil; p = p.self.proto() {
		switch p.self.(type) {
		case *baseObject, *templatedObject:
		default:
			return nil
		}
		for _, property := range p.self.base().slots {
			if isEnumerable(property) {
				return nil
			}
		}
	}
	c := plain.cursor()
	c.step = func() (propIterItem, iterNextFunc) {
		for {
			slot, property := c.advance()
			if property == nil {
				return propIterItem{}, nil
			}
			if isEnumerable(property) {
				return propIterItem{name: c.shape.keys.value(slot)}, c.step
			}
		}
	}
	return c.step
}

// trySpreadRecord copies the properties of a plain object into an object literal.
func trySpreadRecord(literal, source Value) bool {
	o, ok := source.(*Object)
	if !ok {
		return false
	}
	from, ok := o.self.(*baseObject)
	if !ok || from.symValues != nil || !from.isRecord() {
		return false
	}
	to := literal.(*Object).self.(*baseObject)
	if to.shape == nil {
		to.shape, to.slots = from.shape, append(to.slots, from.slots...)
		return true
	}
	for slot, name := range from.shape.names() {
		to.storeCommon(name, from.slots[slot])
	}
	return true
}
