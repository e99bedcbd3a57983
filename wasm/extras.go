//go:build js && wasm

package main

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"syscall/js"
)

// loadedExtras holds what loadExtra has returned, by name.
var loadedExtras sync.Map

// loadExtra returns what a wasm file that is downloaded apart provides (see web/runtime/extras.ts).
// The first time, it blocks until the file has come.
func loadExtra(ctx context.Context, name string) (js.Value, error) {
	if provided, isLoaded := loadedExtras.Load(name); isLoaded {
		return provided.(js.Value), nil
	}
	answers := make(chan []js.Value, 1)
	var callback js.Func
	callback = js.FuncOf(func(_ js.Value, args []js.Value) any {
		callback.Release()
		answers <- args
		return nil
	})
	host.Call("loadExtra", name, callback)
	select {
	case answer := <-answers:
		if failure := answer[0]; !failure.IsNull() {
			return js.Undefined(), errors.New(failure.String())
		}
		loadedExtras.Store(name, answer[1])
		return answer[1], nil
	case <-ctx.Done():
		return js.Undefined(), ctx.Err()
	}
}

func stripTypes(ctx context.Context, request string) (reply string, err error) {
	strip, err := loadExtra(ctx, "typescript")
	if err != nil {
		return "", err
	}
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	return strip.Invoke(request).String(), nil
}
