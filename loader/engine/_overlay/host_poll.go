package goja

import (
	"runtime"
	"sync/atomic"
)

// pollInterval is the number of steps between two calls of the embedder's hook.
const pollInterval = 4096

// polling is the part of a vm that lets the embedder in while a program runs.
type polling struct {
	untilPoll int
	pollHook  func()
	deadlines []*deadline
}

// A deadline is also the panic that unwinds to the call that set it.
type deadline struct{ expired func() bool }

func init() {
	provide("SetPoll", func(r *Runtime, hook func()) { r.vm.pollHook = hook })
	provide("Poll", func(r *Runtime) { r.vm.tick() })
	provide("RunUntil", func(r *Runtime, expired func() bool, body func()) bool { return r.vm.runUntil(expired, body) })
}

// tick counts one step of a loop that may be long.
func (vm *vm) tick() {
	if vm.untilPoll--; vm.untilPoll < 0 {
		vm.poll()
	}
}

func (vm *vm) poll() {
	if atomic.LoadUint32(&vm.interrupted) != 0 {
		vm.interruptLock.Lock()
		defer vm.interruptLock.Unlock()
		interruption := &InterruptedError{iface: vm.interruptVal}
		interruption.stack = vm.captureStack(nil, 0)
		panic(interruption)
	}
	vm.untilPoll = pollInterval
	if vm.pollHook != nil {
		vm.pollHook()
	}
	for _, limit := range vm.deadlines {
		if limit.expired() {
			panic(limit)
		}
	}
}

func (vm *vm) runUntil(expired func() bool, body func()) (stopped bool) {
	limit, outer := &deadline{expired}, vm.deadlines
	vm.deadlines = append(outer, limit)
	defer func() {
		vm.deadlines = outer
		x := recover()
		if stopped = x == limit; x != nil && !stopped {
			panic(x)
		}
	}()
	if ex := vm.try(body); ex != nil {
		panic(ex)
	}
	return false
}

// isThrown tells a JavaScript exception from a panic that no program may intercept.
func isThrown(x any) bool {
	switch x.(type) {
	case Value, *Exception, typeError, referenceError, rangeError, syntaxError:
		return true
	}
	return false
}

// catchPanic returns what f panics with, one native level down. Handling the panic after the
// deferred call has returned keeps panics from nesting, which makes deep unwinding quadratic.
func (vm *vm) catchPanic(f func()) (x any) {
	depth := vm.nesting.Depth
	defer func() {
		vm.nesting.Depth = depth
		x = recover()
		if fault, ok := x.(runtime.Error); ok && vm.exceptionFromValue(fault) == nil {
			vm.handleThrow(fault) // panics here, where the traceback still shows the bug
		}
	}()
	vm.descend()
	f()
	return nil
}

// abandonIterators forgets the iterators above length, so that none of them is closed.
func (vm *vm) abandonIterators(length uint32) {
	clear(vm.iterStack[length:])
}
