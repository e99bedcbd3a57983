package goja

import (
	"math"
	"slices"

	"github.com/dop251/goja/unistring"
)

const (
	// linearKeys is the most keys that are searched one by one.
	linearKeys = 8
	// Past these, an object is more a table than a record, and keeps its keys to itself.
	maxSharedKeys     = 128
	maxTransitions    = 2048
	maxShapesOfThread = 1 << 17
)

// A shape lists the string keys of an object in the order of its slots. Objects that gained the same
// keys in the same order share one, so an instruction can remember where it found a property.
// The nil shape has no keys.
type shape struct {
	keys  *keyTable
	count int
	// indexKeys counts the keys that are array indices, which enumerate first.
	indexKeys int

	parent      *shape
	latestChild *shape
	children    map[unistring.String]*shape

	// An exclusive shape belongs to one object and changes with it. A deleted key leaves a nil slot.
	exclusive bool
	deleted   int
	firstLive int
}

// A keyTable only grows, so a shape shares it with its ancestors, each of which uses a prefix.
type keyTable struct {
	names []unistring.String
	// buckets holds positions plus one, by open addressing. A repeated name has its last position.
	buckets []int32
	// values holds the names as strings, once they have been listed.
	values []Value
	// frozen tables are read by many threads.
	frozen bool
}

// shapeTree is the part of a vm that holds its shared shapes.
type shapeTree struct {
	rootShape  shape
	shapeCount int
	// prototypeEpoch moves on whenever a prototype that a cache relies on changes its layout.
	prototypeEpoch int

	functionShape, arrayShape, iterResultShape *shape
}

func hashBytes(s string) uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	hash, i := uint64(len(s)), 0
	for ; i+unistring.WordSize <= len(s); i += unistring.WordSize {
		hash = (hash ^ unistring.WordAt(s, i)) * multiplier
		hash ^= hash >> 32
	}
	var rest uint64
	for ; i < len(s); i++ {
		rest = rest<<8 | uint64(s[i])
	}
	hash = (hash ^ rest) * multiplier
	hash = (hash ^ hash>>32) * multiplier
	return hash >> 32
}

func sameName(a, b unistring.String) bool {
	return len(a) == len(b) && (len(a) == 0 || a[len(a)-1] == b[len(a)-1] && a == b)
}

// find returns the slot of a key, or -1.
func (s *shape) find(name unistring.String) int {
	if s == nil {
		return -1
	}
	names := s.keys.names
	if s.count <= linearKeys {
		for i := s.count - 1; i >= 0; i-- {
			if sameName(names[i], name) {
				return i
			}
		}
		return -1
	}
	if slot := int(*s.keys.bucket(name)) - 1; slot < s.count {
		return slot
	}
	return -1
}

func (t *keyTable) bucket(name unistring.String) *int32 {
	mask := uint64(len(t.buckets) - 1)
	for at := hashBytes(string(name)); ; at++ {
		if bucket := &t.buckets[at&mask]; *bucket == 0 || sameName(t.names[*bucket-1], name) {
			return bucket
		}
	}
}

func (t *keyTable) add(name unistring.String) {
	t.names = append(t.names, name)
	if len(t.names)*2 > len(t.buckets) {
		t.rehash()
	} else {
		*t.bucket(name) = int32(len(t.names))
	}
}

func (t *keyTable) rehash() {
	if len(t.names) <= linearKeys {
		return
	}
	size := 4 * linearKeys
	for size < len(t.names)*3 {
		size *= 2
	}
	t.buckets = make([]int32, size)
	for i, name := range t.names {
		*t.bucket(name) = int32(i + 1)
	}
}

func newKeyTable(names []unistring.String) *keyTable {
	t := &keyTable{names: names}
	t.rehash()
	return t
}

// value returns a key as a JavaScript string.
func (t *keyTable) value(slot int) Value {
	if t.frozen {
		return stringValueFromRaw(t.names[slot])
	}
	for len(t.values) <= slot {
		t.values = append(t.values, stringValueFromRaw(t.names[len(t.values)]))
	}
	return t.values[slot]
}

func (s *shape) names() []unistring.String {
	if s == nil {
		return nil
	}
	return s.keys.names[:s.count:s.count]
}

func (s *shape) append(name unistring.String) {
	if s.keys.frozen || s.count < len(s.keys.names) {
		s.keys = newKeyTable(s.names())
	}
	s.keys.add(name)
	s.count++
	if isIndexKey(name) {
		s.indexKeys++
	}
}

func isIndexKey(name unistring.String) bool {
	return name != "" && name[0] <= '9' && strToArrayIdx(name) != math.MaxUint32
}

// knownChild returns the shared shape that has one more key than s, if there is one yet.
func (tree *shapeTree) knownChild(s *shape, name unistring.String) *shape {
	if s == nil {
		s = &tree.rootShape
	}
	if child := s.latestChild; child == nil || sameName(child.keys.names[s.count], name) {
		return child
	}
	return s.children[name]
}

// extended returns the shape of an object of shape s once it has one more key.
func (tree *shapeTree) extended(s *shape, name unistring.String) *shape {
	if s != nil && s.exclusive {
		s.append(name)
		return s
	}
	if child := tree.knownChild(s, name); child != nil {
		return child
	}
	from, child := s, &shape{parent: s}
	if s == nil {
		from, child.keys = &tree.rootShape, &keyTable{}
	} else {
		child.keys, child.count, child.indexKeys = s.keys, s.count, s.indexKeys
	}
	if from.count >= maxSharedKeys || len(from.children) >= maxTransitions || tree.shapeCount >= maxShapesOfThread {
		return tree.extended(s.toExclusive(), name)
	}
	child.append(name)
	if sibling := from.latestChild; sibling != nil {
		if from.children == nil {
			from.children = map[unistring.String]*shape{}
		}
		from.children[sibling.keys.names[from.count]] = sibling
	}
	from.latestChild = child
	tree.shapeCount++
	return child
}

func (tree *shapeTree) shapeOf(names ...unistring.String) (s *shape) {
	for _, name := range names {
		s = tree.extended(s, name)
	}
	return s
}

func (tree *shapeTree) initShapes() {
	tree.functionShape = tree.shapeOf("length", "name")
	tree.arrayShape = tree.shapeOf("length")
	tree.iterResultShape = tree.shapeOf("value", "done")
}

// toExclusive returns a copy of s that no cache knows.
func (s *shape) toExclusive() *shape {
	if s == nil {
		return &shape{keys: &keyTable{}, exclusive: true}
	}
	return &shape{keys: newKeyTable(slices.Clone(s.names())), count: s.count, indexKeys: s.indexKeys, deleted: s.deleted, exclusive: true}
}
