//go:build js && wasm

// Command compression is Brotli and Zstandard as a program of their own, which the worker starts when
// they are first needed. Its functions are those of codec.Stream, and wasm/compression.go calls them.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"runtime"
	"runtime/metrics"
	"syscall/js"

	"nodeglass/natives/zlib/codec"
	"nodeglass/natives/zlib/extra"
	"nodeglass/wasm/jsbytes"
)

// memoryBudget is for all open streams together: the sandbox's own limit cannot see this program's memory.
const memoryBudget = 1 << 30

var errOutOfMemory = &codec.Error{Message: "Out of memory", Code: "Z_MEM_ERROR", Errno: -4}

var (
	streams = map[int]codec.Stream{}
	lastID  int
)

func main() {
	js.Global().Set("nodeglassCompression", map[string]any{
		"open": js.FuncOf(open), "push": method(push), "pull": method(pull),
		"unread": method(func(id int, _ []js.Value) any { return streams[id].Unread() }),
		"close":  method(closeStream),
	})
	select {}
}

func method(call func(id int, args []js.Value) any) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any { return call(args[0].Int(), args[1:]) })
}

// open takes a codec.Request as JSON, and gives the stream's id.
func open(_ js.Value, args []js.Value) any {
	var request codec.Request
	_ = json.Unmarshal([]byte(args[0].String()), &request) // the other program wrote it
	lastID++
	streams[lastID] = extra.Open(request)
	return lastID
}

// push gives a codec.Error as JSON if there is no memory for the work.
func push(id int, args []js.Value) any {
	if isOverBudget() {
		return describe(errOutOfMemory)
	}
	streams[id].Push(jsbytes.FromJS(args[0]), codec.Flush(args[1].Int()))
	return nil
}

// pull gives bytes, null at the end, or a codec.Error as JSON.
func pull(id int, args []js.Value) any {
	if isOverBudget() {
		return describe(errOutOfMemory)
	}
	output := make([]byte, args[0].Int())
	n, err := streams[id].Pull(output)
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return describe(err)
	}
	return jsbytes.ToJS(output[:n])
}

func closeStream(id int, _ []js.Value) any {
	if stream, isOpen := streams[id]; isOpen {
		stream.Close()
		delete(streams, id)
	}
	return nil
}

func describe(failure error) string {
	text, _ := json.Marshal(failure)
	return string(text)
}

func isOverBudget() bool {
	if heapSize() <= memoryBudget {
		return false
	}
	runtime.GC()
	return heapSize() > memoryBudget
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
