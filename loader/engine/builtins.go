package engine

import "github.com/dop251/goja"

var (
	// DisposeSymbols returns Symbol.dispose and Symbol.asyncDispose.
	DisposeSymbols = patched[func() (dispose, asyncDispose *goja.Symbol)]("DisposeSymbols")
	// BufferTraits describes an ArrayBuffer or a SharedArrayBuffer. maxLength is -1 unless it can be resized.
	BufferTraits = patched[func(buffer *goja.Object) (shared bool, maxLength int)]("BufferTraits")
	// NewBuffer returns an ArrayBuffer or a SharedArrayBuffer over data, with the traits that BufferTraits reports.
	NewBuffer = patched[func(rt *goja.Runtime, data []byte, shared bool, maxLength int) *goja.Object]("NewBuffer")
	// NewClass returns a constructor like the language's own. construct is given the prototype for the
	// new object, or nil when it is called without new.
	NewClass = patched[func(rt *goja.Runtime, name string, length int, construct func(call goja.FunctionCall, prototype *goja.Object) *goja.Object) (constructor, prototype *goja.Object)]("NewClass")
	// NewErrorClass returns a subclass of Error that is built like TypeError.
	NewErrorClass = patched[func(rt *goja.Runtime, name string) *goja.Object]("NewErrorClass")
	// ParseJSON is JSON.parse, whatever the program has done to it.
	ParseJSON = patched[func(rt *goja.Runtime, text string) goja.Value]("ParseJSON")
	// SetTaskPoster gives WeakRef, FinalizationRegistry and Atomics.waitAsync their event loop. post is
	// called on any goroutine; it runs task as a callback of a later turn, without keeping the loop alive.
	SetTaskPoster = patched[func(rt *goja.Runtime, post func(task func()))]("SetTaskPoster")
	// HideUnreleased removes what goja has and Node.js 24 lacks, such as Iterator.zip. Call it on a fresh runtime.
	HideUnreleased = patched[func(rt *goja.Runtime)]("HideUnreleased")
)
