// Package timers is timers, timers/promises and queueMicrotask. The loop keeps the queues.
package timers

import (
	"embed"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/loop"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{
	Name:    "timers",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"timers":                  {Script: "timers.js"},
		"timers/promises":         {Script: "promises.js"},
		"internal/timers/binding": {Native: newBinding},
	},
	Globals: map[string][]string{
		"timers":                  {"setTimeout", "clearTimeout", "setInterval", "clearInterval", "setImmediate", "clearImmediate"},
		"internal/timers/binding": {"queueMicrotask"},
	},
}

// waiting is a timer or an immediate.
type waiting interface {
	SetRef(referenced bool)
	Close()
}

type queued struct {
	waiting
	object goja.Value
}

// binding knows what is queued by the ids of their JavaScript objects.
type binding struct {
	*loader.Process
	queued  map[int64]queued
	firedAt loop.Moment
}

func newBinding(p *loader.Process) *goja.Object {
	return methods.Install(&p.Realm, p.NewObject(), &binding{Process: p, queued: map[int64]queued{}})
}

var methods = realm.Methods[*binding]{
	// newId(kind, object)
	"newId": func(b *binding, call goja.FunctionCall) goja.Value {
		id := b.NewAsyncID()
		b.TellAsyncHook("timer", id, call.Arguments...)
		return b.ToValue(id)
	},
	"currentId": func(b *binding, _ goja.FunctionCall) goja.Value { return b.ToValue(b.Async.ID) },
	// listQueued() returns the timers and immediates that have not ended, in no order.
	"listQueued": func(b *binding, _ goja.FunctionCall) goja.Value {
		var objects []goja.Value
		for _, entry := range b.queued {
			objects = append(objects, entry.object)
		}
		return b.Array(objects...)
	},
	// startTimer(id, fire, timer, delay, isRepeat) returns the time. A repeat counts from when the timer last fired.
	"startTimer": func(b *binding, call goja.FunctionCall) goja.Value {
		start := b.firedAt
		if !call.Argument(4).ToBoolean() {
			start = b.Loop.Mark()
		}
		delay := time.Duration(max(call.Argument(3).ToInteger(), 1)) * time.Millisecond
		b.start(call, func(callback func()) waiting {
			return b.Loop.SetTimeoutFrom(start, delay, func() {
				b.firedAt = b.Loop.Mark()
				callback()
			})
		})
		return b.ToValue(b.Loop.Clock.Elapsed().Milliseconds())
	},
	// startImmediate(id, fire, immediate)
	"startImmediate": func(b *binding, call goja.FunctionCall) goja.Value {
		b.start(call, func(callback func()) waiting { return b.Loop.SetImmediate(callback) })
		return realm.Undefined
	},
	"stop": func(b *binding, call goja.FunctionCall) goja.Value {
		id := call.Argument(0).ToInteger()
		b.stop(id)
		b.TellAsyncHook("end", int(id))
		return realm.Undefined
	},
	"setRef": func(b *binding, call goja.FunctionCall) goja.Value {
		if entry, found := b.queued[call.Argument(0).ToInteger()]; found {
			entry.SetRef(call.Argument(1).ToBoolean())
		}
		return realm.Undefined
	},
	// afterIO(kind, callback) calls it in the next poll phase, as the end of an operation of that kind.
	"afterIO": func(b *binding, call goja.FunctionCall) goja.Value {
		callback := call.Argument(1)
		b.Loop.Complete(call.Argument(0).String(), func() { b.Call(callback, realm.Undefined) })
		return realm.Undefined
	},
	// deliver(kind, work, callback) calls callback(error, result) in the next poll phase, with what work throws or returns.
	"deliver": func(b *binding, call goja.FunctionCall) goja.Value {
		work, callback := call.Argument(1), b.WantFunction(call.Argument(2), "callback")
		b.Loop.Complete(call.Argument(0).String(), func() {
			var result goja.Value
			if thrown := b.Try(func() { result = b.Call(work, realm.Undefined) }); thrown != nil {
				b.Call(callback, realm.Undefined, thrown.Value())
			} else {
				b.Call(callback, realm.Undefined, realm.Null, result)
			}
		})
		return realm.Undefined
	},
	"queueMicrotask": func(b *binding, call goja.FunctionCall) goja.Value {
		callback := b.WantFunction(call.Argument(0), "callback")
		b.QueueMicrotask(func() { b.Call(callback, realm.Undefined) })
		return realm.Undefined
	},
}

func (b *binding) start(call goja.FunctionCall, queue func(callback func()) waiting) {
	id, fire, object := call.Argument(0).ToInteger(), call.Argument(1), call.Argument(2)
	b.stop(id)
	b.queued[id] = queued{queue(func() {
		b.TellAsyncHook("enter", int(id))
		b.Call(fire, realm.Undefined, object)
	}), object}
}

func (b *binding) stop(id int64) {
	if entry, found := b.queued[id]; found {
		entry.Close()
		delete(b.queued, id)
	}
}
