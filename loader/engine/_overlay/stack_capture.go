package goja

import (
	"strings"

	"github.com/dop251/goja/unistring"
)

// constructingNatively in vm.args marks the frame of a built-in that was reached by `new`.
const constructingNatively = -1

// frameDetail is what V8 knows of a frame besides its position.
type frameDetail struct {
	function  *Object
	receiver  Value
	newTarget Value
	awaiting  bool
	element   *promiseElement
}

// A frameLabel stands for a function of the embedder's that has no source.
type frameLabel = hostCallSite

// promiseElement ties a reaction to the Promise.all, allSettled or any that waits for it.
type promiseElement struct {
	combinator string
	index      int
	result     *Object
}

// jsFunction is a function that was written in JavaScript.
type jsFunction interface{ jsFunc() *baseJsFuncObject }

func (f *baseJsFuncObject) jsFunc() *baseJsFuncObject { return f }

// frames yields the frames that a stack trace shows, innermost first, and then those that await them.
func (vm *vm) frames(yield func(StackFrame) bool) {
	var ctx context
	vm.saveCtx(&ctx)
	var inner StackFrame
	for i := len(vm.callStack); i >= 0; i-- {
		if i < len(vm.callStack) {
			ctx = vm.callStack[i]
		}
		frame, shown := frameOf(&ctx, vm.stack)
		if !shown {
			continue
		}
		// A loop resumes a generator directly, where V8 goes through its next method.
		if frame.prg != nil && inner.isGenerator() && !yield(StackFrame{funcName: unistring.NewFromString(inner.functionName() + ".next")}) {
			return
		}
		if inner = frame; !yield(frame) {
			return
		}
	}
	awaitingFrames(vm.runningReaction, yield)
}

func (f *StackFrame) isGenerator() bool {
	if f.function == nil || f.prg == nil || f.prg.asyncGenerator {
		return false
	}
	switch f.function.self.(type) {
	case *generatorFuncObject, *generatorMethodFuncObject:
		return true
	}
	return false
}

func frameOf(ctx *context, stack []Value) (frame StackFrame, shown bool) {
	var callee *Object
	if ctx.sb > 0 && ctx.sb <= len(stack) {
		callee, _ = stack[ctx.sb-1].(*Object)
	}
	if ctx.prg == nil {
		return nativeFrame(callee, ctx, stack)
	}
	frame = StackFrame{prg: ctx.prg, pc: ctx.pc, funcName: ctx.prg.funcName}
	if callee == nil || ctx.sb >= len(stack) {
		return frame, true
	}
	// The callee's slot in eval code or in a field initializer holds some other function.
	if f, ok := callee.self.(jsFunction); ok && ctx.prg.isCopyOf(f.jsFunc().prg) {
		frame.function, frame.receiver = callee, stack[ctx.sb]
		if callee.self.assertConstructor() != nil {
			frame.newTarget = ctx.newTarget
		}
	}
	return frame, true
}

func nativeFrame(callee *Object, ctx *context, stack []Value) (frame StackFrame, shown bool) {
	if callee == nil || !showsInStack(callee) {
		return frame, false
	}
	frame.function, frame.funcName = callee, ownName(callee).string()
	if ctx.args == constructingNatively {
		frame.newTarget = callee
	} else if ctx.sb > 1 {
		frame.receiver = stack[ctx.sb-2]
	}
	return frame, true
}

// showsInStack picks the language's own functions, less those that V8 runs without a frame.
func showsInStack(native *Object) bool {
	switch f := native.self.(type) {
	case *nativeFuncObject:
		if errorClass := native.runtime.global.Error; f.hidden || native == errorClass || f.prototype == errorClass {
			return false
		}
	case *boundFuncObject, *wrappedFuncObject:
		return false
	}
	switch name := ownName(native).String(); name {
	case "", "call", "apply", "construct", "Array", "captureStackTrace":
		return false
	default:
		// A dot marks the name of a Go function, or a hook such as [Symbol.replace].
		return !strings.Contains(name, ".")
	}
}

