package loader

import (
	"context"
	"io"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/loader/trace"
)

// Terminal is implemented by a standard stream that is a TTY.
type Terminal interface {
	Size() (columns, rows int)
	// SetRaw turns line editing, echo and Ctrl+C off, or on again.
	SetRaw(raw bool)
}

var streamNames = [...]string{"stdin", "stdout", "stderr"}

// Terminal returns the terminal that a descriptor is attached to, or nil.
func (p *Process) Terminal(fd int) Terminal {
	streams := [...]any{p.Stdin, p.Stdout, p.Stderr}
	if fd < 0 || fd >= len(streams) {
		return nil
	}
	terminal, _ := streams[fd].(Terminal)
	return terminal
}

// ReadStdin blocks the process until standard input has bytes, or ends with io.EOF.
func (p *Process) ReadStdin(into []byte) (int, error) {
	defer p.checkStopped()
	return p.Stdin.ReadContext(p.ctx, into)
}

// Write writes to standard output (fd 1) or standard error (fd 2), blocking while the reader lags.
func (p *Process) Write(fd int, data []byte) (err error) {
	defer p.checkStopped()
	if p.Trace.On() {
		p.note(trace.Event{Type: trace.Write, Number: fd, Text: string(data)})
	}
	out := p.Stdout
	if fd == 2 {
		out = p.Stderr
	}
	if cancellable, ok := out.(contextWriter); ok {
		_, err = cancellable.WriteContext(p.ctx, data)
	} else {
		_, err = out.Write(data)
	}
	return err
}

type contextWriter interface {
	io.Writer
	WriteContext(ctx context.Context, data []byte) (int, error)
}

// Stream returns process.stdout or process.stderr if the program has touched it, and so may have
// patched it. Until then the console calls Write, and no stream code is loaded.
func (p *Process) Stream(fd int) (stream *goja.Object, touched bool) {
	return p.streams[fd], p.streams[fd] != nil
}

// report writes one of Node's own messages to standard error.
func (p *Process) report(text string) {
	_ = p.Write(2, []byte(text)) // there is nowhere left to report a failure
}

func (p *Process) setupStdio() {
	for fd, name := range streamNames {
		p.Accessor(p.Object, name, realm.ReadOnly, func(goja.Value) goja.Value {
			if p.streams[fd] == nil {
				p.streams[fd] = p.Invoke(p.Builtin("internal/tty/stdio"), "open", p.ToValue(fd)).ToObject(p.Runtime)
			}
			return p.streams[fd]
		}, nil)
	}
}
