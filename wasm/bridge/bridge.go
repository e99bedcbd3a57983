package bridge

import (
	"sync"

	"nodeglass/wasm/sandbox"
)

// Bridge serves one sandbox after another.
type Bridge struct {
	post    func(batch []byte)
	host    sandbox.Options
	session *session // nil between sandboxes

	mu      sync.Mutex
	inbox   [][]byte
	arrived chan struct{}
}

// New returns a bridge that answers through post, which must not block. Each sandbox starts from the options in host.
func New(post func(batch []byte), host sandbox.Options) *Bridge {
	return &Bridge{post: post, host: host, arrived: make(chan struct{}, 1)}
}

// Deliver takes over a batch from the page. It never blocks, so a browser's callback may call it.
func (b *Bridge) Deliver(batch []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.inbox = append(b.inbox, batch)
	select {
	case b.arrived <- struct{}{}:
	default:
	}
}

// Serve acts on the batches in order, for ever.
func (b *Bridge) Serve() {
	for range b.arrived {
		b.mu.Lock()
		batches := b.inbox
		b.inbox = nil
		b.mu.Unlock()
		for _, batch := range batches {
			for _, message := range decode(batch) {
				b.handle(message)
			}
		}
		if b.session != nil {
			b.session.outbox.flush()
		}
	}
}

func (b *Bridge) handle(message *incoming) {
	if message.Type != "open" && message.Type != "close" {
		b.session.handle(message)
		return
	}
	if b.session != nil {
		b.session.close()
		b.session = nil
	}
	if message.Type == "open" {
		b.session = openSession(message, b.host, b.post)
	}
}
