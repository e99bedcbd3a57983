package perf

import (
	"sync"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// samples is what a histogram holds, and shares with its clones in other threads. Unlike Node's buckets, it is exact.
type samples struct {
	sync.Mutex
	counts map[int64]int64
}

// locked returns the first argument, for the caller to unlock.
func locked(call goja.FunctionCall) *samples {
	s := engine.HostState(call.Argument(0)).(*samples)
	s.Lock()
	return s
}

var sampleMethods = realm.Methods[*loader.Process]{
	"create": func(p *loader.Process, _ goja.FunctionCall) goja.Value {
		return engine.NewHostObject(p.NewObject(), &samples{counts: map[int64]int64{}})
	},
	// add(samples, value, count)
	"add": func(_ *loader.Process, call goja.FunctionCall) goja.Value {
		s := locked(call)
		defer s.Unlock()
		s.counts[call.Argument(1).ToInteger()] += call.Argument(2).ToInteger()
		return realm.Undefined
	},
	// list(samples) returns pairs of value and count, in no order.
	"list": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		s := locked(call)
		defer s.Unlock()
		var pairs []goja.Value
		for value, count := range s.counts {
			pairs = append(pairs, p.Array(p.ToValue(value), p.ToValue(count)))
		}
		return p.Array(pairs...)
	},
	"clear": func(_ *loader.Process, call goja.FunctionCall) goja.Value {
		s := locked(call)
		defer s.Unlock()
		clear(s.counts)
		return realm.Undefined
	},
}
