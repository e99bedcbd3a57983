package loop

import "time"

const immediateKind = "Immediate"

// Resource is something that callbacks come from. It starts out keeping the loop alive.
type Resource struct {
	loop       *Loop
	kind       string
	scope      Scope
	referenced bool
	ended      bool
}

func (l *Loop) open(r *Resource, phase Phase, kind string, delay time.Duration) *Resource {
	*r = Resource{loop: l, kind: kind, scope: l.host.Capture(phase, kind, delay)}
	r.SetRef(true)
	return r
}

// SetRef says whether the resource keeps the loop alive.
func (r *Resource) SetRef(referenced bool) {
	if r.ended || referenced == r.referenced {
		return
	}
	r.referenced = referenced
	change := -1
	if referenced {
		change = 1
	}
	r.loop.active[r.kind] += change
	r.loop.references += change
}

// HasRef reports whether the resource keeps the loop alive.
func (r *Resource) HasRef() bool { return r.referenced }

// Close ends the resource. Its callbacks that have not run yet never will.
func (r *Resource) Close() {
	if !r.ended {
		r.end()
		r.scope.Drop()
	}
}

func (r *Resource) end() {
	r.SetRef(false)
	r.ended = true
}

func (r *Resource) run(callback func(), last bool) {
	if last {
		r.end()
	}
	r.scope.Run(callback)
	if last {
		r.scope.Finish()
	}
}

// Handle is a long-lived source of I/O callbacks: a socket, a watcher, a child process.
type Handle struct{ Resource }

// NewHandle opens a handle. kind is its name in process.getActiveResourcesInfo().
func (l *Loop) NewHandle(kind string) *Handle {
	h := new(Handle)
	l.open(&h.Resource, Poll, kind, 0)
	return h
}

// Post queues a callback for the poll phase. Any goroutine may call it.
func (h *Handle) Post(callback func()) { h.loop.post(task{&h.Resource, callback, false}) }

// Go runs work, which may block but must not touch JavaScript, on a goroutine of its own.
func (h *Handle) Go(work func()) { h.loop.goFor(&h.Resource, work) }

// goFor raises a panic of work again in the loop, where it ends one process and not all of them.
func (l *Loop) goFor(r *Resource, work func()) {
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				l.post(task{r, func() { panic(cause) }, false})
			}
		}()
		work()
	}()
}

// Complete queues the callback of an operation that is already done for the next poll phase.
func (l *Loop) Complete(kind string, callback func()) {
	l.post(task{l.open(new(Resource), Poll, kind, 0), callback, true})
}

// Work runs work, which may block but must not touch JavaScript, on a goroutine of its own, and
// then done in the poll phase.
func (l *Loop) Work(kind string, work, done func()) {
	r := l.open(new(Resource), Poll, kind, 0)
	l.goFor(r, func() {
		work()
		l.post(task{r, done, true})
	})
}

// AfterClose queues a callback for the close phase.
func (l *Loop) AfterClose(kind string, callback func()) {
	l.closing = append(l.closing, task{l.open(new(Resource), Close, kind, 0), callback, true})
}

// Immediate is a callback waiting for the check phase.
type Immediate struct {
	Resource
	callback func()
}

// SetImmediate queues a callback for the next check phase.
func (l *Loop) SetImmediate(callback func()) *Immediate {
	immediate := &Immediate{callback: callback}
	l.open(&immediate.Resource, Check, immediateKind, 0)
	l.immediates = append(l.immediates, immediate)
	return immediate
}

func (l *Loop) runImmediates() {
	l.host.Entering(Check)
	for _, immediate := range takeAll(&l.immediates) {
		if !immediate.ended {
			immediate.run(immediate.callback, true)
		}
	}
}
