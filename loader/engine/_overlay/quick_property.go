package goja

import "github.com/dop251/goja/unistring"

func (f *fuser) access(op instruction) (int, func(site) instruction) {
	set := func(name unistring.String, keepsValue bool) (int, func(site) instruction) {
		return 2, func(s site) instruction {
			return &quickSet{assignment: f.assignment(s, keepsValue), cache: propertyCache{name: name}}
		}
	}
	switch op := op.(type) {
	case getProp:
		return 1, func(s site) instruction { return f.get(s, unistring.String(op)) }
	case getPropCallee:
		return 1, func(s site) instruction { return &quickMethod{s, propertyCache{name: unistring.String(op)}} }
	case setProp:
		return set(unistring.String(op), true)
	case setPropStrict:
		return set(unistring.String(op), true)
	case setPropP:
		return set(unistring.String(op), false)
	case setPropStrictP:
		return set(unistring.String(op), false)
	case putProp:
		return 2, func(s site) instruction { return &quickDefine{site: s, name: unistring.String(op)} }
	}
	return f.elementAccess(op)
}

// quickGet reads a named property.
type quickGet struct {
	producer
	cache propertyCache
}

// quickLength is quickGet for "length".
type quickLength struct{ quickGet }

func (f *fuser) get(s site, name unistring.String) instruction {
	q := quickGet{f.producer(s), propertyCache{name: name}}
	if name == "length" {
		return &quickLength{q}
	}
	return &q
}

func (q *quickGet) exec(vm *vm) {
	o, ok := (*q.a.in(vm)).(*Object)
	if !ok {
		q.giveUp(vm)
		return
	}
	var v Value
	if own := q.cache.match(vm, o); own != nil {
		v = q.cache.property(own)
	}
	if !isPlainValue(v) {
		vm.pc = q.pc
		v = q.cache.get(vm, o, o)
	}
	q.put(vm, v)
}

func (q *quickLength) exec(vm *vm) {
	switch v := (*q.a.in(vm)).(type) {
	case *Object:
		if array, ok := v.self.(*arrayObject); ok {
			q.putInt(vm, int64(array.length))
			return
		}
	case asciiString:
		q.putInt(vm, int64(len(v)))
		return
	case String:
		q.putInt(vm, int64(v.Length()))
		return
	}
	q.quickGet.exec(vm)
}

// quickMethod pushes a receiver and its method.
type quickMethod struct {
	site
	cache propertyCache
}

func (q *quickMethod) exec(vm *vm) {
	receiver := *q.a.in(vm)
	holder, ok := receiver.(*Object)
	if !ok {
		if !IsString(receiver) || q.cache.name == "length" || isIndexKey(q.cache.name) {
			q.giveUp(vm)
			return
		}
		holder = vm.r.getStringPrototype()
	}
	var property Value
	if own := q.cache.match(vm, holder); own != nil {
		property = q.cache.property(own)
	}
	method := dataValue(property)
	if method == nil {
		vm.pc = q.pc
		method = q.cache.get(vm, holder, receiver)
	}
	sp := vm.sp - q.popped
	vm.stack[sp], vm.stack[sp+1] = receiver, method
	vm.sp, vm.pc = sp+2, q.pc+1
}

// An assignment is a site whose last operand is stored in an object.
type assignment struct {
	site
	keepsValue bool
	next       int
}

func (f *fuser) assignment(s site, keepsValue bool) assignment {
	next := s.pc + 1
	if keepsValue && f.instructionAt(next) == pop {
		keepsValue, next = false, next+1
	}
	return assignment{s, keepsValue, f.skipJumps(next)}
}

func (a *assignment) done(vm *vm, v Value) {
	vm.sp -= a.popped
	if a.keepsValue {
		vm.stack[vm.sp] = v
		vm.sp++
	}
	vm.pc = a.next
}

type quickSet struct {
	assignment
	cache propertyCache
}

func (q *quickSet) exec(vm *vm) {
	o, ok := (*q.a.in(vm)).(*Object)
	v := *q.b.in(vm)
	if !ok || v == nil {
		q.giveUp(vm)
		return
	}
	if own := q.cache.match(vm, o); own != nil && !q.cache.inherited && isPlainValue(own.slots[q.cache.slot]) {
		own.slots[q.cache.slot] = v
	} else if !q.cache.trySet(vm, o, v) {
		q.giveUp(vm)
		return
	}
	q.done(vm, v)
}

// newRecord starts an object literal that has this many properties.
type newRecord int

func (size newRecord) exec(vm *vm) {
	vm.push(vm.r.newRecord(vm.r.global.ObjectPrototype, int(size)).val)
	vm.pc++
}

// quickDefine adds a property to an object literal.
type quickDefine struct {
	site
	name     unistring.String
	from, to *shape
}

func (q *quickDefine) exec(vm *vm) {
	v := *q.b.in(vm)
	if v == nil || q.popped == 0 {
		vm.runOriginal()
		return
	}
	o := (*q.a.in(vm)).(*Object).self.(*baseObject)
	if o.shape != q.from || q.to == nil {
		q.from, q.to = o.shape, vm.knownChild(o.shape, q.name)
	}
	if q.to != nil {
		o.shape, o.slots = q.to, append(o.slots, v)
	} else {
		o.store(q.name, v)
	}
	vm.sp, vm.pc = vm.sp-q.popped+1, q.pc+1
}

// quickGlobal reads a property of the global object.
type quickGlobal struct {
	result
	cache    propertyCache
	isCallee bool
	// lexicalCount is how many global let and const there were when none of them had this name.
	lexicalCount int
	realm        *Runtime
}

// seesGlobals reports whether a name that the compiler could not resolve can only be a global.
func (f *fuser) seesGlobals() bool {
	if source := f.vm.prg.src; source == nil || source.HasDynamicScopes {
		return false
	}
	for s := f.vm.stash; s != nil; s = s.outer {
		if s.obj != nil {
			return false
		}
	}
	return true
}

func (f *fuser) global(name unistring.String, isCallee bool) instruction {
	if !f.seesGlobals() {
		return f.code[f.start]
	}
	return &quickGlobal{result: f.result(0, f.start+1), cache: propertyCache{name: name}, isCallee: isCallee}
}

func (q *quickGlobal) exec(vm *vm) {
	if lexical := &vm.r.global.stash; vm.r != q.realm || len(lexical.values) != q.lexicalCount {
		if _, shadowed := lexical.names[q.cache.name]; shadowed {
			vm.runOriginal()
			return
		}
		q.realm, q.lexicalCount = vm.r, len(lexical.values)
	}
	var v Value
	if entry, own := q.cache.entryFor(vm, vm.r.globalObject, false); own != nil && !entry.inherited {
		v = dataValue(own.slots[entry.slot])
	}
	if v == nil {
		q.cache.kind = nil
		vm.runOriginal()
		return
	}
	if q.isCallee {
		vm.stack[vm.sp] = _undefined
		vm.sp++
	}
	q.put(vm, v)
}
