// Package nesting keeps recursion in Go within what a browser's stack can hold.
package nesting

import "runtime"

// levelsPerUnwind is how many levels may pile up on the browser's stack, which holds about 250.
const levelsPerUnwind = 24

// Counter counts the levels of one recursion. Its owner leaves a level by lowering Depth.
type Counter struct {
	Depth int
	// base is the number of levels that are no longer on the browser's stack.
	base int
}

// Enter goes one level down, and reports whether that is within limit.
func (c *Counter) Enter(limit int) bool {
	c.base = min(c.base, c.Depth)
	c.Depth++
	if runtime.GOARCH == "wasm" && c.Depth-c.base >= levelsPerUnwind {
		// Go's own stack is on the heap. To switch goroutines it unwinds the browser's stack,
		// and comes back with only the top frame on it.
		runtime.Gosched()
		c.base = c.Depth
	}
	return c.Depth <= limit
}
