package goja

import (
	"math"
	"unsafe"
)

// linearEntries is the most entries that an orderedMap searches one by one, without buckets.
const linearEntries = 6

// hashKey hashes the keys that are the same value alike, and returns the form in which to keep one.
func hashKey(key Value) (uint64, Value) {
	var bits uint64
	switch k := key.(type) {
	case valueInt:
		bits = uint64(k)
	case *Object:
		bits = uint64(uintptr(unsafe.Pointer(k)))
	case *Symbol:
		bits = uint64(uintptr(unsafe.Pointer(k)))
	case asciiString:
		bits = hashBytes(string(k))
	case unicodeString:
		bits = hashBytes(string(k.string()))
	case *concatString:
		return hashKey(k.flatten())
	case *importedString:
		return hashKey(stringValueFromRaw(k.string()))
	case valueFloat:
		if float64(k) == math.Trunc(float64(k)) && math.Abs(float64(k)) <= maxInt {
			return hashKey(valueInt(k))
		}
		if k == k {
			bits = math.Float64bits(float64(k))
		}
	case *valueBigInt:
		bits = hashBytes(k.String())
	default:
		bits = key.hash(nil)
	}
	bits *= 0x9e3779b97f4a7c15
	return bits ^ bits>>32, key
}

// find returns the entry for a key, or nil, and what insert needs to add one.
func (m *orderedMap) find(key Value) (entry *mapEntry, hash uint64, stored Value) {
	hash, stored = hashKey(key)
	if m.buckets == nil {
		for entry = m.iterFirst; entry != nil && !entry.holds(hash, stored); {
			entry = entry.iterNext
		}
		return entry, hash, stored
	}
	for entry = *m.bucket(hash); entry != nil && !entry.holds(hash, stored); {
		entry = entry.hNext
	}
	return entry, hash, stored
}

func (e *mapEntry) holds(hash uint64, key Value) bool { return e.hash == hash && e.key.SameAs(key) }

func (m *orderedMap) bucket(hash uint64) **mapEntry { return &m.buckets[hash&uint64(len(m.buckets)-1)] }

// index enters the newest entry in the buckets.
func (m *orderedMap) index(entry *mapEntry) {
	if m.size > max(len(m.buckets), linearEntries) {
		m.buckets, entry = make([]*mapEntry, max(len(m.buckets)*4, 32)), m.iterFirst
	}
	for ; entry != nil && m.buckets != nil; entry = entry.iterNext {
		bucket := m.bucket(entry.hash)
		entry.hNext, *bucket = *bucket, entry
	}
}

func (m *orderedMap) unindex(entry *mapEntry) {
	if m.buckets == nil {
		return
	}
	link := m.bucket(entry.hash)
	for *link != entry {
		link = &(*link).hNext
	}
	*link, entry.hNext = entry.hNext, nil
}
