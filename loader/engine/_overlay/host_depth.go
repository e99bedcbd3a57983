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

// callFromGo runs a built-in for another built-in. It gets a frame, and counts as a level, since
// built-ins can call one another without end.
func (f *nativeFuncObject) callFromGo(call FunctionCall) Value {
	vm := f.val.runtime.vm
	vm.descend()
	vm.pushCtx()
	vm.push(call.This)
	vm.push(f.val)
	vm.prg, vm.sb, vm.args = nil, vm.sp, 0
	result := f.f(call)
	vm.sp -= 2
	vm.popCtx()
	vm.ascend()
	return nilSafe(result)
}

// enter is descend for use with defer, where a method has many ways out.
func (o *baseObject) enter() *vm {
	vm := o.val.runtime.vm
	vm.descend()
	return vm
}

// maxSyntaxDepth is far above the parser's own limit, which left-leaning chains do not count towards.
const maxSyntaxDepth = 100000

func (c *compiler) enter() *compiler {
	if !c.nesting.Enter(maxSyntaxDepth) {
		c.throwSyntaxError(0, string(errStackOverflow))
	}
	return c
}

func (c *compiler) leave() { c.nesting.Depth-- }

// constancy remembers whether an expression is constant, which each link of a chain would ask again.
type constancy struct{ known, value bool }

func (m *constancy) of(c *compiler, decide func() bool) bool {
	if !m.known {
		defer c.enter().leave()
		m.known, m.value = true, decide()
	}
	return m.value
}

// maxArguments is about what fits on V8's stack.
const maxArguments = 1 << 17

func checkArgumentCount(count int64) {
	if count > maxArguments {
		panic(errStackOverflow)
	}
}
