// Package engine sets goja up, and is the only code that knows of our patches to it.
//
// patches/ changes goja's own files, and _overlay/ adds files to it. An overlay file offers a
// function with provide, and a file here takes it with patched. Nothing names a patched symbol
// directly, so the project builds and vets against unpatched goja too.
package engine

//go:generate go run nodeglass/scripts/engine

import (
	"errors"

	"github.com/dop251/goja"
)

var errUnprepared = errors.New("the JavaScript engine is not patched, or is out of date: run `go generate ./...`")

// unprepared is set when the linked goja lacks a function that we rely on.
var unprepared bool

// Check reports whether the program was built with the patched engine.
func Check() error {
	if unprepared {
		return errUnprepared
	}
	return nil
}

// New returns a fresh runtime. It panics unless Check passes.
func New() *goja.Runtime {
	if err := Check(); err != nil {
		panic(err)
	}
	return goja.New()
}

// patched returns the function that the overlay provides under name. F may mention only
// types that unpatched goja has; share a record as an alias of an unnamed struct.
func patched[F any](name string) (fn F) {
	provider, ok := any((*goja.Runtime)(nil)).(interface{ Provided(name string) any })
	if ok {
		fn, ok = provider.Provided(name).(F)
	}
	unprepared = unprepared || !ok
	return fn
}
