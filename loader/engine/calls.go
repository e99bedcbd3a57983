package engine

import "github.com/dop251/goja"

// These act as the language's own operations do: an exception is a panic that JavaScript can catch.
var (
	// Call calls fn.
	Call = patched[func(rt *goja.Runtime, fn, this goja.Value, args ...goja.Value) goja.Value]("Call")
	// Construct evaluates `new constructor(...args)`.
	Construct = patched[func(rt *goja.Runtime, constructor goja.Value, args ...goja.Value) *goja.Object]("Construct")
	// IsFunction reports whether v can be called.
	IsFunction = patched[func(v goja.Value) bool]("IsFunction")
	// IsArray is Array.isArray.
	IsArray = patched[func(v goja.Value) bool]("IsArray")
	// NewFunction returns a function that is not a constructor.
	NewFunction = patched[func(rt *goja.Runtime, name string, length int, body func(goja.FunctionCall) goja.Value) *goja.Object]("NewFunction")
	// NewArray returns an array that takes over items.
	NewArray = patched[func(rt *goja.Runtime, items []goja.Value) *goja.Object]("NewArray")
	// Set assigns to a property as strict code does.
	Set = patched[func(o *goja.Object, key string, v goja.Value)]("Set")
	// Define and DefineSymbol define a data property.
	Define       = patched[func(o *goja.Object, key string, v goja.Value, writable, enumerable, configurable bool)]("Define")
	DefineSymbol = patched[func(o *goja.Object, key *goja.Symbol, v goja.Value, writable, enumerable, configurable bool)]("DefineSymbol")
	// Intrinsic returns a global as the language made it, whatever the program has done to it since.
	Intrinsic = patched[func(rt *goja.Runtime, name string) *goja.Object]("Intrinsic")
	// ViewBytes returns the memory behind a typed array or a DataView, without copying.
	ViewBytes = patched[func(v goja.Value) (bytes []byte, ok bool)]("ViewBytes")
	// SetPromiseHook has hook, which may be nil, told of promises: "parent" before one is derived from it, "made",
	// "derived" before the reaction that will settle it is added, and "settled".
	SetPromiseHook = patched[func(rt *goja.Runtime, hook func(event string, promise *goja.Object))]("SetPromiseHook")
	// TakeJobs hands each promise job to enqueue, instead of running it when the stack empties.
	TakeJobs = patched[func(rt *goja.Runtime, enqueue func(job func()))]("TakeJobs")
)
