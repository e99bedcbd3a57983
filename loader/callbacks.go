package loader

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/loop"
	"nodeglass/loader/realm"
	"nodeglass/loader/trace"
)

// Async is what async_hooks knows of a callback.
type Async struct {
	// Context holds the stores of AsyncLocalStorage. Each callback inherits it from the code that queued it.
	Context       goja.Value
	ID, TriggerID int
}

// The two queues that are emptied after every callback.
const (
	tickLane      = "nextTick"
	microtaskLane = "microtask"
)

type callbackQueues struct {
	ticks, microtasks fifo[job]
	lastID            int
}

type job struct {
	scope
	callback func()
}

// scope is what a callback keeps from the moment it was queued.
type scope struct {
	p        *Process
	async    Async
	queuedAt *trace.Position
	traced   bool
}

// NewAsyncID returns an id that no other callback or resource has.
func (p *Process) NewAsyncID() int {
	p.queues.lastID++
	return p.queues.lastID + 1 // the main script is 1
}

func (p *Process) capture(lane, kind string, delay time.Duration) scope {
	s := scope{p: p, async: Async{p.Async.Context, p.NewAsyncID(), p.Async.ID}, traced: p.Runtime != nil && p.Trace.On()}
	if s.traced {
		s.queuedAt = p.position()
		p.note(trace.Event{Type: trace.Queue, At: s.queuedAt, ID: s.async.ID, Lane: lane, Name: kind, Number: int(delay.Milliseconds())})
	}
	if p.asyncHook != nil {
		p.TellAsyncHook("queue", s.async.ID, p.String(kind))
	}
	return s
}

func (s *scope) record(event trace.Type) {
	if s.traced {
		s.p.note(trace.Event{Type: event, At: s.queuedAt, ID: s.async.ID})
	}
}

// enter runs one callback, and treats what it throws as uncaught.
func (s *scope) enter(callback func()) {
	p, outer := s.p, s.p.Async
	p.Async = s.async
	s.record(trace.Run)
	if p.asyncHook != nil {
		p.TellAsyncHook("enter", s.async.ID)
	}
	p.guard(callback)
	if p.asyncHook != nil {
		p.TellAsyncHook("leave", s.async.ID)
	}
	s.record(trace.Done)
	p.Async = outer
}

// Run is how the loop calls into the program.
func (s *scope) Run(callback func()) {
	s.p.poll()
	s.enter(callback)
	s.p.drain()
}

func (s *scope) Drop() {
	s.record(trace.Cancel)
	s.Finish()
}

func (s *scope) Finish() { s.p.TellAsyncHook("end", s.async.ID) }

// Callback runs code as the loop would run a callback: what it throws is uncaught, and the ticks
// and promise jobs that it queues run before Callback returns.
func (p *Process) Callback(code func()) {
	p.guard(code)
	p.drain()
}

// NextTick is process.nextTick.
func (p *Process) NextTick(callback func()) {
	p.queues.ticks.push(job{p.capture(tickLane, "TickObject", 0), callback})
}

// QueueMicrotask is queueMicrotask.
func (p *Process) QueueMicrotask(callback func()) { p.queueMicrotask("Microtask", callback) }

func (p *Process) queueMicrotask(kind string, callback func()) {
	p.queues.microtasks.push(job{p.capture(microtaskLane, kind, 0), callback})
}

// drain empties the tick queue, then the microtask queue, and so on until both stay empty.
// Only then is a rejection known to be unhandled.
func (p *Process) drain() {
	for again := true; again; again = !p.queues.ticks.empty() || p.reportRejections() {
		if !p.queues.ticks.empty() {
			engine.InFrame(p.Runtime, loaderFrames()["tick"], func() { p.runJobs(&p.queues.ticks) })
		}
		p.runJobs(&p.queues.microtasks)
	}
}

func (p *Process) runJobs(queue *fifo[job]) {
	for !queue.empty() {
		engine.Poll(p.Runtime)
		next := queue.pop()
		next.enter(next.callback)
	}
}

func (p *Process) nextTick(call goja.FunctionCall) goja.Value {
	callback := p.WantFunction(call.Argument(0), "callback")
	if args := slices.Clone(call.Arguments[1:]); !p.status.exiting {
		p.NextTick(func() { p.Call(callback, realm.Undefined, args...) })
	}
	return realm.Undefined
}

// promiseContexts gives a promise reaction the context of its `then` or `await`, rather than that
// of the code which settled the promise.
type promiseContexts struct{ p *Process }

// hookedReaction is the context of a reaction that async_hooks follows.
type hookedReaction struct{ context, resource goja.Value }

func (c *promiseContexts) Grab() any {
	if c.p.asyncHook != nil {
		return hookedReaction{c.p.Async.Context, c.p.TellAsyncHook("react", 0)}
	}
	return c.p.Async.Context
}

func (c *promiseContexts) Resumed(context any) {
	if hooked, ok := context.(hookedReaction); ok {
		c.p.Async.Context = hooked.context
		c.p.TellAsyncHook("resume", 0, hooked.resource)
	} else {
		c.p.Async = Async{Context: context.(goja.Value)} // without hooks, a promise has no id
	}
}

func (c *promiseContexts) Exited() {} // the job's scope restores the context

type loopHost struct{ p *Process }

func (h loopHost) Capture(phase loop.Phase, kind string, delay time.Duration) loop.Scope {
	return new(h.p.capture(string(phase), kind, delay))
}

func (h loopHost) Entering(phase loop.Phase) {
	if h.p.Trace.On() {
		h.p.note(trace.Event{Type: trace.Phase, Name: string(phase), List: h.p.Loop.Active()})
	}
}

// fifo is a queue that reuses its storage.
type fifo[T any] struct {
	front, back []T
	next        int // in front
}

func (q *fifo[T]) empty() bool { return q.next == len(q.front) && len(q.back) == 0 }

func (q *fifo[T]) push(item T) { q.back = append(q.back, item) }

func (q *fifo[T]) pop() T {
	if q.next == len(q.front) {
		q.front, q.back, q.next = q.back, q.front[:0], 0
	}
	var item T
	item, q.front[q.next] = q.front[q.next], item
	q.next++
	return item
}
