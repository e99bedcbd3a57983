package goja

import (
	"runtime"
	"slices"
	"sync"
	"weak"
)

// Go has no ephemerons, so the value of a WeakMap's entry is kept by its key. When the map itself is collected,
// it takes its values back from the keys that are left.

// weakMap is the part of a WeakMap or a WeakSet whose end is watched.
type weakMap struct{ table *weakTable }

// A weakTable stands for a map in its keys, without keeping the map alive.
type weakTable struct {
	// keys may also list those that have been collected or removed. Only the map's thread, and then its cleanup, uses it.
	keys []weak.Pointer[weakMapRefs]
}

// weakMapRefs holds a key's values. Cleanups change it from their own goroutine, and threads share some symbols.
type weakMapRefs struct {
	sync.Mutex
	// Most keys are in one map.
	first      *weakTable
	firstValue Value
	others     map[*weakTable]Value
}

func newWeakMapRefs() *weakMapRefs { return &weakMapRefs{} }

func (refs *weakMapRefs) get(table *weakTable) (value Value) {
	if refs == nil || table == nil {
		return nil
	}
	refs.Lock()
	if value = refs.firstValue; refs.first != table {
		value = refs.others[table]
	}
	refs.Unlock()
	return value
}

// swap sets a value, or with nil removes it, and returns the one before.
func (refs *weakMapRefs) swap(table *weakTable, value Value) (old Value) {
	if refs == nil || table == nil {
		return nil
	}
	refs.Lock()
	defer refs.Unlock()
	switch old = refs.others[table]; {
	case refs.first == table || refs.first == nil && old == nil:
		if old, refs.first, refs.firstValue = refs.firstValue, table, value; value == nil {
			refs.first = nil
		}
	case value == nil:
		delete(refs.others, table)
	case refs.others == nil:
		refs.others = map[*weakTable]Value{table: value}
	default:
		refs.others[table] = value
	}
	return old
}

func (wm *weakMap) get(refs *weakMapRefs) Value   { return refs.get(wm.table) }
func (wm *weakMap) has(refs *weakMapRefs) bool    { return refs.get(wm.table) != nil }
func (wm *weakMap) remove(refs *weakMapRefs) bool { return refs.swap(wm.table, nil) != nil }

func (wm *weakMap) set(refs *weakMapRefs, value Value) {
	if wm.table == nil {
		wm.table = &weakTable{}
		runtime.AddCleanup(wm, (*weakTable).takeBack, wm.table)
	}
	if refs.swap(wm.table, nilSafe(value)) == nil {
		wm.table.list(weak.Make(refs))
	}
}

func (t *weakTable) list(key weak.Pointer[weakMapRefs]) {
	const fewKeys = 64
	if len(t.keys) == cap(t.keys) && len(t.keys) >= fewKeys {
		// A key that was removed and added again is listed twice.
		seen := map[weak.Pointer[weakMapRefs]]bool{}
		t.keys = slices.DeleteFunc(t.keys, func(each weak.Pointer[weakMapRefs]) bool {
			isStale := seen[each] || each.Value().get(t) == nil
			seen[each] = true
			return isStale
		})
		t.keys = slices.Grow(t.keys, len(t.keys))
	}
	t.keys = append(t.keys, key)
}

func (t *weakTable) takeBack() {
	for _, key := range t.keys {
		key.Value().swap(t, nil)
	}
}
