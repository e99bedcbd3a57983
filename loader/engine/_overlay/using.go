package goja

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// resourcesBindingName holds a scope's resourceList. It must not be a valid identifier.
const resourcesBindingName = " resources"

func isUsing(statement ast.Statement) bool {
	declaration, ok := statement.(*ast.LexicalDeclaration)
	return ok && declaration.Using != ast.NotUsing
}

// compileDisposing compiles body as if in a try block whose finally block disposes of the
// resources that the current scope has declared by then.
func (c *compiler) compileDisposing(body func()) {
	resources, _ := c.scope.bindNameLexical(resourcesBindingName, true, 0)
	c.emit(newResourceList{})
	resources.emitInitP()

	c.block = &block{typ: blockTry, outer: c.block}
	start := len(c.p.code)
	c.emit(nil)
	body()
	c.emit(enterFinally{})
	c.p.code[start] = try{finallyOffset: int32(len(c.p.code) - start)}

	loop := len(c.p.code)
	c.emit(nil)
	resources.emitGet()
	next := len(c.p.code)
	c.emit(nil, await, pop, jump(2))
	c.p.code[loop] = try{catchOffset: int32(len(c.p.code) - loop)}
	c.emit(recordDisposalFailure{}, leaveTry{})
	c.emit(jump(loop - len(c.p.code)))
	c.p.code[next] = disposeResources(len(c.p.code) - next)
	c.emit(leaveTry{}, leaveFinally{})
	c.leaveBlock()
}

// emitUse adds the value of a variable that has just been initialized to its scope's resources.
func (c *compiler) emitUse(target ast.BindingTarget, at ast.Node, kind ast.UsingKind) {
	c.scope.boundNames[resourcesBindingName].emitGet()
	c.scope.boundNames[target.(*ast.Identifier).Name].emitGet()
	c.addSrcMap(at)
	c.emit(addResource{async: kind == ast.AwaitUsing})
}

// compileForInOfBody compiles one turn of a loop whose variable is already bound.
func (c *compiler) compileForInOfBody(into ast.ForInto, body ast.Statement, needResult bool) {
	declaration, ok := into.(*ast.ForDeclaration)
	if !ok || declaration.Using == ast.NotUsing {
		c.compileStatement(body, needResult)
		return
	}
	c.compileDisposing(func() {
		c.emitUse(declaration.Target, declaration.Target, declaration.Using)
		c.compileStatement(body, needResult)
	})
}

// compileForUsing compiles `for (using x = a; b; c)` as `{ using x = a; for (; b; c) }`, if that is what loop is.
func (c *compiler) compileForUsing(loop *ast.ForStatement, needResult bool, label unistring.String) bool {
	head, ok := loop.Initializer.(*ast.ForLoopInitializerLexicalDecl)
	if !ok || head.LexicalDeclaration.Using == ast.NotUsing {
		return false
	}
	rest := *loop
	rest.Initializer = nil
	var statement ast.Statement = &rest
	if label != "" {
		statement = &ast.LabelledStatement{Label: &ast.Identifier{Name: label, Idx: loop.For}, Statement: statement}
	}
	c.compileBlockStatement(&ast.BlockStatement{List: []ast.Statement{&head.LexicalDeclaration, statement}}, needResult)
	return true
}

type resource struct {
	// dispose is nil for `await using x = null`, which only demands that the scope awaits once.
	dispose func() Value
	async   bool
}

// A resourceList is the value of the hidden binding.
type resourceList struct {
	valueNull
	resources              []resource
	needsAwait, hasAwaited bool
}

type newResourceList struct{}

func (newResourceList) exec(vm *vm) {
	vm.push(&resourceList{})
	vm.pc++
}

type addResource struct{ async bool }

func (a addResource) exec(vm *vm) {
	list := vm.stack[vm.sp-2].(*resourceList)
	if dispose := vm.r.disposeMethod(vm.peek(), a.async); dispose != nil || a.async {
		list.resources = append(list.resources, resource{dispose, a.async})
	}
	vm.sp -= 2
	vm.pc++
}

// disposeResources goes on until there is something to await, and pushes that. It jumps when done.
type disposeResources int32

func (done disposeResources) exec(vm *vm) {
	if pending := vm.pop().(*resourceList).disposeUntilAwait(); pending != nil {
		vm.push(pending)
		vm.pc++
	} else {
		vm.pc += int(done)
	}
}

func (l *resourceList) disposeUntilAwait() Value {
	for len(l.resources) > 0 {
		last := l.resources[len(l.resources)-1]
		if !last.async && l.needsAwait && !l.hasAwaited {
			break
		}
		l.resources = l.resources[:len(l.resources)-1]
		if last.dispose == nil {
			l.needsAwait = true
		} else if result := last.dispose(); last.async {
			l.hasAwaited = true
			return nilSafe(result)
		}
	}
	if l.needsAwait && !l.hasAwaited {
		l.needsAwait = false
		return _undefined
	}
	return nil
}

// recordDisposalFailure makes the error on the stack part of what the finally block ends with.
type recordDisposalFailure struct{}

func (recordDisposalFailure) exec(vm *vm) {
	failure := vm.pop()
	const finallyDepth = 2 // beneath the frame that caught the error
	if earlier := vm.tryStack[len(vm.tryStack)-finallyDepth].exception; earlier != nil {
		failure = vm.r.newSuppressedError(failure, earlier.val)
	}
	vm.tryStack[len(vm.tryStack)-finallyDepth].exception = vm.exceptionFromValue(failure)
	vm.pc++
}

func (r *Runtime) asyncIteratorProto_asyncDispose(call FunctionCall) Value {
	result := r.newPromiseCapability(r.getPromise())
	result.try(func() {
		method := toMethod(r.getVStr(call.This, "return"))
		if method == nil {
			result.resolve(_undefined)
			return
		}
		r.awaitThen(method(FunctionCall{This: call.This}), func(Value) { result.resolve(_undefined) }, result.reject)
	})
	return result.promise
}
