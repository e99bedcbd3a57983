package goja

import (
	"slices"
	"sync"
	"unsafe"

	"github.com/dop251/goja/unistring"
)

// A lazyProperty holds the slot of a property until it is first used. Only exclusive shapes have any.
type lazyProperty struct {
	valueNull
	enumerable bool
	// create returns the property as it is stored.
	create func(r *Runtime, name unistring.String) Value
}

// own returns the stored property, or nil.
func (o *baseObject) own(name unistring.String) Value {
	if slot := o.shape.find(name); slot >= 0 {
		return o.load(slot, name)
	}
	return nil
}

func (o *baseObject) load(slot int, name unistring.String) Value {
	lazy, ok := o.slots[slot].(*lazyProperty)
	if !ok {
		return o.slots[slot]
	}
	property := lazy.create(o.val.runtime, name)
	if slot = o.shape.find(name); slot >= 0 && o.slots[slot] == lazy { // creating it may have run any code
		o.slots[slot] = property
	}
	return o.own(name)
}

func (o *baseObject) hasOwn(name unistring.String) bool {
	slot := o.shape.find(name)
	return slot >= 0 && o.slots[slot] != nil
}

// store sets or adds a property, whatever its attributes.
func (o *baseObject) store(name unistring.String, property Value) {
	slot := o.shape.find(name)
	if slot < 0 || o.slots[slot] == nil {
		o.add(name, property)
		return
	}
	if _, described := property.(*valueProperty); described {
		o.layoutChanged()
	}
	o.slots[slot] = property
}

// add adds a property that the object does not have.
func (o *baseObject) add(name unistring.String, property Value) {
	o.layoutChanged()
	o.shape = o.val.runtime.vm.extended(o.shape, name)
	if cap(o.slots) == 0 {
		o.slots = make([]Value, 0, 4)
	}
	o.slots = append(o.slots, property)
}

func (o *baseObject) layoutChanged() {
	if o.watched {
		o.val.runtime.vm.prototypeEpoch++
	}
}

func (o *baseObject) remove(name unistring.String) {
	slot := o.shape.find(name)
	if slot < 0 || o.slots[slot] == nil {
		return
	}
	o.layoutChanged()
	o.slots[slot] = nil
	if !o.shape.exclusive {
		if slot == len(o.slots)-1 {
			o.shape, o.slots = o.shape.parent, o.slots[:slot]
			return
		}
		o.shape = o.shape.toExclusive()
	}
	s := o.shape
	if isIndexKey(name) {
		s.indexKeys--
	}
	for s.firstLive < s.count && o.slots[s.firstLive] == nil {
		s.firstLive++
	}
	if s.deleted++; s.deleted > linearKeys && s.deleted*2 > s.count {
		o.compact()
	}
}

func (o *baseObject) compact() {
	live := o.shape.count - o.shape.deleted
	names, slots := make([]unistring.String, 0, live), make([]Value, 0, live)
	for name, property := range o.storedProperties {
		names, slots = append(names, name), append(slots, property)
	}
	o.shape, o.slots = &shape{keys: newKeyTable(names), count: live, indexKeys: o.shape.indexKeys, exclusive: true}, slots
}

// storedProperties yields the properties with string keys as they lie, lazy or not.
func (o *baseObject) storedProperties(yield func(unistring.String, Value) bool) {
	for slot, name := range o.shape.names() {
		if property := o.slots[slot]; property != nil && !yield(name, property) {
			return
		}
	}
}

func (o *baseObject) hasIndexKeys() bool { return o.shape != nil && o.shape.indexKeys > 0 }

func isEnumerable(property Value) bool {
	switch property := property.(type) {
	case nil:
		return false
	case *valueProperty:
		return property.enumerable
	case *lazyProperty:
		return property.enumerable
	}
	return true
}

