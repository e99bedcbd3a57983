//go:build js && wasm

// Command wasm is the program that the browser loads. web/runtime/worker.ts is its other half.
package main

import (
	"context"
	"errors"
	"runtime/debug"
	"sync"
	"syscall/js"

	"nodeglass/loader/engine"
	"nodeglass/wasm/bridge"
	"nodeglass/wasm/sandbox"
)

// addressSpace is somewhat less than the 4 GiB that wasm has. Near it the collector works harder instead of failing.
const addressSpace = 3 << 30

// gcPercent trades memory for time: with one thread, the program stands still while the collector works.
const gcPercent = 400

var host = js.Global().Get("nodeglassHost")

func main() {
	if err := engine.Check(); err != nil {
		panic(err)
	}
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(addressSpace)
	b := bridge.New(post, sandbox.Options{Pause: newPause(), StripTypes: stripTypes})
	host.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		batch := make([]byte, args[0].Length())
		js.CopyBytesToGo(batch, args[0])
		b.Deliver(batch)
		return nil
	}))
	b.Serve()
}

func post(batch []byte) {
	bytes := js.Global().Get("Uint8Array").New(len(batch))
	js.CopyBytesToJS(bytes, batch)
	host.Call("post", bytes)
}

// newPause returns a function that blocks until the worker has taken its messages. Go gives the
// thread back only when every goroutine is blocked, so all who pause together wake together.
func newPause() func() {
	var mu sync.Mutex
	var resumed chan struct{}
	resume := js.FuncOf(func(js.Value, []js.Value) any {
		mu.Lock()
		defer mu.Unlock()
		close(resumed)
		resumed = nil
		return nil
	})
	return func() {
		mu.Lock()
		if resumed == nil {
			resumed = make(chan struct{})
			host.Call("afterMessages", resume)
		}
		wait := resumed
		mu.Unlock()
		<-wait
	}
}

func stripTypes(ctx context.Context, request string) (string, error) {
	type answer struct {
		reply string
		err   error
	}
	answers := make(chan answer, 1)
	var callback js.Func
	callback = js.FuncOf(func(_ js.Value, args []js.Value) any {
		callback.Release()
		if failure := args[0]; failure.Truthy() {
			answers <- answer{err: errors.New(failure.String())}
		} else {
			answers <- answer{reply: args[1].String()}
		}
		return nil
	})
	host.Call("stripTypes", request, callback)
	select {
	case a := <-answers:
		return a.reply, a.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
