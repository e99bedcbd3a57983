package fs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// operation is something that fs does, from which each of its functions is made.
type operation struct {
	name string
	// The callback follows at least required and at most arity arguments.
	required, arity int
	prepare         func(*request) step
	traits          traits
	callbackName    string // in errors, if not "cb"
	// countKey and echoKey name the two results of read and write in their promise.
	countKey, echoKey string
}

type traits int

const (
	onDescriptor     traits = 1 << iota // its promise form is a method of FileHandle
	onEither                            // it takes a path or a descriptor
	optionalCallback                    // with no callback, a failure is an uncaught exception
)

func (m *module) procedure(body func(goja.FunctionCall)) goja.Value {
	return m.Function("", 0, func(call goja.FunctionCall) goja.Value {
		body(call)
		return realm.Undefined
	})
}

func (m *module) syncFunction(op *operation) *goja.Object {
	fn := m.Function(op.name+"Sync", op.arity, func(call goja.FunctionCall) goja.Value {
		r := &request{module: m, form: syncForm, args: call.Arguments}
		return r.runSync(op.prepare(r))
	})
	engine.ShowInStack(fn, engine.NewFrame(engine.CallSite{File: "node:fs", Line: 1, Column: 1, Function: "Object." + op.name + "Sync"}))
	return fn
}

func (m *module) callbackFunction(op *operation) *goja.Object {
	fn := m.Function(op.name, op.arity+1, func(call goja.FunctionCall) goja.Value {
		args, callback := op.splitCallback(call)
		if op.traits&onEither != 0 {
			m.WantFunction(callback, cmp.Or(op.callbackName, "cb"))
		}
		r := &request{module: m, form: callbackForm, args: args}
		first := op.prepare(r)
		if goja.IsUndefined(callback) && op.traits&optionalCallback != 0 {
			callback = m.procedure(throwFirstArgument)
		}
		m.WantFunction(callback, cmp.Or(op.callbackName, "cb"))
		r.start(first, func(err error) { m.Call(callback, realm.Undefined, r.callbackArguments(err)...) })
		return realm.Undefined
	})
	if op.countKey != "" {
		m.definePromisified(fn, func(callback goja.FunctionCall) (goja.Value, bool) {
			if err := callback.Argument(0); err.ToBoolean() {
				return err, false
			}
			return m.Record(op.countKey, callback.Argument(1), op.echoKey, callback.Argument(2)), true
		})
	}
	return fn
}

func throwFirstArgument(call goja.FunctionCall) {
	if err := call.Argument(0); !realm.IsNullish(err) {
		panic(err)
	}
}

// splitCallback separates the callback, or what stands in its place, from the other arguments.
func (op *operation) splitCallback(call goja.FunctionCall) (args []goja.Value, callback goja.Value) {
	args = call.Arguments[:min(len(call.Arguments), op.arity+1)]
	for at := len(args) - 1; at >= op.required; at-- {
		if engine.IsFunction(args[at]) {
			return args[:at], args[at]
		}
	}
	if last := len(args) - 1; op.traits&onEither != 0 && last >= op.required {
		return args[:last], args[last]
	}
	return args, call.Argument(op.arity)
}

func (r *request) callbackArguments(err error) []goja.Value {
	switch {
	case err != nil && r.echo != nil:
		return []goja.Value{r.errorValue(err), r.ToValue(0), r.echo}
	case err != nil:
		return []goja.Value{r.errorValue(err)}
	case r.echo != nil:
		return []goja.Value{realm.Null, r.result, r.echo}
	case r.result != nil:
		return []goja.Value{realm.Null, r.result}
	}
	return []goja.Value{realm.Null}
}

func (m *module) promiseFunction(op *operation, as form) *goja.Object {
	return m.Function(op.name, op.arity, func(call goja.FunctionCall) goja.Value {
		promise, resolve, reject := m.NewPromise()
		r := &request{module: m, form: as, args: call.Arguments}
		var first step
		if exception := m.Try(func() { first = op.prepare(r) }); exception != nil {
			realm.Must(reject(exception.Value()))
			return m.ToValue(promise)
		}
		callers := engine.CallSites(m.Runtime, 1)
		r.start(first, func(err error) {
			switch {
			case err != nil:
				realm.Must(reject(m.rejection(op, err, callers)))
			case r.echo != nil:
				realm.Must(resolve(m.Assign(m.CreateObject(nil), op.countKey, r.result, op.echoKey, r.echo)))
			default:
				realm.Must(resolve(r.resultValue()))
			}
		})
		return m.ToValue(promise)
	})
}

// rejection gives a system error the stack of the call that it answers.
func (m *module) rejection(op *operation, err error, callers []engine.CallSite) goja.Value {
	value := m.errorValue(err)
	if _, isSystemError := errors.AsType[*failure](err); isSystemError {
		stack := realm.Get(value, "stack").String() + "\n    at async " + op.name + " (node:fs/promises:1:1)"
		for _, site := range callers {
			place := fmt.Sprintf("%s:%d:%d", site.File, site.Line, site.Column)
			if site.Function != "" {
				place = site.Function + " (" + place + ")"
			}
			stack += "\n    at async " + place
		}
		m.Set(value.(*goja.Object), "stack", stack)
	}
	return value
}

// definePromisified tells util.promisify how fn's callback settles a promise, where it is not the usual way.
func (m *module) definePromisified(fn *goja.Object, outcome func(callback goja.FunctionCall) (value goja.Value, ok bool)) {
	promisified := m.Function(realm.Get(fn, "name").String(), 0, func(call goja.FunctionCall) goja.Value {
		promise, resolve, reject := m.NewPromise()
		callback := m.procedure(func(call goja.FunctionCall) {
			if value, ok := outcome(call); ok {
				realm.Must(resolve(value))
			} else {
				realm.Must(reject(value))
			}
		})
		args := append(slices.Clone(call.Arguments), callback)
		if exception := m.Try(func() { m.Call(fn, call.This, args...) }); exception != nil {
			realm.Must(reject(exception.Value()))
		}
		return m.ToValue(promise)
	})
	m.DefineSymbol(fn, m.SymbolFor("nodejs.util.promisify.custom"), promisified, realm.Configurable)
}
