package goja

type completionKind uint8

const (
	completionNormal completionKind = iota
	completionThrow
	completionReturn
)

// A completion is what a suspended async generator is resumed with.
type completion struct {
	kind  completionKind
	value Value
}

type asyncGeneratorRequest struct {
	completion
	result *promiseCapability
}

type asyncGeneratorObject struct {
	baseObject
	// runner holds the suspended frame. Its promise is that of the request being served,
	// which lets async stack traces pass through the generator.
	runner asyncRunner
	// state is genStateExecuting from the moment a request is taken until it is settled.
	state generatorState
	queue []asyncGeneratorRequest
	// resumeAtYield continues the body, or the yield* that it is in.
	resumeAtYield func(completion)
}

// awaitValue is the specification's Await: resume is given a normal or a throw completion.
func (r *Runtime) awaitValue(v Value, runner *asyncRunner, resume func(completion)) {
	var promise *Object
	if ex := r.vm.try(func() { promise = r.promiseResolve(r.getPromise(), v) }); ex != nil {
		resume(completion{completionThrow, ex.val})
		return
	}
	reaction := func(typ promiseReactionType, kind completionKind) *promiseReaction {
		return &promiseReaction{typ: typ, asyncRunner: runner, handler: &jobCallback{callback: func(call FunctionCall) Value {
			r.vm.curAsyncRunner = runner
			defer func() { r.vm.curAsyncRunner = nil }()
			resume(completion{kind, call.Argument(0)})
			return _undefined
		}}}
	}
	promise.self.(*Promise).addReactions(
		reaction(promiseReactionFulfill, completionNormal), reaction(promiseReactionReject, completionThrow))
}

// startGenerator makes the call that is on the stack, up to where it suspends before its body.
func (f *baseJsFuncObject) startGenerator(vmCall func(*vm, int), nArgs int) generator {
	g := generator{vm: f.val.runtime.vm}
	defer g.leaveNext(g.enter())
	vmCall(g.vm, nArgs)
	if _, _, ex := g.step(); ex != nil {
		panic(ex)
	}
	return g
}

// asyncGeneratorCall binds the parameters of a call, and returns the generator that runs the body.
func (f *baseJsFuncObject) asyncGeneratorCall(vmCall func(*vm, int), nArgs int) Value {
	r := f.val.runtime
	g := &asyncGeneratorObject{state: genStateSuspendedStart}
	g.runner = asyncRunner{f: f.val, gen: f.startGenerator(vmCall, nArgs)}
	g.class, g.extensible, g.val = classObject, true, &Object{runtime: r, self: g}
	g.init()
	g.prototype = r.getPrototypeFromCtor(f.val, nil, r.getAsyncGeneratorIntrinsics().prototype)
	return g.val
}

func (g *asyncGeneratorObject) await(v Value, resume func(completion)) {
	g.val.runtime.awaitValue(v, &g.runner, resume)
}

func (g *asyncGeneratorObject) enqueue(request asyncGeneratorRequest) {
	g.queue = append(g.queue, request)
	if g.state != genStateExecuting {
		g.serve(g.state, g.resumeAtYield)
	}
}

// serve takes up the requests in the queue, given where the body stands. The first one that the
// body has to see goes to resume.
func (g *asyncGeneratorObject) serve(state generatorState, resume func(completion)) {
	g.state = genStateExecuting
	for len(g.queue) > 0 {
		request := g.queue[0]
		g.runner.promiseCap = request.result
		if state == genStateSuspendedStart && request.kind != completionNormal {
			state = genStateCompleted
		}
		switch {
		case state == genStateSuspendedStart:
			g.step(g.runner.gen.next(nil))
			return
		case state == genStateCompleted && request.kind == completionReturn:
			g.await(request.value, g.finish)
			return
		case state == genStateCompleted && request.kind == completionThrow:
			g.settle(request.completion, true)
		case state == genStateCompleted:
			g.settle(completion{completionNormal, _undefined}, true)
		case request.kind == completionReturn:
			g.awaitReturn(request.value, resume)
			return
		default:
			resume(request.completion)
			return
		}
	}
	g.state, g.resumeAtYield = state, resume
}

// awaitReturn resumes with a return of the value that v settles to.
func (g *asyncGeneratorObject) awaitReturn(v Value, resume func(completion)) {
	g.await(v, func(awaited completion) {
		if awaited.kind == completionNormal {
			awaited.kind = completionReturn
		}
		resume(awaited)
	})
}

// settle answers the oldest request.
func (g *asyncGeneratorObject) settle(with completion, done bool) {
	result := g.queue[0].result
	g.queue[0] = asyncGeneratorRequest{}
	g.queue = g.queue[1:]
	if with.kind == completionThrow {
		result.reject(with.value)
	} else {
		result.resolve(g.val.runtime.createIterResultObject(with.value, done))
	}
}

func (g *asyncGeneratorObject) yield(v Value, resume func(completion)) {
	g.settle(completion{completionNormal, v}, false)
	g.serve(genStateSuspendedYield, resume)
}

func (g *asyncGeneratorObject) finish(with completion) {
	g.settle(with, true)
	g.serve(genStateCompleted, nil)
}

// resume runs the body until it next suspends.
func (g *asyncGeneratorObject) resume(with completion) {
	gen := &g.runner.gen
	switch with.kind {
	case completionThrow:
		g.step(gen.nextThrow(with.value))
	case completionReturn:
		g.step(gen.next(&returnRequest{value: with.value, gen: gen}))
	default:
		g.step(gen.next(with.value))
	}
}

func (g *asyncGeneratorObject) step(v Value, suspension resultType, ex *Exception) {
	switch {
	case ex != nil:
		g.finish(completion{completionThrow, ex.val})
	case suspension == resultAwait:
		g.await(v, g.resume)
	case suspension == resultYieldRes:
		g.yield(v, g.resume)
	case suspension == resultYieldDelegateRes:
		g.delegate(v)
	default:
		g.finish(completion{completionNormal, v})
	}
}
