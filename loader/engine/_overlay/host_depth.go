package goja

// maxDepth bounds both the calls in progress and the levels of recursion through Go. It is a little
// more than the smallest frames reach in Node's default stack.
const maxDepth = 14000

const errStackOverflow = rangeError("Maximum call stack size exceeded")

func init() {
	provide("Descend", func(r *Runtime) { r.vm.descend() })
	provide("Ascend", func(r *Runtime) { r.vm.ascend() })
}

// descend enters a level of recursion in Go. Whatever catches an exception restores the depth.
func (vm *vm) descend() {
	if !vm.nesting.Enter(maxDepth) {
		panic(errStackOverflow)
	}
}

func (vm *vm) ascend() { vm.nesting.Depth-- }

// callDepth leaves out the spare frame that each call from Go pushes.
func (vm *vm) callDepth() int { return len(vm.callStack) - max(vm.nesting.Depth-1, 0) }
