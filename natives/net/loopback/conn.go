package loopback

import (
	"context"
	"sync/atomic"

	"nodeglass/vfs"
	"nodeglass/vfs/pipe"
)

// Conn is one end of a connection.
type Conn struct {
	Local, Remote Address

	in, out  *pipe.Pipe
	peer     *Conn
	wasReset atomic.Bool
	sharers  atomic.Int32
	// wroteToClosed is set by the first write that nobody will read. As with TCP, only later ones fail.
	wroteToClosed atomic.Bool
}

// Pair returns the two ends of a new connection.
func Pair() (a, b *Conn) {
	a = &Conn{in: new(pipe.Pipe), out: new(pipe.Pipe)}
	b = &Conn{in: a.out, out: a.in, peer: a}
	a.peer = b
	return a, b
}

// ReadContext waits for some bytes. It returns io.EOF once the other end has stopped writing.
func (c *Conn) ReadContext(ctx context.Context, into []byte) (int, error) {
	n, err := c.in.ReadContext(ctx, into)
	if err != nil && c.wasReset.Load() {
		err = vfs.ECONNRESET
	}
	return n, err
}

// WriteContext waits until all of data is on its way.
func (c *Conn) WriteContext(ctx context.Context, data []byte) (int, error) {
	return c.out.WriteContext(ctx, data)
}

// Offer writes as much of data as fits, and does not wait.
func (c *Conn) Offer(data []byte) (int, error) {
	n, err := c.out.Offer(data)
	if err != nil && !c.wroteToClosed.Swap(true) {
		return min(len(data), pipe.Capacity), nil
	}
	return n, err
}

func (c *Conn) Read(into []byte) (int, error) { return c.ReadContext(context.Background(), into) }

func (c *Conn) Write(data []byte) (int, error) { return c.out.Write(data) }

// CloseWrite tells the other end that nothing more is coming.
func (c *Conn) CloseWrite() { c.out.Close() }

// Share gives the connection one more holder, who has to close it too.
func (c *Conn) Share() { c.sharers.Add(1) }

// Close closes both directions, unless there is another holder. The other end can still read what was sent.
func (c *Conn) Close() error {
	if c.sharers.Add(-1) >= 0 {
		return nil
	}
	c.in.CloseRead()
	return c.out.Close()
}

// Reset closes the connection so that the other end gets ECONNRESET.
func (c *Conn) Reset() {
	c.peer.wasReset.Store(true)
	c.Close()
}
