package worker

import (
	"slices"
	"sync"
	"sync/atomic"

	"nodeglass/natives/worker/mailbox"
)

// family is what all the threads of a process share.
type family struct {
	lastThreadID atomic.Int32
	inboxes      sync.Map // of *mailbox.Box, by thread id

	mu        sync.Mutex
	listeners map[string][]*mailbox.Box // by the name of their BroadcastChannel
}

// join returns a line to all the others of that name.
func (f *family) join(name string) *line {
	own := new(mailbox.Box)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.listeners[name] = append(f.listeners[name], own)
	broadcast := func(message any) bool {
		f.mu.Lock()
		defer f.mu.Unlock()
		for _, box := range f.listeners[name] {
			if box != own {
				box.Put(message)
			}
		}
		return true
	}
	leave := func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.listeners[name] = slices.DeleteFunc(f.listeners[name], func(box *mailbox.Box) bool { return box == own })
	}
	return &line{in: own, put: broadcast, close: leave}
}
