package goja

import (
	"math"
	"slices"
)

const (
	// maxDenseLength keeps one array's elements within a gigabyte.
	maxDenseLength = 1 << 26
	// maxPreallocated is the longest `new Array(n)` that gets room for its elements at once.
	maxPreallocated = 1 << 22
	// maxStringLength is V8's.
	maxStringLength = 1<<29 - 24

	errArrayLength  = rangeError("Invalid array length")
	errStringLength = rangeError("Invalid string length")
)

func denseLength(length int64) int {
	if length > maxDenseLength {
		panic(errArrayLength)
	}
	return int(length)
}

// arrayWithObject is an array in one allocation with its Object.
type arrayWithObject struct {
	object Object
	array  arrayObject
}

func (r *Runtime) newArrayOf(prototype *Object) *arrayObject {
	both := new(arrayWithObject)
	a := &both.array
	both.object.self, both.object.runtime = a, r
	a.class, a.val, a.prototype, a.extensible = classArray, &both.object, prototype, true
	a.init()
	return a
}

// inheritsIndices reports whether a hole in the array might be filled, or guarded, by a prototype.
func (a *arrayObject) inheritsIndices() bool {
	global := &a.val.runtime.global
	prototype := a.prototype
	for prototype != nil && prototype != global.ArrayPrototype {
		subclass, ok := prototype.self.(*baseObject)
		if !ok || subclass.hasIndexKeys() {
			return true
		}
		prototype = subclass.prototype
	}
	if prototype == nil {
		return false
	}
	arrays, ok := prototype.self.(*templatedArrayObject)
	if !ok || arrays.hasIndexKeys() || arrays.protoMaterialised && arrays.prototype != global.ObjectPrototype {
		return true
	}
	objects, ok := global.ObjectPrototype.self.(*templatedObject)
	return !ok || objects.hasIndexKeys()
}

// canGrow reports whether elements can be added and removed without further checks.
func (a *arrayObject) canGrow() bool {
	return a.extensible && a.lengthProp.writable && !a.inheritsIndices()
}

// tryAppend adds an element at the end, unless something might stand in the way.
func (a *arrayObject) tryAppend(v Value) bool {
	if int(a.length) != len(a.values) || !a.canGrow() {
		return false
	}
	a.append(v)
	return true
}

func (a *arrayObject) append(v Value) {
	if length := len(a.values); length == cap(a.values) {
		a.values = slices.Grow(a.values, max(denseLength(int64(length)+1)/2, 4))
	}
	a.values = append(a.values, v)
	a.length++
	a.objCount++
}

// tryDefine makes an element an ordinary data property, if it is missing and within reach.
func (a *arrayObject) tryDefine(index int64, v Value) bool {
	switch length := int64(len(a.values)); {
	case !a.extensible || index < 0 || index > length:
		return false
	case index < length:
		if a.values[index] != nil {
			return false
		}
		a.values[index] = v
		a.objCount++
	case int64(a.length) == length && a.lengthProp.writable:
		a.append(v)
	default:
		return false
	}
	return true
}

// preallocate gives a new array of a known length its holes, so that it can be filled in any order.
func (a *arrayObject) preallocate() *arrayObject {
	if a.length <= maxPreallocated {
		a.values = make([]Value, a.length)
	}
	return a
}

// removeFirst takes constant time: the room before the new start is dropped when the array next grows.
func (a *arrayObject) removeFirst() Value {
	first := a.values[0]
	if a.followsSpareFront() {
		a.spareFront = a.spareFront[:len(a.spareFront)+1]
	}
	a.values[0] = nil
	a.values = a.values[1:]
	a.length--
	a.objCount--
	return first
}

func (a *arrayObject) followsSpareFront() bool {
	room := a.spareFront[len(a.spareFront):cap(a.spareFront)]
	return len(a.values) > 0 && len(room) == cap(a.values) && &room[0] == &a.values[0]
}