// awaitingFrames follows the promise that a reaction will settle to whatever alone waits for it.
func awaitingFrames(reaction *promiseReaction, yield func(StackFrame) bool) {
	// Functions can await one another in a ring, so the walk needs an end of its own.
	for steps := 0; reaction != nil && steps < maxDepth; steps++ {
		promise := reaction.settles()
		if promise == nil || len(promise.fulfillReactions) != 1 {
			return
		}
		reaction = promise.fulfillReactions[0]
		frame := StackFrame{frameDetail: frameDetail{element: reaction.element}}
		if runner := reaction.asyncRunner; runner != nil && runner.gen.ctx.prg != nil {
			suspended := runner.gen.ctx.context
			suspended.sb, suspended.pc = 1, suspended.pc-1
			frame, _ = frameOf(&suspended, runner.gen.ctx.stack)
		} else if reaction.element == nil {
			continue
		}
		frame.awaiting = true
		if !yield(frame) {
			return
		}
	}
}

func (reaction *promiseReaction) settles() *Promise {
	var result *Object
	switch {
	case reaction.asyncRunner != nil:
		result = reaction.asyncRunner.promiseCap.promise
	case reaction.element != nil:
		result = reaction.element.result
	case reaction.capability != nil:
		result = reaction.capability.promise
	default:
		return nil
	}
	promise, _ := result.self.(*Promise)
	return promise
}

// markElement is called once a combinator has subscribed to one of its inputs.
func markElement(input Value, combinator string, index int, result *promiseCapability) {
	if o, ok := input.(*Object); ok {
		if p, ok := o.self.(*Promise); ok && len(p.fulfillReactions) == 1 {
			p.fulfillReactions[0].element = &promiseElement{combinator, index, result.promise}
		}
	}
}

// captureFrames returns up to limit frames. With skipThrough, they start below that function's call.
func (vm *vm) captureFrames(limit int, skipThrough *Object) []StackFrame {
	frames := make([]StackFrame, 0, min(limit, len(vm.callStack)+1))
	for frame := range vm.frames {
		switch {
		case len(frames) >= limit:
			return frames
		case skipThrough == nil:
			frames = append(frames, frame)
		case frame.function == skipThrough:
			skipThrough = nil
		}
	}
	return frames
}

// constructorOfError returns the subclass whose `new` is making an error with this prototype.
func (vm *vm) constructorOfError(prototype *Object) (outermost *Object) {
	for frame := range vm.frames {
		target, _ := frame.newTarget.(*Object)
		if target == nil {
			break
		}
		// Asking a proxy would run its trap, or make another error if it has been revoked.
		if _, isProxy := target.self.(*proxyObject); isProxy || dataValue(target.self.getOwnPropStr("prototype")) != prototype {
			break
		}
		if outermost = frame.function; outermost == target {
			break
		}
	}
	return outermost
}

// constructNative runs a built-in constructor in a frame of its own. Its arguments start at sb.
func (vm *vm) constructNative(construct func([]Value, *Object) *Object, sb int) *Object {
	vm.pushCtx()
	vm.prg, vm.sb, vm.args = nil, sb, constructingNatively
	instance := construct(vm.stack[sb:vm.sp], nil)
	vm.popCtx()
	return instance
}

// enterLabel starts a frame that only shows in stack traces. popCtx ends it.
func (vm *vm) enterLabel(labelled *Program) {
	vm.pushCtx()
	vm.prg, vm.sb = labelled, -1
}

func hostShowInStack(function *Object, labelled *Program) {
	native := function.self.(*nativeFuncObject)
	vm, body := function.runtime.vm, native.f
	native.f = func(call FunctionCall) Value {
		vm.enterLabel(labelled)
		result := body(call)
		vm.popCtx()
		return result
	}
}

func init() {
	provide("ShowInStack", hostShowInStack)
	provide("NewFrame", func(label frameLabel) *Program { return &Program{label: &label} })
	provide("InFrame", func(r *Runtime, labelled *Program, body func()) {
		r.vm.enterLabel(labelled)
		body()
		r.vm.popCtx()
	})
}
