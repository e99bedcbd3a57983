package proc

import (
	"context"
	"io"
	"sync/atomic"

	"nodeglass/vfs"
	"nodeglass/vfs/pipe"
)

// Stream is what a descriptor of a process refers to. It is a pipe.Reader, a Writer or both; nil is
// /dev/null. It may also be a loader.Terminal, and Shared.
type Stream any

// Writer is a sink whose writes can be abandoned.
type Writer interface {
	io.Writer
	WriteContext(ctx context.Context, data []byte) (int, error)
}

// Shared is a stream that closes once all who hold it have released it.
type Shared interface {
	Hold()
	Release()
}

// Holders makes a stream Shared. It starts out held by whoever made it.
type Holders struct {
	others        atomic.Int32
	OnLastRelease func()
}

// Hold implements Shared.
func (h *Holders) Hold() { h.others.Add(1) }

// Release implements Shared.
func (h *Holders) Release() {
	if h.others.Add(-1) == -1 {
		h.OnLastRelease()
	}
}

// Released reports whether nobody holds the stream any more.
func (h *Holders) Released() bool { return h.others.Load() < 0 }

// Hold holds those of the streams that are Shared.
func Hold(streams ...Stream) {
	for _, stream := range streams {
		if shared, ok := stream.(Shared); ok {
			shared.Hold()
		}
	}
}

// Release undoes Hold.
func Release(streams ...Stream) {
	for _, stream := range streams {
		if shared, ok := stream.(Shared); ok {
			shared.Release()
		}
	}
}

// ReaderOf returns the stream as a source. One that cannot be read is empty.
func ReaderOf(stream Stream) pipe.Reader {
	if reader, ok := stream.(pipe.Reader); ok {
		return reader
	}
	return pipe.Holding(nil)
}

// WriterOf returns the stream as a sink. One that cannot be written discards.
func WriterOf(stream Stream) Writer {
	if writer, ok := stream.(Writer); ok {
		return writer
	}
	return Immediate{io.Discard}
}

// Immediate makes a Writer of an io.Writer that does not block.
type Immediate struct{ io.Writer }

// WriteContext implements Writer.
func (w Immediate) WriteContext(_ context.Context, data []byte) (int, error) { return w.Write(data) }

// File is an open file as a stream.
type File struct {
	*vfs.File
	Holders
}

// NewFile takes file over.
func NewFile(file *vfs.File) *File {
	return &File{File: file, Holders: Holders{OnLastRelease: func() { _ = file.Close() }}} // closing loses nothing in memory
}

// Close releases the file, which stays open while others hold it.
func (f *File) Close() error {
	f.Release()
	return nil
}

// ReadContext implements pipe.Reader.
func (f *File) ReadContext(_ context.Context, into []byte) (int, error) { return f.Read(into) }

// WriteContext implements Writer.
func (f *File) WriteContext(_ context.Context, data []byte) (int, error) { return f.Write(data) }

// Blocking makes a pipe.Reader of an io.Reader that may block for long. It reads only on demand,
// and keeps the result of an abandoned read for the next. It serves one reader at a time.
type Blocking struct {
	source  io.Reader
	pending chan readResult
	result  readResult
	busy    chan struct{}
}

type readResult struct {
	data []byte
	err  error
}

// NewBlocking wraps source.
func NewBlocking(source io.Reader) *Blocking {
	return &Blocking{source: source, busy: make(chan struct{}, 1)}
}

// ReadContext implements pipe.Reader.
func (b *Blocking) ReadContext(ctx context.Context, into []byte) (int, error) {
	select {
	case b.busy <- struct{}{}:
		defer func() { <-b.busy }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	for len(into) > 0 && len(b.result.data) == 0 && b.result.err == nil {
		if b.pending == nil {
			b.pending = make(chan readResult, 1)
			go b.fetch(len(into), b.pending)
		}
		select {
		case b.result = <-b.pending:
			b.pending = nil
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
	if len(b.result.data) == 0 {
		return 0, b.result.err
	}
	n := copy(into, b.result.data)
	b.result.data = b.result.data[n:]
	return n, nil
}

func (b *Blocking) fetch(size int, results chan<- readResult) {
	data := make([]byte, size)
	n, err := b.source.Read(data)
	results <- readResult{data[:n], err}
}
