// This program does what makes the runtime read its tables of functions.
package main

import (
	"runtime"
	"runtime/debug"
)

// sum grows the stack while it holds pointers, and collects at the bottom.
func sum(depth int) int {
	if depth == 0 {
		runtime.GC()
		return 0
	}
	value := &[]*int{new(depth)}
	below := sum(depth - 1)
	return below + *(*value)[0]
}

func tooDeepToRecover() { println("indirect recover:", recover() != nil) }

func inlinedIntoWrapper(int) { tooDeepToRecover() }

func fail(index int) {
	defer func() { println(recover().(error).Error()) }()
	defer inlinedIntoWrapper(index)
	println([]int{1}[index])
}

func main() {
	println(sum(10000))
	fail(3)
	println(string(debug.Stack()))
}
