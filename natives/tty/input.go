package tty

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/loop"
	"nodeglass/loader/realm"
	"nodeglass/vfs/pipe"
)

// input reads standard input, one chunk for each request. It takes nothing while nobody asks, so
// what a process leaves unread is there for the next one.
type input struct {
	p          *loader.Process
	handle     *loop.Handle
	buffer     []byte
	pending    *request
	referenced bool
	raw        loader.Terminal // the terminal to restore at exit
}

type request struct {
	cancel    context.CancelFunc
	abandoned chan bool // says, once the goroutine is done, whether it gave up empty-handed
}

func newInput(p *loader.Process) *input {
	kind := "PipeWrap"
	if p.Terminal(0) != nil {
		kind = "TTYWrap"
	}
	in := &input{p: p, handle: p.Loop.NewHandle(kind), buffer: make([]byte, pipe.Capacity), referenced: true}
	in.setPending(nil)
	p.OnExit(func() {
		in.cancelRead()
		if in.raw != nil {
			in.raw.SetRaw(false)
		}
	})
	return in
}

func (in *input) setPending(pending *request) {
	in.pending = pending
	in.setRef(in.referenced)
}

func (in *input) setRef(referenced bool) {
	in.referenced = referenced
	in.handle.SetRef(referenced && in.pending != nil)
}

func (in *input) setRaw(terminal loader.Terminal, raw bool) {
	terminal.SetRaw(raw)
	in.raw = nil
	if raw {
		in.raw = terminal
	}
}

func (in *input) read(callback goja.Value) {
	in.cancelRead() // a second stream on the same descriptor takes over from the first
	ctx, cancel := context.WithCancel(in.p.Context())
	this := &request{cancel, make(chan bool, 1)}
	in.setPending(this)
	in.handle.Go(func() {
		defer cancel()
		abandoned := false
		defer func() { this.abandoned <- abandoned }()
		n, err := in.p.Stdin.ReadContext(ctx, in.buffer)
		abandoned = n == 0 && ctx.Err() != nil
		if !abandoned {
			data := bytes.Clone(in.buffer[:n])
			in.handle.Post(func() { in.deliver(this, callback, data, err) })
		}
	})
}

func (in *input) deliver(done *request, callback goja.Value, data []byte, err error) {
	if in.pending == done {
		in.setPending(nil)
	}
	failure, chunk := realm.Null, realm.Null
	switch {
	case len(data) > 0 || err == nil:
		chunk = in.p.Buffer(data)
	case !errors.Is(err, io.EOF):
		failure = in.p.SystemError(err, "read", "")
	}
	in.p.Call(callback, realm.Undefined, failure, chunk)
}

// cancelRead gives up the pending read, and reports whether its callback will never run.
func (in *input) cancelRead() bool {
	pending := in.pending
	if pending == nil {
		return false
	}
	pending.cancel()
	in.setPending(nil)
	return <-pending.abandoned
}
