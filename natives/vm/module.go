package vm

import (
	"errors"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// record is the engine's side of a vm.Module.
type record struct {
	engine.Module
	context *context
}

func recordOf(handle goja.Value) *record { return engine.HostState(handle).(*record) }

// compileModule takes (code, origin, context, initializeMeta) and returns a handle.
func (b *binding) compileModule(call goja.FunctionCall) goja.Value {
	s, c, initializeMeta := readSource(call), b.context(call.Argument(2)), call.Argument(3)
	program, err := engine.CompileModule(s.filename, s.text)
	if failure, ok := errors.AsType[*engine.CompileError](err); ok {
		failure.Line += s.options.LineOffset
	}
	b.accept(c, s, program, err)
	engine.ShiftProgram(program, s.options)
	module := engine.NewModule(c.Runtime, program, func(meta *goja.Object) { b.Call(initializeMeta, realm.Undefined, meta) })
	return b.handle(&record{module, c})
}

// synthesizeModule takes (exportNames, evaluate, context) and returns a handle.
func (b *binding) synthesizeModule(call goja.FunctionCall) goja.Value {
	evaluate, c := call.Argument(1), b.context(call.Argument(2))
	module := engine.NewSyntheticModule(c.Runtime, realm.StringItems(call.Argument(0)), func() { b.Call(evaluate, realm.Undefined) })
	return b.handle(&record{module, c})
}

// describeModule returns what the engine knows of a module's state.
func (b *binding) describeModule(call goja.FunctionCall) goja.Value {
	module := recordOf(call.Argument(0))
	state := b.Record("isLinked", module.IsLinked(), "isEvaluating", module.IsEvaluating(),
		"hasRun", engine.HasRun(module.Module), "awaits", module.HasTopLevelAwait())
	if failure := module.Failure(); failure != nil {
		b.Set(state, "error", failure)
	}
	return state
}

func (b *binding) moduleRequests(call goja.FunctionCall) goja.Value {
	var requests []goja.Value
	for _, request := range recordOf(call.Argument(0)).Requests() {
		requests = append(requests, b.describeRequest(request))
	}
	return b.Array(requests...)
}

// satisfyRequests takes (module, dependencies).
func (b *binding) satisfyRequests(call goja.FunctionCall) goja.Value {
	for i, dependency := range realm.Items(call.Argument(1)) {
		recordOf(call.Argument(0)).Satisfy(i, recordOf(dependency).Module)
	}
	return realm.Undefined
}

func (b *binding) linkModule(call goja.FunctionCall) goja.Value {
	module := recordOf(call.Argument(0))
	if failure := module.Link(); failure != nil {
		b.refuse(module.context, &engine.CompileError{Message: failure.Message, Location: failure.Location})
	}
	return realm.Undefined
}

// evaluateModule takes (module, options) and returns a promise.
func (b *binding) evaluateModule(call goja.FunctionCall) (promise goja.Value) {
	module := recordOf(call.Argument(0))
	b.evaluate(module.context, call.Argument(1), func() {
		if promise = module.Evaluate(); module.context.ownsJobs {
			promise = b.carryOut(module.context, promise)
		}
	})
	return promise
}

// carryOut returns a promise of the main context, since awaiting one of c's would wait for c's next run.
func (b *binding) carryOut(c *context, inner goja.Value) goja.Value {
	outer, fulfil, reject := engine.NewPromise(b.Runtime)
	engine.Await(c.Runtime, inner, fulfil, reject)
	return outer
}

func (b *binding) namespaceOf(call goja.FunctionCall) goja.Value {
	return recordOf(call.Argument(0)).Namespace()
}

func (b *binding) hasAsyncGraph(call goja.FunctionCall) goja.Value {
	return b.ToValue(recordOf(call.Argument(0)).IsAsync())
}

// setExport takes (module, name, value).
func (b *binding) setExport(call goja.FunctionCall) goja.Value {
	recordOf(call.Argument(0)).SetExport(call.Argument(1).String(), call.Argument(2))
	return realm.Undefined
}
