package engine

import "github.com/dop251/goja"

var (
	// SetPoll has hook called every few thousand steps of a program. The hook may block. It may
	// also panic with a plain Go value, which no catch, finally or iterator's return sees.
	SetPoll = patched[func(rt *goja.Runtime, hook func())]("SetPoll")
	// Poll counts one step of a long loop in Go, so that the program can be stopped within it.
	Poll = patched[func(rt *goja.Runtime)]("Poll")
	// RunUntil runs body, and abandons it when a poll finds that expired is true. No JavaScript
	// sees that happen, and the runtime stays usable. Calls may nest.
	RunUntil = patched[func(rt *goja.Runtime, expired func() bool, body func()) (stopped bool)]("RunUntil")

	// Descend guards one level of a recursion in Go: it keeps the browser's stack short, and throws
	// a RangeError when too deep.
	Descend = patched[func(rt *goja.Runtime)]("Descend")
	// Ascend leaves that level. It need not be deferred: catching an exception restores the depth.
	Ascend = patched[func(rt *goja.Runtime)]("Ascend")
)
