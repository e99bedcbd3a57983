// Package shell is the sandbox's shell, built on mvdan.cc/sh, and the commands that it comes with.
package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"nodeglass/loader"
	"nodeglass/natives/childprocess/proc"
	"nodeglass/natives/http/wire"
	"nodeglass/vfs"
	"nodeglass/wasm/npm"
)

// Main is a program. It returns its exit code, and must return soon after the process's context ends.
type Main func(p *Process) int

// Process is all that a program is handed.
type Process struct {
	context.Context
	System
	Args    []string
	Env     []string
	Files   *vfs.View
	Streams [3]proc.Stream
}

// System is the sandbox as one process sees it.
type System interface {
	proc.Spawner
	Kill(pid int, signal loader.Signal) error
	Processes() []ProcessInfo
	// Fetch sends a request whose target is a whole URL. The caller calls done when it has read enough.
	Fetch(ctx context.Context, request wire.Head, body []byte) (response *wire.Message, done func(), err error)
	// Registry returns nil unless this process may download packages.
	Registry() *npm.Registry
	// Yield lets others run. It fails once the job has been killed, or has used the memory up.
	Yield() error
	// Crash ends the process for a Go panic that was recovered on any of its goroutines.
	Crash(cause any)
}

// ProcessInfo is a line of the process table.
type ProcessInfo struct {
	PID  int
	Args []string
}

// boundStream reads or writes a stream for as long as a context lasts.
type boundStream struct {
	ctx    context.Context
	system System
	stream proc.Stream
}

func (b boundStream) Read(into []byte) (int, error) {
	if err := b.system.Yield(); err != nil {
		return 0, err
	}
	return proc.ReaderOf(b.stream).ReadContext(b.ctx, into)
}

func (b boundStream) Write(data []byte) (int, error) {
	if err := errors.Join(b.system.Yield(), b.ctx.Err()); err != nil {
		return 0, err
	}
	return proc.WriterOf(b.stream).WriteContext(b.ctx, data)
}

func (b boundStream) Close() error { return nil }

func (p *Process) bind(stream proc.Stream) boundStream { return boundStream{p, p.System, stream} }
func (p *Process) stdout() io.Writer                   { return p.bind(p.Streams[1]) }
func (p *Process) stderr() io.Writer                   { return p.bind(p.Streams[2]) }

// terminal returns the terminal that standard output goes to, or nil.
func (p *Process) terminal() loader.Terminal {
	terminal, _ := p.Streams[1].(loader.Terminal)
	return terminal
}

// print writes text to standard output.
func (p *Process) print(text string) error {
	_, err := io.WriteString(p.stdout(), text)
	return err
}

// open opens a file, taking /dev/stdin and its like for the given streams.
func (p *Process) open(name string, flags, perm int, streams [3]proc.Stream) (io.ReadWriteCloser, error) {
	file, err := p.Files.OpenFile(name, flags, perm)
	if err != nil {
		return nil, err
	}
	if fd, isStdio := file.Stdio(); isStdio {
		return p.bind(streams[fd]), file.Close()
	}
	return proc.NewFile(file), nil
}

// complain reports a problem in the name of the program, and returns the exit code for it.
func (p *Process) complain(format string, args ...any) int {
	program := p.Args[0][strings.LastIndexByte(p.Args[0], '/')+1:]
	fmt.Fprintf(p.stderr(), "%s: %s\n", program, fmt.Sprintf(format, args...))
	return 1
}

// Fail reports what went wrong with subject, and returns the exit code for it.
func (p *Process) Fail(subject string, err error) int {
	if errors.Is(err, vfs.EPIPE) {
		return 128 + int(loader.SIGPIPE)
	}
	return p.complain("%s: %s", subject, describe(err))
}

// finish returns the exit code of a program whose last act had this result.
func (p *Process) finish(err error) int {
	if err != nil {
		return p.Fail("write error", err)
	}
	return 0
}

// each does something for each operand, reports the failures, and returns the exit code.
func (p *Process) each(operands []string, do func(operand string) error) (code int) {
	if len(operands) == 0 {
		return p.complain("missing operand")
	}
	for _, operand := range operands {
		if err := do(operand); err != nil {
			code = p.Fail(operand, err)
		}
	}
	return code
}

// cWording is the C library's text for those errors that libuv words differently.
var cWording = map[vfs.Errno]string{
	vfs.EEXIST: "File exists", vfs.EISDIR: "Is a directory", vfs.ELOOP: "Too many levels of symbolic links",
}

func describe(err error) string {
	if errno, ok := errors.AsType[vfs.Errno](err); ok && cWording[errno] != "" {
		return cWording[errno]
	}
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}
