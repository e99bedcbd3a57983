package childprocess

import (
	"bytes"
	"context"
	"sync"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/natives/net/loopback"
	"nodeglass/vfs"
	"nodeglass/vfs/pipe"
)

// syncRun is a child whose parent does nothing but wait for it.
type syncRun struct {
	launch
	killSignal loader.Signal
	maxBuffer  float64
	// stopReading ends the wait for pipes that the child's own children may hold open.
	stopReading context.CancelFunc

	mu       sync.Mutex
	outputs  []bytes.Buffer
	buffered int
	ended    bool
}

// spawnSync takes (options, stdio), where the options also hold input, timeout, maxBuffer and killSignal.
func spawnSync(p *loader.Process, call goja.FunctionCall) goja.Value {
	options := call.Argument(0)
	r := &syncRun{
		killSignal: loader.Signal(p.Or(realm.Get(options, "killSignal"), int(loader.SIGTERM)).ToInteger()),
		maxBuffer:  realm.Get(options, "maxBuffer").ToFloat(),
		launch:     start(p, options, call.Argument(1), nil),
	}
	result := p.NewObject()
	exit, started := loader.Exit{}, r.err == nil
	if started {
		input, _ := realm.Bytes(realm.Get(options, "input"))
		exit = r.wait(p, bytes.Clone(input), time.Duration(realm.Get(options, "timeout").ToInteger())*time.Millisecond)
	}
	if r.err != nil {
		p.Set(result, "error", spawnError(p, r.err, "spawnSync "+realm.Get(options, "file").String()))
	}
	if !started {
		return p.Assign(result, "status", realm.Null, "signal", realm.Null, "output", realm.Null, "pid", 0)
	}
	output := make([]goja.Value, len(r.pipes))
	for fd, conn := range r.pipes {
		if output[fd] = realm.Null; conn != nil && fd > 0 {
			output[fd] = p.Buffer(r.outputs[fd].Bytes())
		}
	}
	status, signal := statusOf(p, exit)
	return p.Assign(result, "status", status, "signal", signal, "output", p.Array(output...), "pid", r.child.PID())
}

func (r *syncRun) wait(p *loader.Process, input []byte, timeout time.Duration) loader.Exit {
	ctx, cancel := context.WithCancel(p.Context())
	defer cancel()
	r.stopReading, r.outputs = cancel, make([]bytes.Buffer, len(r.pipes))
	if timeout > 0 {
		defer time.AfterFunc(timeout, func() { r.giveUp(vfs.ETIMEDOUT) }).Stop()
	}
	var reading sync.WaitGroup
	for fd, conn := range r.pipes {
		if conn != nil && fd == 0 {
			go feed(ctx, conn, input)
		} else if conn != nil {
			reading.Go(func() { r.collect(ctx, conn, &r.outputs[fd]) })
		}
	}
	exits := make(chan loader.Exit, 1)
	go func() {
		reading.Wait()
		exits <- r.child.Wait()
	}()
	select {
	case exit := <-exits:
		r.mu.Lock()
		defer r.mu.Unlock()
		r.ended = true
		return exit
	case <-p.Context().Done():
		panic(context.Cause(p.Context()))
	}
}

func feed(ctx context.Context, conn *loopback.Conn, input []byte) {
	_, _ = conn.WriteContext(ctx, input) // a child need not read all of it
	conn.CloseWrite()
}

func (r *syncRun) collect(ctx context.Context, conn *loopback.Conn, output *bytes.Buffer) {
	defer conn.Close()
	for chunk := make([]byte, pipe.Capacity); ; {
		n, err := conn.ReadContext(ctx, chunk)
		output.Write(chunk[:n])
		r.mu.Lock()
		r.buffered += n
		overflowed := r.maxBuffer > 0 && float64(r.buffered) > r.maxBuffer
		r.mu.Unlock()
		if overflowed {
			r.giveUp(vfs.ENOBUFS)
		}
		if err != nil {
			return
		}
	}
}

func (r *syncRun) giveUp(reason vfs.Errno) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.err == nil && !r.ended {
		r.err = reason
		r.child.Signal(r.killSignal)
		r.stopReading()
	}
}
