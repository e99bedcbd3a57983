package goja

import (
	"strconv"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja/unistring"
)

func (f *fuser) elementAccess(op instruction) (int, func(site) instruction) {
	switch op.(type) {
	case _getElem:
		return 2, func(s site) instruction { return &quickElement{f.producer(s)} }
	case _getElemKeepKey:
		return 2, func(s site) instruction { return &quickElementToUpdate{s} }
	case _setElem, _setElemStrict:
		return 3, func(s site) instruction { return &quickSetElement{f.assignment(s, true)} }
	case _setElemP, _setElemStrictP:
		return 3, func(s site) instruction { return &quickSetElement{f.assignment(s, false)} }
	}
	return 0, nil
}

type quickElement struct{ producer }

func (q *quickElement) exec(vm *vm) {
	base, key := *q.a.in(vm), *q.b.in(vm)
	var v Value
	if o, ok := base.(*Object); ok {
		if array, ok := o.self.(*arrayObject); ok {
			if index, ok := key.(valueInt); ok && uint64(index) < uint64(len(array.values)) {
				v = array.values[index]
			}
		}
	}
	if !isPlainValue(v) {
		if v = vm.element(base, key); v == nil {
			q.giveUp(vm)
			return
		}
	}
	q.put(vm, v)
}

// quickElementToUpdate starts base[key] += x, leaving base and key under the value.
type quickElementToUpdate struct{ site }

func (q *quickElementToUpdate) exec(vm *vm) {
	base, key := *q.a.in(vm), *q.b.in(vm)
	v := vm.element(base, key)
	if v == nil {
		q.giveUp(vm)
		return
	}
	sp := vm.sp - q.popped
	vm.stack[sp], vm.stack[sp+1], vm.stack[sp+2] = base, key, v
	vm.sp, vm.pc = sp+3, q.pc+1
}

// element returns base[key] if that is stored plainly, or else nil.
func (vm *vm) element(base, key Value) Value {
	index, isIndex := key.(valueInt)
	switch base := base.(type) {
	case asciiString:
		if isIndex && uint64(index) < uint64(len(base)) {
			return characters[base[index]]
		}
	case *Object:
		var property Value
		switch self := base.self.(type) {
		case *arrayObject:
			if isIndex && uint64(index) < uint64(len(self.values)) {
				property = self.values[index]
			}
		case *typedArrayObject:
			if isIndex && self.holds(index) {
				return vm.typedElement(self.typedArray, int(index)+self.offset)
			}
		case *baseObject:
			if slot := self.keyedSlot(key); slot != nil {
				property = *slot
			}
		}
		if _, isLazy := property.(*lazyProperty); !isLazy {
			return dataValue(property)
		}
	case String:
		if isIndex && uint64(index) < uint64(base.Length()) && base.CharAt(int(index)) < utf8.RuneSelf {
			return characters[base.CharAt(int(index))]
		}
	}
	return nil
}

// keyedSlot returns where an own property is, for the usual kinds of key, without making a string.
func (o *baseObject) keyedSlot(key Value) *Value {
	slot := -1
	switch key := key.(type) {
	case asciiString:
		slot = o.shape.find(unistring.String(key))
	case valueInt:
		var buffer [20]byte
		digits := strconv.AppendInt(buffer[:0], int64(key), 10)
		slot = o.shape.find(unistring.String(unsafe.String(&digits[0], len(digits))))
	case *Symbol:
		if o.symValues != nil {
			if entry, _, _ := o.symValues.find(key); entry != nil {
				return &entry.value
			}
		}
	}
	if slot < 0 {
		return nil
	}
	return &o.slots[slot]
}

func (a *typedArrayObject) holds(index valueInt) bool {
	return uint64(index) < uint64(a.length) && !a.viewedArrayBuf.detached
}

func (vm *vm) typedElement(elements typedArray, at int) Value {
	switch elements := elements.(type) {
	case *uint8Array:
		return smallInt(int64((*elements)[at]))
	case *int32Array:
		return vm.boxInt(int64(*elements.ptr(at)))
	case *uint32Array:
		return vm.boxInt(int64(*elements.ptr(at)))
	case *float64Array:
		return vm.boxFloat(*elements.ptr(at))
	}
	return elements.get(at)
}

type quickSetElement struct{ assignment }

func (q *quickSetElement) exec(vm *vm) {
	o, ok := (*q.a.in(vm)).(*Object)
	if v := *q.c.in(vm); ok && v != nil && trySetElement(o, *q.b.in(vm), v) {
		q.done(vm, v)
	} else {
		q.giveUp(vm)
	}
}

func trySetElement(o *Object, key, v Value) bool {
	index, isIndex := key.(valueInt)
	switch self := o.self.(type) {
	case *arrayObject:
		if isIndex && uint64(index) < uint64(len(self.values)) && isPlainValue(self.values[index]) {
			self.values[index] = v
			return true
		}
		return isIndex && !self.inheritsIndices() && self.tryDefine(int64(index), v)
	case *typedArrayObject:
		return isIndex && self.holds(index) && trySetTyped(self, int(index)+self.offset, v)
	case *baseObject:
		slot := self.keyedSlot(key)
		return slot != nil && assignSlot(slot, v)
	}
	return false
}

func trySetTyped(array *typedArrayObject, at int, v Value) bool {
	if i, ok := v.(valueInt); ok {
		switch elements := array.typedArray.(type) {
		case *uint8Array:
			(*elements)[at] = byte(i)
			return true
		case *int32Array:
			*elements.ptr(at) = int32(i)
			return true
		}
	}
	if !IsNumber(v) || array.isBigInt() {
		return false
	}
	array.typedArray.set(at, v)
	return true
}
