package engine

import "github.com/dop251/goja"

// Location is a stretch of one line of a source. All but Line counts UTF-16 units.
type Location = struct {
	File string
	// Line and Column count from 1, and include the script's offsets.
	Line, Column int
	SourceLine   string
	// Start and Length say what to underline in SourceLine.
	Start, Length int
}

// CallSite is the place that a running function has reached.
type CallSite = struct {
	File         string
	Line, Column int
	Function     string
}

// A Frame stands for a call site in stack traces. Processes may share one.
type Frame = *goja.Program

var (
	// NewFrame returns the frame for a call site.
	NewFrame = patched[func(site CallSite) Frame]("NewFrame")
	// CallSites returns up to limit frames of JavaScript, innermost first.
	CallSites = patched[func(rt *goja.Runtime, limit int) []CallSite]("CallSites")
	// ShowInStack has a function made by NewFunction appear in stack traces as the given frame.
	ShowInStack = patched[func(function *goja.Object, frame Frame)]("ShowInStack")
	// InFrame runs body under a frame that stack traces show.
	InFrame = patched[func(rt *goja.Runtime, frame Frame, body func())]("InFrame")
	// SetStackCode has a new Error's stack open with `name [code]: message`.
	SetStackCode = patched[func(err *goja.Object, code string)]("SetStackCode")
	// ThrowSite returns the place that Node points at when ex is not caught.
	ThrowSite = patched[func(ex *goja.Exception) (at Location, ok bool)]("ThrowSite")
	// ErrorSite returns the place where an Error was made, which Node points at for a rejection.
	ErrorSite = patched[func(err goja.Value) (at Location, ok bool)]("ErrorSite")
)
