package net

import (
	"sync"

	"nodeglass/natives/net/loopback"
)

// backlog holds the connections that a server has not seen yet, so that closing it can refuse them.
type backlog struct {
	mu     sync.Mutex
	conns  []*loopback.Conn
	closed bool
}

func (b *backlog) add(conn *loopback.Conn) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		conn.Reset()
		return
	}
	b.conns = append(b.conns, conn)
}

func (b *backlog) take() *loopback.Conn {
	b.mu.Lock()
	defer b.mu.Unlock()
	conn := b.conns[0]
	b.conns = b.conns[1:]
	return conn
}

func (b *backlog) refuseAll() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, conn := range b.conns {
		conn.Reset()
	}
	b.conns, b.closed = nil, true
}
