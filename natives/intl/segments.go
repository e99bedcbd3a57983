package intl

import (
	"sort"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// segments is a text with all its boundaries, fetched in one call.
type segments struct {
	input goja.String
	// starts has an [index, isWordLike] for each segment. isWordLike is null unless words were asked for.
	starts []goja.Value
}

type segmentIterator struct {
	*segments
	next int
}

func (s *segments) start(i int) int {
	if i == len(s.starts) {
		return s.input.Length()
	}
	return int(realm.Get(s.starts[i], "0").ToInteger())
}

func (l *library) describeSegment(s *segments, i int) goja.Value {
	data := l.Record("segment", s.input.Substring(s.start(i), s.start(i+1)), "index", s.start(i), "input", s.input)
	if isWordLike := realm.Get(s.starts[i], "1"); !realm.IsNullish(isWordLike) {
		l.Set(data, "isWordLike", isWordLike)
	}
	return data
}

func stateOf[T any](l *library, this goja.Value, method string) *T {
	state, ok := engine.HostState(this).(*T)
	if !ok {
		panic(l.NewTypeError("Method %s called on incompatible receiver %s", method, l.Inspect(this)))
	}
	return state
}

func (c *class) addSegment() {
	prototype := c.segmentsPrototype()
	c.define(c.prototype, "segment", 1, func(call goja.FunctionCall) goja.Value {
		segmenter, input := c.receiver(call.This, "segment"), toString(call.Argument(0))
		return engine.NewHostObject(prototype, &segments{input, realm.Items(c.ask(segmenter.subject, "segment", encodeText(input)))})
	})
}

func (l *library) segmentsPrototype() *goja.Object {
	prototype, iteratorPrototype := l.NewObject(), l.segmentIteratorPrototype()
	l.define(prototype, "containing", 1, func(call goja.FunctionCall) goja.Value {
		s := stateOf[segments](l, call.This, "%Segments%.prototype.containing")
		index := call.Argument(0).ToInteger()
		if index < 0 || index >= int64(s.input.Length()) {
			return realm.Undefined
		}
		return l.describeSegment(s, sort.Search(len(s.starts), func(i int) bool { return int64(s.start(i+1)) > index }))
	})
	l.DefineSymbol(prototype, goja.SymIterator, l.Function("[Symbol.iterator]", 0, func(call goja.FunctionCall) goja.Value {
		s := stateOf[segments](l, call.This, "%SegmentIsPrototype%[@@iterator]")
		return engine.NewHostObject(iteratorPrototype, &segmentIterator{segments: s})
	}), realm.Hidden)
	return prototype
}

func (l *library) segmentIteratorPrototype() *goja.Object {
	prototype := l.CreateObject(realm.Get(l.Intrinsic("Iterator"), "prototype").(*goja.Object))
	l.DefineSymbol(prototype, goja.SymToStringTag, "Segmenter String Iterator", realm.Configurable)
	l.define(prototype, "next", 0, func(call goja.FunctionCall) goja.Value {
		it := stateOf[segmentIterator](l, call.This, "%SegmentIterator%.prototype.next")
		if it.next == len(it.starts) {
			return l.Record("value", realm.Undefined, "done", true)
		}
		it.next++
		return l.Record("value", l.describeSegment(it.segments, it.next-1), "done", false)
	})
	return prototype
}
