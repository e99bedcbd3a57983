// Package codec lets Go's compressors be driven as zlib's are: input is pushed in, output pulled out.
package codec

import (
	"bytes"
	"errors"
	"io"
	"iter"
)

// Flush says what must come out once some input has gone in.
type Flush int

// The ways to flush.
const (
	NoFlush   Flush = iota
	SyncFlush       // all that has gone in so far
	FullFlush       // that, and what follows must not refer back
	Finish          // the end of the data
)

// Stream compresses or decompresses.
type Stream interface {
	// Push takes over input. Pull must have come up empty since the last Push.
	Push(input []byte, flush Flush)
	// Pull fills into as far as the input allows. It returns io.EOF at the end of the data.
	Pull(into []byte) (int, error)
	// Unread is how much of the last input lies beyond the end of the data.
	Unread() int
	// Close frees the stream.
	Close()
}

// Request describes a stream of package extra.
type Request struct {
	Class       string      // Node's name for it, such as BrotliCompress
	Params      map[int]int // under the numbers of zlib.constants
	Dictionary  []byte
	PledgedSize *int64
}

// Error is bad data, in zlib's words.
type Error struct {
	Message, Code string
	Errno         int
}

func (e *Error) Error() string { return e.Message }

// Compressor is what Go's writers have in common. Writing to memory, they cannot fail.
type Compressor interface {
	io.WriteCloser
	Flush() error
}

type encoder struct {
	output   bytes.Buffer
	writer   Compressor
	restart  func() // for FullFlush; may be nil
	finished bool
}

// NewEncoder returns the stream of the writer that open makes.
func NewEncoder(open func(output io.Writer) Compressor) Stream {
	e := new(encoder)
	e.writer = open(&e.output)
	return e
}

func (e *encoder) Push(input []byte, flush Flush) {
	if e.finished {
		return
	}
	_, _ = e.writer.Write(input)
	switch flush {
	case SyncFlush, FullFlush:
		if _ = e.writer.Flush(); flush == FullFlush && e.restart != nil {
			e.restart()
		}
	case Finish:
		_, e.finished = e.writer.Close(), true
	}
}

func (e *encoder) Pull(into []byte) (int, error) {
	n, _ := e.output.Read(into)
	if n == 0 && e.finished {
		return 0, io.EOF
	}
	return n, nil
}

func (e *encoder) Unread() int { return 0 }

func (e *encoder) Close() {}

// Decoder runs a reader as a coroutine, which pauses when it has output or lacks input.
type Decoder struct {
	pushed        []byte // the last input, whole
	input, output []byte
	isLast        bool // no more input will come
	isCutShort    bool
	err           error
	pause         func(lacksInput bool) bool
	resume        func() (lacksInput, running bool)
	stop          func()
}

var errStopped = errors.New("stopped")

// NewDecoder returns the stream of decode, which reads from the decoder and writes to it.
func NewDecoder(decode func(d *Decoder) error) *Decoder {
	d := new(Decoder)
	d.resume, d.stop = iter.Pull(func(pause func(bool) bool) {
		d.pause = pause
		if d.err = decode(d); d.err == nil {
			d.err = io.EOF
		} else if errors.Is(d.err, io.EOF) || errors.Is(d.err, io.ErrUnexpectedEOF) {
			d.err = &Error{"unexpected end of file", "Z_BUF_ERROR", -5}
		}
	})
	return d
}

func (d *Decoder) Push(input []byte, flush Flush) {
	d.pushed, d.input, d.isLast = input, input, flush == Finish
}

func (d *Decoder) Pull(into []byte) (n int, err error) {
	for n < len(into) {
		if len(d.output) == 0 {
			if lacksInput, running := d.resume(); lacksInput || !running {
				break
			}
		}
		copied := copy(into[n:], d.output)
		n, d.output = n+copied, d.output[copied:]
	}
	if n > 0 {
		return n, nil
	}
	return 0, d.err
}

func (d *Decoder) Unread() int { return len(d.input) }

func (d *Decoder) Close() { d.stop() }

// Peek returns the next byte without taking it.
func (d *Decoder) Peek() (byte, error) {
	for len(d.input) == 0 {
		if d.isLast {
			d.isCutShort = true
			return 0, io.EOF
		}
		if !d.pause(true) {
			return 0, errStopped
		}
	}
	return d.input[0], nil
}

// ReadByte keeps Go's readers from buffering, so that they take no byte past the end.
func (d *Decoder) ReadByte() (byte, error) {
	next, err := d.Peek()
	if err == nil {
		d.input = d.input[1:]
	}
	return next, err
}

func (d *Decoder) Read(into []byte) (int, error) {
	_, err := d.Peek()
	n := copy(into, d.input)
	d.input = d.input[n:]
	return n, err
}

// IsCutShort reports whether the reader has asked for more than the last of the input.
func (d *Decoder) IsCutShort() bool { return d.isCutShort }

// GiveBack undoes the end of the last Read.
func (d *Decoder) GiveBack(count int) { d.input = d.pushed[len(d.pushed)-len(d.input)-count:] }

func (d *Decoder) Write(output []byte) (int, error) {
	if d.output = output; !d.pause(false) {
		return 0, errStopped
	}
	return len(output), nil
}