// keyOrder returns the slots in the order of enumeration, or nil if that is the order they lie in.
func (o *baseObject) keyOrder() []int32 {
	if !o.hasIndexKeys() {
		return nil
	}
	ranks := make([]uint64, 0, len(o.slots))
	for slot, name := range o.shape.names() {
		ranks = append(ranks, uint64(strToArrayIdx(name))<<32|uint64(slot))
	}
	slices.Sort(ranks)
	order := make([]int32, len(ranks))
	for i, rank := range ranks {
		order[i] = int32(uint32(rank))
	}
	return order
}

// keyCursor walks the keys that an object had when it was made, less those deleted since.
type keyCursor struct {
	o       *baseObject
	shape   *shape
	order   []int32
	at, end int
	// step is next, bound once.
	step iterNextFunc
}

func (o *baseObject) cursor() keyCursor {
	c := keyCursor{o: o, shape: o.shape, order: o.keyOrder(), end: len(o.slots)}
	if c.order == nil && o.shape != nil {
		c.at = o.shape.firstLive
	}
	return c
}

// advance returns the position of the next key in the cursor's shape and its property, which is nil at the end.
func (c *keyCursor) advance() (slot int, property Value) {
	for property == nil && c.at < c.end {
		if slot = c.at; c.order != nil {
			slot = int(c.order[slot])
		}
		c.at++
		if c.o.shape == c.shape {
			property = c.o.slots[slot]
		} else if name := c.shape.keys.names[slot]; c.shape.find(name) == slot {
			if moved := c.o.shape.find(name); moved >= 0 {
				property = c.o.slots[moved]
			}
		}
	}
	return slot, property
}

func (c *keyCursor) next() (propIterItem, iterNextFunc) {
	slot, property := c.advance()
	if property == nil {
		return propIterItem{}, nil
	}
	item := propIterItem{name: c.shape.keys.value(slot), value: property}
	if lazy, ok := property.(*lazyProperty); ok {
		item.value, item.enumerable = nil, _ENUM_FALSE
		if lazy.enumerable {
			item.enumerable = _ENUM_TRUE
		}
	}
	return item, c.step
}

func (o *baseObject) iterateSlots() iterNextFunc {
	c := o.cursor()
	c.step = c.next
	return c.step
}

func (o *baseObject) appendKeys(all bool, keys []Value) []Value {
	keys = slices.Grow(keys, len(o.slots))
	for c := o.cursor(); ; {
		slot, property := c.advance()
		if property == nil {
			return keys
		}
		if all || isEnumerable(property) {
			keys = append(keys, c.shape.keys.value(slot))
		}
	}
}

// ordinary returns the object's own part if its named properties are all in slots, and behave as usual.
// An array, a typed array or a function is ordinary only for the names that isOrdinaryName accepts.
func (o *Object) ordinary() *baseObject {
	switch self := o.self.(type) {
	case *baseObject:
		return self
	case *templatedObject, *templatedArrayObject, *templatedFuncObject:
		self.proto() // loads it
		return self.base()
	case *arrayObject, *funcObject, *arrowFuncObject, *methodFuncObject, *classFuncObject, *nativeFuncObject, *asyncFuncObject,
		*errorObject, *mapObject, *setObject, *weakMapObject, *Promise, *regexpObject, *dateObject, *generatorObject,
		*typedArrayObject, *dataViewObject, *arrayBufferObject, *slotObject, *arrayIterObject, *mapIterObject, *setIterObject:
		return self.base()
	}
	return nil
}

func (o *Object) isOrdinaryName(name unistring.String) bool {
	switch self := o.self.(type) {
	case *arrayObject, *templatedArrayObject:
		return name != "length" && !isIndexKey(name)
	case *typedArrayObject:
		return name != "" && name[0] > '9' && name != "Infinity" && name != "NaN"
	case *funcObject:
		return name != "prototype" || self.hasOwn(name)
	}
	return true
}

