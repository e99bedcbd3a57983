// This program does what makes the runtime read its table of functions, or resume a function halfway.
package main

import (
	"bytes"
	"iter"
	"reflect"
	"runtime"
	"runtime/debug"
	"sync"
	"syscall/js"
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

func report() {
	runtime.GC()
	println(recover().(error).Error())
}

func fail(index int) {
	defer report()
	defer inlinedIntoWrapper(index)
	println([]int{1}[index])
}

type node struct {
	next  *node
	value int
}

// lastOf fails a nil check in a loop. Its defers are in a loop too, so they are not open-coded.
func lastOf(list *node) (last int) {
	for range 1 {
		defer report()
	}
	for ; ; list = list.next {
		last = list.value
	}
}

// buildTogether has goroutines take turns in the middle of loops, while the collector runs all the time.
func buildTogether() (list *node) {
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	var group sync.WaitGroup
	values := make(chan int)
	group.Go(func() {
		for value := range values {
			list = &node{list, value}
		}
	})
	next, stop := iter.Pull(func(yield func(int) bool) {
		for i := 7; i < 20000 && yield(i); i++ {
		}
	})
	defer stop()
	for value, more := next(); more; value, more = next() {
		values <- value
	}
	close(values)
	group.Wait()
	return list
}

// throughOthers moves the stack while the host and a function made by reflection are on it.
func throughOthers() int {
	callback := js.FuncOf(func(_ js.Value, args []js.Value) any { return sum(args[0].Int()) })
	return reflect.MakeFunc(reflect.TypeOf(sum), func(args []reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.ValueOf(callback.Invoke(args[0].Int()).Int())}
	}).Interface().(func(int) int)(1000)
}

// compareAll counts the wrong answers for texts that differ in one place.
func compareAll() (wrong int) {
	for length := range 30 {
		for at := range length {
			low, high := make([]byte, length), make([]byte, length)
			high[at] = 0x80
			if bytes.Equal(low, high) || bytes.Compare(low, high) >= 0 || !bytes.Equal(low[:at], high[:at]) || bytes.Compare(high[:at], low) >= 0 {
				wrong++
			}
		}
	}
	return wrong
}

func main() {
	println(compareAll())
	println(throughOthers())
	println(sum(10000))
	fail(3)
	println(lastOf(buildTogether()))
}
