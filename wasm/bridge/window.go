package bridge

import (
	"context"
	"sync/atomic"
)

const (
	// windowSize is how many bytes of output may be on their way to the reader, or waiting for it.
	windowSize = 256 << 10
	pieceSize  = 64 << 10
)

var streamNames = [...]string{1: "stdout", 2: "stderr"}

// window carries the output of one job or terminal, no faster than the page consumes it.
type window struct {
	session    *session
	id         int
	unconsumed atomic.Int64
	opened     chan struct{}
}

// write is a sandbox.Sink.
func (w *window) write(ctx context.Context, fd int, data []byte) {
	for len(data) > 0 {
		w.awaitRoom(ctx)
		piece := data[:min(len(data), pieceSize)]
		data = data[len(piece):]
		w.unconsumed.Add(int64(len(piece)))
		w.session.outbox.addOutput(streamNames[fd], w.id, piece)
		w.session.outputPacer.request()
		if len(data) > 0 && ctx.Err() != nil {
			return
		}
	}
}

func (w *window) awaitRoom(ctx context.Context) {
	if w.unconsumed.Load() < windowSize {
		return
	}
	w.session.outbox.flush()
	for w.unconsumed.Load() >= windowSize {
		select {
		case <-w.opened:
		case <-ctx.Done():
			return
		}
	}
	w.consumed(0) // another writer may be waiting too
}

func (w *window) consumed(bytes int) {
	w.unconsumed.Add(-int64(bytes))
	select {
	case w.opened <- struct{}{}:
	default:
	}
}