// nextHolder skips the prototypes that plainly lack a key, so that a long chain takes no recursion.
// With a symbol, name is ignored.
func (o *baseObject) nextHolder(name unistring.String, symbol *Symbol) *Object {
	holder := o.prototype
	for {
		var b *baseObject
		switch self := holder.self.(type) {
		case *baseObject:
			b = self
		case *classFuncObject:
			b = &self.baseObject
		}
		if b == nil || b.prototype == nil || symbol == nil && b.hasOwn(name) || symbol != nil && b.hasOwnPropertySym(symbol) {
			return holder
		}
		holder = b.prototype
	}
}

// templateLayout is what the objects of one template share, in every thread.
type templateLayout struct {
	once sync.Once
	keys *keyTable
	lazy *lazyProperty
}

func (o *templatedObject) init() {
	t := o.tmpl
	t.once.Do(func() {
		t.keys = newKeyTable(t.propNames)
		t.keys.frozen = true
		t.lazy = &lazyProperty{create: func(r *Runtime, name unistring.String) Value { return t.props[name](r) }}
	})
	o.shape = &shape{keys: t.keys, count: len(t.propNames), exclusive: true}
	o.slots = slices.Repeat([]Value{t.lazy}, len(t.propNames))
}

// inlineObject is an ordinary object in one allocation with its first slots.
type inlineObject[Slots any] struct {
	object Object
	base   baseObject
	slots  Slots
}

func (o *inlineObject[Slots]) link(r *Runtime, prototype *Object) *baseObject {
	o.object.self, o.object.runtime = &o.base, r
	o.base.class, o.base.val, o.base.prototype, o.base.extensible = classObject, &o.object, prototype, true
	if count := unsafe.Sizeof(o.slots) / unsafe.Sizeof(Value(nil)); count > 0 {
		o.base.slots = unsafe.Slice((*Value)(unsafe.Pointer(&o.slots)), count)[:0]
	}
	return &o.base
}

// newRecord returns an empty object with room for at least size properties.
func (r *Runtime) newRecord(prototype *Object, size int) *baseObject {
	switch {
	case size <= 2:
		return new(inlineObject[[2]Value]).link(r, prototype)
	case size <= 4:
		return new(inlineObject[[4]Value]).link(r, prototype)
	case size <= 8:
		return new(inlineObject[[8]Value]).link(r, prototype)
	}
	o := new(inlineObject[[0]Value]).link(r, prototype)
	o.slots = make([]Value, 0, size)
	return o
}

// newShaped returns a plain object with the given shared shape, and a copy of values in its slots.
func (r *Runtime) newShaped(s *shape, values ...Value) *Object {
	o := r.newRecord(r.global.ObjectPrototype, len(values))
	o.shape, o.slots = s, append(o.slots, values...)
	return o.val
}

// privateElementsOf returns what an object holds for one class. Objects have very few classes.
func (o *baseObject) privateElementsOf(typ *privateEnvType) *privateElements {
	elements := o.privateElements
	for elements != nil && elements.typ != typ {
		elements = elements.next
	}
	return elements
}

// isRecord reports whether every slot holds a plain value, in the order of enumeration.
func (o *baseObject) isRecord() bool {
	if o.shape != nil && (o.shape.exclusive || o.shape.indexKeys > 0) {
		return false
	}
	for _, property := range o.slots {
		if !isPlainValue(property) {
			return false
		}
	}
	return true
}

// isPlainValue tells a writable, enumerable and configurable value from any other content of a loaded slot.
func isPlainValue(property Value) bool {
	_, described := property.(*valueProperty)
	return !described && property != nil
}

// storeCommon is store for a new object. A shape that already leads to the key proves that it is missing.
func (o *baseObject) storeCommon(name unistring.String, v Value) {
	if child := o.val.runtime.vm.knownChild(o.shape, name); child != nil {
		o.shape, o.slots = child, append(o.slots, v)
	} else {
		o.store(name, v)
	}
}
