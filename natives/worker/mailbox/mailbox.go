// Package mailbox carries messages between processes and threads: it is under both a MessagePort
// and the IPC channel of a forked child.
package mailbox

import "sync"

// Box is an unbounded queue of messages, which ends when it is closed. Any goroutine may use it.
type Box struct {
	mu       sync.Mutex
	messages []any
	closed   bool
	onChange func()
}

// Put adds a message, and reports whether the box was still open.
func (b *Box) Put(message any) bool {
	return b.change(func() { b.messages = append(b.messages, message) })
}

// Close ends the box after the messages that it holds.
func (b *Box) Close() { b.change(func() { b.closed = true }) }

func (b *Box) change(do func()) (wasOpen bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return false
	}
	do()
	if b.onChange != nil {
		b.onChange()
	}
	return true
}

// Take removes the first message. It returns nil if there is none.
func (b *Box) Take() (message any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.messages) > 0 {
		message, b.messages[0], b.messages = b.messages[0], nil, b.messages[1:]
	}
	return message
}

func (b *Box) status() (waiting int, closed bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.messages), b.closed
}

func (b *Box) watch(onChange func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.onChange = onChange
}

// End is one end of a channel.
type End struct{ In, Out *Box }

// Pair returns the two ends of a new channel.
func Pair() (a, b End) {
	first, second := new(Box), new(Box)
	return End{first, second}, End{second, first}
}

// Close closes both directions.
func (e End) Close() {
	e.Out.Close()
	e.In.Close()
}