// prepend keeps spare room before the first element, so that a run of calls takes linear time.
func (a *arrayObject) prepend(items []Value) {
	spare := a.spareFront
	if len(spare) < len(items) || !a.followsSpareFront() {
		front := len(items) + len(a.values)/2
		whole := make([]Value, denseLength(int64(len(items)+len(a.values)))+front-len(items))
		copy(whole[front:], a.values)
		spare = whole[:front]
	}
	start := len(spare) - len(items)
	a.values, a.spareFront = spare[start:len(spare)+len(a.values)], spare[:start]
	copy(a.values, items)
	a.objCount = len(a.values)
}

func countElements(values []Value) (count int) {
	for _, v := range values {
		if v != nil {
			count++
		}
	}
	return count
}

// sortValues sorts in place, and leaves values as they were if the comparison throws.
func (r *Runtime) sortValues(values []Value, compare func(FunctionCall) Value) {
	items := make([]Value, 0, len(values))
	for _, v := range values {
		if v != _undefined {
			items = append(items, v)
		}
	}
	if compare == nil {
		r.sortAsStrings(items)
	} else {
		call := FunctionCall{This: _undefined, Arguments: make([]Value, 2)}
		mergeSort(items, func(a, b Value) bool {
			call.Arguments[0], call.Arguments[1] = a, b
			return compare(call).ToFloat() < 0
		})
	}
	for i := copy(values, items); i < len(values); i++ {
		values[i] = _undefined
	}
}

func (r *Runtime) sortAsStrings(items []Value) {
	if len(items) < 2 {
		return
	}
	type keyed struct {
		key  String
		item Value
	}
	list := make([]keyed, len(items))
	for i, item := range items {
		list[i] = keyed{item.toString(), item}
	}
	mergeSort(list, func(a, b keyed) bool {
		r.vm.tick()
		return a.key.CompareTo(b.key) < 0
	})
	for i := range list {
		items[i] = list[i].item
	}
}

// insertionLimit is where V8 stops sorting by insertion alone. Below it we make the same comparisons,
// which shows when a comparison prints, or is inconsistent.
const insertionLimit = 64

// mergeSort is stable. It always asks whether a later item is less than an earlier one.
func mergeSort[T any](items []T, less func(a, b T) bool) {
	var buffer []T
	var sort func(items []T)
	sort = func(items []T) {
		if len(items) < insertionLimit {
			insertionSort(items, less)
			return
		}
		middle := len(items) / 2
		sort(items[:middle])
		sort(items[middle:])
		if less(items[middle], items[middle-1]) {
			buffer = append(buffer[:0], items[:middle]...)
			merge(items, buffer, items[middle:], less)
		}
	}
	sort(items)
}

func merge[T any](out, left, right []T, less func(a, b T) bool) {
	for at := 0; len(left) > 0; at++ {
		if len(right) > 0 && less(right[0], left[0]) {
			out[at], right = right[0], right[1:]
		} else {
			out[at], left = left[0], left[1:]
		}
	}
}

// insertionSort keeps the run that the items open with, and inserts the others by binary search.
func insertionSort[T any](items []T, less func(a, b T) bool) {
	if len(items) < 2 {
		return
	}
	sorted, descending := 2, less(items[1], items[0])
	for sorted < len(items) && less(items[sorted], items[sorted-1]) == descending {
		sorted++
	}
	if descending {
		slices.Reverse(items[:sorted])
	}
	for ; sorted < len(items); sorted++ {
		item, low, high := items[sorted], 0, sorted
		for low < high {
			if middle := (low + high) / 2; less(item, items[middle]) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(items[low+1:sorted+1], items[low:sorted])
		items[low] = item
	}
}

func stringLength(length int64) int {
	if length > maxStringLength || length < 0 {
		panic(errStringLength)
	}
	return int(length)
}

// repeatedLength is the length of count copies of a string, which must be within the limit.
func repeatedLength(length int, count int64) int {
	return stringLength(int64(length) * min(count, math.MaxInt32))
}
