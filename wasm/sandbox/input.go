package sandbox

import (
	"context"
	"io"
	"sync"
)

// input is what an embedder has sent and no process has read yet. Unlike a pipe it never makes the
// sender wait, and it can end for a single read, as a terminal does at Ctrl+D.
type input struct {
	mu      sync.Mutex
	chunks  [][]byte // an empty chunk is one end of file
	closed  bool
	changed chan struct{} // non-nil while somebody waits
}

func (in *input) update(change func()) {
	in.mu.Lock()
	defer in.mu.Unlock()
	change()
	if in.changed != nil {
		close(in.changed)
		in.changed = nil
	}
}

// push takes chunk over.
func (in *input) push(chunk []byte) {
	in.update(func() {
		if !in.closed {
			in.chunks = append(in.chunks, chunk)
		}
	})
}

func (in *input) close() { in.update(func() { in.closed = true }) }
func (in *input) reset() { in.update(func() { in.chunks, in.closed = nil, false }) }

// ReadContext implements pipe.Reader.
func (in *input) ReadContext(ctx context.Context, into []byte) (int, error) {
	for ctx.Err() == nil {
		n, changed, err := in.take(into)
		if changed == nil {
			return n, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return 0, ctx.Err()
}

// take reads, or returns a channel that closes when it is worth trying again.
func (in *input) take(into []byte) (n int, changed <-chan struct{}, err error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch {
	case len(into) == 0:
		return 0, nil, nil
	case len(in.chunks) > 0:
		n = copy(into, in.chunks[0])
		if in.chunks[0] = in.chunks[0][n:]; len(in.chunks[0]) == 0 {
			in.chunks[0], in.chunks = nil, in.chunks[1:]
		}
		if n == 0 {
			err = io.EOF
		}
		return n, nil, err
	case in.closed:
		return 0, nil, io.EOF
	}
	if in.changed == nil {
		in.changed = make(chan struct{})
	}
	return 0, in.changed, nil
}
