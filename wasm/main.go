//go:build js && wasm

// Command wasm is the program that the browser loads. web/runtime/worker.ts is its other half.
package main

import (
	"runtime/debug"
	"sync"
	"syscall/js"

	"nodeglass/loader/engine"
	"nodeglass/wasm/bridge"
	"nodeglass/wasm/jsbytes"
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
		b.Deliver(jsbytes.FromJS(args[0]))
		return nil
	}))
	b.Serve()
}

func post(batch []byte) { host.Call("post", jsbytes.ToJS(batch)) }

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
