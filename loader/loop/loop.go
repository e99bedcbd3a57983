// Package loop is the event loop: Node's phases, its timers and the clock. It knows no JavaScript.
//
// A Loop belongs to the goroutine that calls Run, and every callback runs there. Only Handle.Post
// may be called from another goroutine.
package loop

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"
)

// Phase is a part of one turn of the loop.
type Phase string

// The phases that run callbacks, in the order of a turn.
const (
	Timers Phase = "timers"
	Poll   Phase = "poll"
	Check  Phase = "check"
	Close  Phase = "close"
)

// Scope is what a callback inherits from the code that queued it.
type Scope interface {
	// Run runs the callback, and whatever has to follow it before the next one.
	Run(callback func())
	// Drop says that the callback will not run, or not again.
	Drop()
	// Finish says that the callback has run for the last time.
	Finish()
}

// Host is the process that a loop serves.
type Host interface {
	// Capture returns the scope for a callback that the running code queues for a phase.
	// kind names the resource: "Timeout", "FSReqCallback".
	Capture(phase Phase, kind string, delay time.Duration) Scope
	// Entering is called as each phase begins.
	Entering(phase Phase)
}

// Loop runs callbacks until nothing keeps the process alive.
type Loop struct {
	Clock *Clock

	ctx  context.Context
	host Host

	active     map[string]int // how many resources of each kind keep the loop alive
	references int            // their sum
	timers     timerQueue
	immediates []*Immediate
	closing    []task
	idle       time.Duration

	mu        sync.Mutex
	completed []task // for the next poll phase
	wake      chan struct{}
}

type task struct {
	resource *Resource
	callback func()
	last     bool // the resource ends with this callback
}

// New returns an idle loop, which stops for good when ctx ends.
func New(ctx context.Context, host Host, clock *Clock) *Loop {
	return &Loop{Clock: clock, ctx: ctx, host: host, active: map[string]int{}, wake: make(chan struct{}, 1)}
}

// Alive reports whether anything keeps the loop running.
func (l *Loop) Alive() bool { return l.references > 0 }

// Idle is how long the loop has waited in all.
func (l *Loop) Idle() time.Duration { return l.idle }

// Active lists the kind of each resource that keeps the loop alive.
func (l *Loop) Active() []string {
	var kinds []string
	for kind, count := range l.active {
		kinds = append(kinds, slices.Repeat([]string{kind}, count)...)
	}
	slices.Sort(kinds)
	return kinds
}

// Run turns the loop until nothing keeps it alive.
func (l *Loop) Run() {
	if !l.Alive() {
		return
	}
	// Node takes about a millisecond to get here, so setTimeout(f, 0) usually beats setImmediate.
	if next := l.timers.next(); next != nil && next.delay <= time.Millisecond {
		l.Clock.skipTo(next.due)
	}
	l.runTimers()
	for l.Alive() && l.ctx.Err() == nil {
		l.poll()
		l.runImmediates()
		l.host.Entering(Close)
		l.runTasks(takeAll(&l.closing))
		l.runTimers()
	}
}

func (l *Loop) poll() {
	l.host.Entering(Poll)
	if l.canWait() {
		runtime.Gosched() // another goroutine may be about to post
	}
	if l.canWait() {
		l.wait()
	}
	l.mu.Lock()
	tasks := takeAll(&l.completed)
	l.mu.Unlock()
	l.runTasks(tasks)
}

func (l *Loop) canWait() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.completed) > 0 {
		return false
	}
	select {
	case <-l.wake: // left by a task that has run since
	default:
	}
	return l.Alive() && len(l.closing) == 0 && l.active[immediateKind] == 0
}

// wait blocks until a task is posted or the next timer is due.
func (l *Loop) wait() {
	l.Clock.afterComputing()
	defer func(began time.Duration) {
		l.Clock.afterWaiting()
		l.idle += l.Clock.Elapsed() - began
	}(l.Clock.Elapsed())
	next := l.timers.next()
	var alarm <-chan time.Time
	if next != nil {
		remaining := next.notBefore - l.Clock.Elapsed()
		// A virtual clock may skip ahead only if nothing but a timer could end the wait.
		if remaining <= 0 || l.Clock.virtual && l.references == l.active[timerKind] {
			l.Clock.skipTo(next.due)
			return
		}
		alarm = time.After(remaining)
	}
	select {
	case <-alarm:
		l.Clock.afterWaiting()
		l.Clock.skipTo(next.due)
	case <-l.wake:
	case <-l.ctx.Done():
	}
}

func (l *Loop) runTasks(tasks []task) {
	for _, t := range tasks {
		if !t.resource.ended {
			t.resource.run(t.callback, t.last)
		}
	}
}

func (l *Loop) post(t task) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.completed = append(l.completed, t)
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func takeAll[T any](queue *[]T) []T {
	items := *queue
	*queue = nil
	return items
}
