package equal

import (
	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// isSubsequence reports whether expected is actual with some items left out.
func isSubsequence[T any](actual, expected []T, same func(a, b T) bool) bool {
	for ; len(expected) > 0 && len(actual) >= len(expected); actual = actual[1:] {
		if same(actual[0], expected[0]) {
			expected = expected[1:]
		}
	}
	return len(expected) == 0
}

func (c *comparison) arrays(a, b *goja.Object) bool {
	aLength, length := realm.Get(a, "length").ToInteger(), realm.Get(b, "length").ToInteger()
	if c.mode == Partial {
		return aLength >= length && isSubsequence(elements(a), elements(b), c.values)
	}
	if aLength != length {
		return false
	}
	for i := range length {
		key := engine.Number(float64(i))
		actual, expected := engine.GetKey(a, key), engine.GetKey(b, key)
		if goja.IsUndefined(expected) && !engine.HasOwn(b, key) {
			return c.properties(a, b, engine.OwnKeys) // it is sparse, and may be very long
		}
		if goja.IsUndefined(expected) && !engine.HasOwn(a, key) || !c.values(actual, expected) {
			return false
		}
	}
	return true
}

// elements lists an array without its holes.
func elements(array *goja.Object) []goja.Value {
	keys := engine.OwnKeys(array, false)
	items := keys[:len(keys)-len(engine.NonIndexKeys(array, false))]
	for i, key := range items {
		items[i] = engine.GetKey(array, key)
	}
	return items
}

// entry is one of a Map, or with an undefined value of a Set.
type entry struct{ key, value goja.Value }

func (c *comparison) collections(a, b *goja.Object) bool {
	if size := engine.Size(a); size < engine.Size(b) || size > engine.Size(b) && c.mode != Partial {
		return false
	}
	matched := map[goja.Value]bool{}
	wanted, possible := c.unmatched(b, func(e entry) bool {
		value, found := engine.Lookup(a, e.key)
		found = found && c.values(value, e.value)
		if found && realm.IsObject(e.key) {
			matched[e.key] = true
		}
		return found
	})
	if !possible || len(wanted) == 0 {
		return possible
	}
	offered, _ := c.unmatched(a, func(e entry) bool {
		if realm.IsObject(e.key) {
			return matched[e.key]
		}
		value, found := engine.Lookup(b, e.key)
		return c.mode != Loose || found && c.values(e.value, value)
	})
	return c.pairUp(offered, wanted)
}

// unmatched lists the entries that have no twin under the very same key. Only in loose mode can
// a primitive key still find one.
func (c *comparison) unmatched(o *goja.Object, hasTwin func(entry) bool) (rest []entry, possible bool) {
	items, pairs := engine.Entries(o)
	for i := 0; i < len(items); i++ {
		e := entry{items[i], realm.Undefined}
		if pairs {
			i++
			e.value = items[i]
		}
		if hasTwin(e) {
			continue
		}
		if !realm.IsObject(e.key) && c.mode != Loose {
			return nil, false
		}
		rest = append(rest, e)
	}
	return rest, true
}

// pairUp finds an offered entry for each wanted one. It is linear when they are in the same or in reverse order.
func (c *comparison) pairUp(offered, wanted []entry) bool {
	for ; len(wanted) > 0 && len(offered) >= len(wanted); offered = offered[1:] {
		fits := func(e entry) bool { return c.values(offered[0].key, e.key) && c.values(offered[0].value, e.value) }
		if fits(wanted[0]) {
			wanted = wanted[1:]
			continue
		}
		for last, i := len(wanted)-1, len(wanted)-1; i > 0; i-- {
			if fits(wanted[i]) {
				wanted[i], wanted = wanted[last], wanted[:last]
				break
			}
		}
	}
	return len(wanted) == 0
}
