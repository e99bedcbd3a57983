// Package pipe carries bytes between processes: standard streams, shell pipelines and sockets.
//
// Unlike io.Pipe it has a buffer, and a waiting reader can give up without taking anything, so
// that a process which ends does not steal the next one's input.
package pipe

import (
	"bytes"
	"context"
	"io"
	"sync"

	"nodeglass/vfs"
)

// Capacity is how many bytes a pipe holds before a writer has to wait, as on Linux.
const Capacity = 64 << 10

// Reader is a source whose reads can be abandoned.
type Reader interface {
	ReadContext(ctx context.Context, p []byte) (int, error)
}

// Pipe is safe for any number of goroutines. Its zero value is an open, empty pipe.
type Pipe struct {
	mu                      sync.Mutex
	buffer                  bytes.Buffer
	readClosed, writeClosed bool
	changed                 chan struct{} // non-nil while somebody waits
}

// Holding returns a pipe that yields data and then ends.
func Holding(data []byte) *Pipe {
	return &Pipe{buffer: *bytes.NewBuffer(data), writeClosed: true}
}

// ReadContext waits for some bytes. It returns io.EOF once the pipe is closed and empty.
func (p *Pipe) ReadContext(ctx context.Context, into []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.await(ctx, func() bool { return p.buffer.Len() > 0 || len(into) == 0 || p.writeClosed }); err != nil {
		return 0, err
	}
	if p.readClosed {
		return 0, io.EOF
	}
	p.announce()
	return p.buffer.Read(into)
}

// WriteContext waits until all of data is in the pipe. It fails with EPIPE once either end is closed.
func (p *Pipe) WriteContext(ctx context.Context, data []byte) (written int, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for written < len(data) {
		if err := p.await(ctx, func() bool { return p.buffer.Len() < Capacity || p.writeClosed }); err != nil {
			return written, err
		}
		n, err := p.put(data[written:])
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// Offer writes as much of data as fits, and does not wait.
func (p *Pipe) Offer(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.put(data)
}

func (p *Pipe) put(data []byte) (int, error) {
	if p.readClosed || p.writeClosed {
		return 0, vfs.EPIPE
	}
	p.announce()
	return p.buffer.Write(data[:max(0, min(len(data), Capacity-p.buffer.Len()))])
}

func (p *Pipe) Read(into []byte) (int, error) { return p.ReadContext(context.Background(), into) }

func (p *Pipe) Write(data []byte) (int, error) { return p.WriteContext(context.Background(), data) }

// Close closes the writing end. What the pipe holds can still be read.
func (p *Pipe) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.writeClosed = true
	p.announce()
	return nil
}

// CloseRead closes the reading end and drops what the pipe holds.
func (p *Pipe) CloseRead() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.readClosed, p.buffer = true, bytes.Buffer{}
	p.announce()
}

// await is called with the lock held, and releases it while it waits.
func (p *Pipe) await(ctx context.Context, ready func() bool) error {
	for ctx.Err() == nil && !p.readClosed && !ready() {
		if p.changed == nil {
			p.changed = make(chan struct{})
		}
		changed := p.changed
		p.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		p.mu.Lock()
	}
	return ctx.Err()
}

func (p *Pipe) announce() {
	if p.changed != nil {
		close(p.changed)
		p.changed = nil
	}
}
