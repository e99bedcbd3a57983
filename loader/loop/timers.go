package loop

import (
	"container/heap"
	"container/list"
	"time"
)

const timerKind = "Timeout"

// Timer is a callback waiting for the timers phase. It fires once.
type Timer struct {
	Resource
	callback  func()
	delay     time.Duration
	due       time.Duration // in paced time
	notBefore time.Duration // in real time
	group     *timerGroup
	place     *list.Element
}

// SetTimeout queues a callback to run after delay.
func (l *Loop) SetTimeout(delay time.Duration, callback func()) *Timer {
	return l.SetTimeoutFrom(l.Mark(), delay, callback)
}

// Moment is a point in time that a delay can be counted from.
type Moment struct{ paced, real time.Duration }

// Mark returns the present moment. Node counts timers in whole milliseconds.
func (l *Loop) Mark() Moment {
	return Moment{l.Clock.afterComputing().Truncate(time.Millisecond), l.Clock.Elapsed()}
}

// SetTimeoutFrom is SetTimeout with the delay counted from start, as an interval's is counted
// from the start of its last callback.
func (l *Loop) SetTimeoutFrom(start Moment, delay time.Duration, callback func()) *Timer {
	t := &Timer{callback: callback, delay: delay, due: start.paced + delay, notBefore: start.real + delay}
	l.open(&t.Resource, Timers, timerKind, delay)
	l.timers.add(t)
	return t
}

// Close cancels the timer.
func (t *Timer) Close() {
	if t.place != nil {
		t.loop.timers.remove(t)
		t.Resource.Close()
	}
	t.end()
}

// fire runs the callback, during which the timer still counts as active.
func (t *Timer) fire() {
	defer t.end()
	t.callback()
}

func (l *Loop) runTimers() {
	l.host.Entering(Timers)
	q := &l.timers
	now := l.Clock.betweenCallbacks() // read once, or a slow interval would never let the loop move on
	for len(q.order) > 0 && q.order[0].due <= now {
		// As in Node, all due timers of one delay run before any of another.
		group := q.order[0]
		for group.Len() > 0 && group.first().due <= now {
			t := group.first()
			if !l.Clock.reaches(t.notBefore) {
				return
			}
			q.remove(t)
			t.scope.Run(t.fire)
		}
		if group.Len() > 0 {
			q.schedule(group)
			heap.Fix(&q.order, group.index)
		}
	}
}

// timerGroup holds the timers of one delay, oldest first.
type timerGroup struct {
	list.List
	due      time.Duration
	sequence int // breaks ties
	index    int
}

func (g *timerGroup) first() *Timer { return g.Front().Value.(*Timer) }

type timerQueue struct {
	groups   map[time.Duration]*timerGroup
	order    groupHeap
	sequence int
}

// next returns the timer that is due first, or nil.
func (q *timerQueue) next() *Timer {
	for len(q.order) > 0 {
		group := q.order[0]
		if group.due == group.first().due {
			return group.first()
		}
		q.schedule(group) // the timer that it was scheduled for is gone
		heap.Fix(&q.order, 0)
	}
	return nil
}

func (q *timerQueue) add(t *Timer) {
	group, exists := q.groups[t.delay]
	if !exists {
		group = new(timerGroup)
	}
	t.group, t.place = group, group.PushBack(t)
	if !exists {
		if q.groups == nil {
			q.groups = map[time.Duration]*timerGroup{}
		}
		q.groups[t.delay] = group
		q.schedule(group)
		heap.Push(&q.order, group)
	}
}

func (q *timerQueue) remove(t *Timer) {
	t.group.Remove(t.place)
	t.place = nil
	if t.group.Len() == 0 {
		delete(q.groups, t.delay)
		heap.Remove(&q.order, t.group.index)
	}
}

func (q *timerQueue) schedule(group *timerGroup) {
	q.sequence++
	group.due, group.sequence = group.first().due, q.sequence
}

type groupHeap []*timerGroup

func (h groupHeap) Len() int { return len(h) }

func (h groupHeap) Less(i, j int) bool {
	if h[i].due != h[j].due {
		return h[i].due < h[j].due
	}
	return h[i].sequence < h[j].sequence
}

func (h groupHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *groupHeap) Push(group any) {
	group.(*timerGroup).index = len(*h)
	*h = append(*h, group.(*timerGroup))
}

func (h *groupHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
