package goja

import (
	"unsafe"

	"github.com/dop251/goja/unistring"
)

// maxCacheEntries is how many layouts one instruction remembers.
const maxCacheEntries = 8

// words is how Go lays out an interface value.
type words struct{ kind, data unsafe.Pointer }

// A cacheEntry says where a property is, for the objects of one Go type and one shape.
type cacheEntry struct {
	kind  unsafe.Pointer
	shape *shape
	slot  int
	// inherited entries also depend on the prototype chain, as it stood at epoch.
	inherited bool
	prototype *Object
	epoch     int
	// holder has the slot of an inherited property. It is nil if no prototype has one.
	holder *baseObject
	// extended is the shape after an assignment that adds the property.
	extended *shape
}

// propertyCache reads or writes one name, at one place in the code.
type propertyCache struct {
	cacheEntry
	name   unistring.String
	others []cacheEntry
	evict  int
}

// match returns the object's own part if the entry applies to it. Only ordinary objects get entries,
// and each of those starts with a baseObject.
func (e *cacheEntry) match(vm *vm, o *Object) *baseObject {
	self := (*words)(unsafe.Pointer(&o.self))
	if b := (*baseObject)(self.data); self.kind == e.kind && b.shape == e.shape &&
		(!e.inherited || b.prototype == e.prototype && e.epoch == vm.prototypeEpoch) {
		return b
	}
	return nil
}

// entryFor returns what the cache knows of o, which it learns if need be. The object is nil if it cannot.
func (c *propertyCache) entryFor(vm *vm, o *Object, writing bool) (*cacheEntry, *baseObject) {
	if b := c.match(vm, o); b != nil {
		return &c.cacheEntry, b
	}
	for i := range c.others {
		if b := c.others[i].match(vm, o); b != nil {
			return &c.others[i], b
		}
	}
	entry, b := describeProperty(vm, o, c.name, writing)
	if b == nil {
		return nil, nil
	}
	place := &c.cacheEntry
	if c.kind != nil && (!c.inherited || c.epoch == vm.prototypeEpoch) {
		if len(c.others) < maxCacheEntries-1 {
			c.others = append(c.others, entry)
		}
		c.evict++
		place = &c.others[(c.evict-1)%len(c.others)]
	}
	*place = entry
	return place, b
}

func describeProperty(vm *vm, o *Object, name unistring.String, writing bool) (cacheEntry, *baseObject) {
	b := o.ordinary()
	if b == nil || !o.isOrdinaryName(name) || writing && !writesPlainly(o) {
		return cacheEntry{}, nil
	}
	found := b.own(name) != nil
	entry := cacheEntry{kind: (*words)(unsafe.Pointer(&o.self)).kind, shape: b.shape, slot: b.shape.find(name)}
	if found {
		return entry, b
	}
	if b.shape != nil && b.shape.exclusive { // it could gain the key and keep its shape
		return entry, nil
	}
	entry.inherited, entry.prototype = true, b.prototype
	for p := b.prototype; p != nil && entry.holder == nil; {
		parent := p.ordinary()
		if parent == nil || !p.isOrdinaryName(name) {
			return entry, nil
		}
		if parent.watched = true; parent.own(name) != nil {
			entry.holder, entry.slot = parent, parent.shape.find(name)
		}
		p = parent.prototype
	}
	entry.epoch = vm.prototypeEpoch
	if writing && (entry.holder == nil || isPlainValue(entry.holder.slots[entry.slot])) {
		if entry.extended = vm.knownChild(b.shape, name); entry.extended == nil {
			return entry, nil
		}
	}
	return entry, b
}

// writesPlainly leaves out the objects that take note of assignments.
func writesPlainly(o *Object) bool {
	_, isRegExp := o.self.(*regexpObject)
	return !isRegExp
}

// property returns the stored property, undefined if there is none, or nil if the entry is outdated.
func (e *cacheEntry) property(own *baseObject) Value {
	switch {
	case !e.inherited:
		return own.slots[e.slot]
	case e.holder != nil:
		return e.holder.slots[e.slot]
	}
	return _undefined
}

// lookup is property for any object. It runs no getter, and returns nil if only the object can tell.
func (c *propertyCache) lookup(vm *vm, o *Object) Value {
	entry, own := c.entryFor(vm, o, false)
	if own == nil {
		return nil
	}
	property := entry.property(own)
	if property == nil { // deleted
		entry.kind = nil
	}
	return property
}

func (c *propertyCache) get(vm *vm, o *Object, receiver Value) Value {
	switch property := c.lookup(vm, o).(type) {
	case nil:
		return nilSafe(o.self.getStr(c.name, receiver))
	case *valueProperty:
		return property.get(receiver)
	default:
		return property
	}
}

// trySet assigns to a data property, or adds one. It does nothing where code might run or fail.
func (c *propertyCache) trySet(vm *vm, o *Object, v Value) bool {
	entry, own := c.entryFor(vm, o, true)
	switch {
	case own == nil:
		return false
	case !entry.inherited:
		return assignSlot(&own.slots[entry.slot], v)
	case entry.extended == nil || !own.extensible:
		return false
	}
	own.layoutChanged()
	own.shape, own.slots = entry.extended, append(own.slots, v)
	return true
}

func assignSlot(slot *Value, v Value) bool {
	switch property := (*slot).(type) {
	case nil, *lazyProperty:
		return false
	case *valueProperty:
		if !property.writable {
			return false
		}
		property.value = v
	default:
		*slot = v
	}
	return true
}
