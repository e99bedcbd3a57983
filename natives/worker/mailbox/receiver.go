package mailbox

import (
	"sync/atomic"

	"nodeglass/loader/loop"
)

// Receiver hands a box's messages to an event loop, each in a callback of its own. It belongs to that
// loop's goroutine.
type Receiver struct {
	*loop.Handle
	box       *Box
	onMessage func(message any)
	onEnd     func()
	started   bool
	scheduled atomic.Int64 // steps that are posted and have not run
}

// NewReceiver returns a receiver that leaves the messages in the box until it is started. onEnd is
// called once the box is closed and empty.
func NewReceiver(handle *loop.Handle, box *Box, onMessage func(message any), onEnd func()) *Receiver {
	r := &Receiver{Handle: handle, box: box, onMessage: onMessage, onEnd: onEnd}
	box.watch(r.schedule)
	if _, closed := box.status(); closed {
		r.schedule()
	}
	return r
}

func (r *Receiver) schedule() {
	r.scheduled.Add(1)
	r.Post(r.step)
}

// SetStarted says whether to deliver messages.
func (r *Receiver) SetStarted(started bool) {
	if started && !r.started {
		waiting, _ := r.box.status()
		for range int64(waiting) + 1 - r.scheduled.Load() { // one more for the end
			r.schedule()
		}
	}
	r.started = started
}

func (r *Receiver) step() {
	r.scheduled.Add(-1)
	waiting, closed := r.box.status()
	if waiting > 0 && r.started {
		r.onMessage(r.box.Take())
	} else if waiting == 0 && closed {
		r.Detach()
		r.onEnd()
	}
}

// Detach stops for good, and leaves the box to another receiver.
func (r *Receiver) Detach() {
	r.box.watch(nil)
	r.Close()
}
