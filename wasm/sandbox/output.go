package sandbox

import (
	"context"
	"sync/atomic"
)

// Sink takes standard output (fd 1) or standard error (fd 2). To slow the program it may block, but
// no longer than ctx lasts, and it takes a short write even when ctx has ended.
type Sink func(ctx context.Context, fd int, data []byte)

// ended is a context for writes that must not wait.
var ended = func() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}()

// output leads the two output streams of a job or a terminal to a sink, up to the limit.
type output struct {
	sink       Sink
	limit      int64
	written    atomic.Int64
	onOverflow func()
}

func (o *output) write(ctx context.Context, fd int, data []byte) {
	size := int64(len(data))
	room := o.limit - (o.written.Add(size) - size)
	if room < 0 {
		return
	}
	o.sink(ctx, fd, data[:min(size, room)])
	if size > room {
		o.sink(ended, 2, []byte("\nnodeglass: stopped at the output limit of "+sizeText(o.limit)+"\n"))
		o.onOverflow()
	}
}

// outputStream is a proc.Writer.
type outputStream struct {
	output *output
	fd     int
}

// Write is for last words, and so does not wait for the reader.
func (s outputStream) Write(data []byte) (int, error) { return s.WriteContext(ended, data) }

func (s outputStream) WriteContext(ctx context.Context, data []byte) (int, error) {
	s.output.write(ctx, s.fd, data)
	return len(data), nil
}
