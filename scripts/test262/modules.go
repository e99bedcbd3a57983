package main

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
)

func (h *host) runModule(name, source string) (phase string, err error) {
	if err := engine.Check(); err != nil {
		return "", err
	}
	if _, err := engine.CompileModule(name, source); err != nil {
		return "parse", err
	}
	var module engine.Module
	if err := h.call(func() { module = h.link(name, nil) }); err != nil {
		return "resolution", err
	}
	var outcome *goja.Promise
	if err := h.call(func() { outcome = module.Evaluate().Export().(*goja.Promise) }); err != nil {
		return "runtime", err
	}
	switch outcome.State() {
	case goja.PromiseStatePending:
		return "runtime", errors.New("the module never finished")
	case goja.PromiseStateRejected:
		return "runtime", h.call(func() { panic(outcome.Result()) })
	}
	return "runtime", nil
}

// call runs body as JavaScript would, and then the promise jobs.
func (h *host) call(body func()) error {
	function, _ := goja.AssertFunction(h.rt.ToValue(body))
	_, err := function(goja.Undefined())
	return err
}

func (h *host) importDynamically(referrer string, request engine.ModuleRequest) *goja.Object {
	var module engine.Module
	started := h.then(h.resolved(), func() goja.Value {
		module = h.link(h.resolve(referrer, request), request.Attributes)
		return module.Evaluate()
	})
	return h.then(started, func() goja.Value { return module.Namespace() })
}

func (h *host) resolved() *goja.Object {
	promise, resolve, _ := h.rt.NewPromise()
	_ = resolve(goja.Undefined())
	return h.rt.ToValue(promise).(*goja.Object)
}

func (h *host) then(promise *goja.Object, next func() goja.Value) *goja.Object {
	return engine.Call(h.rt, promise.Get("then"), promise, h.rt.ToValue(next)).(*goja.Object)
}

func (h *host) resolve(referrer string, request engine.ModuleRequest) string {
	if request.SourcePhase {
		panic((&engine.CompileError{Message: "no module has a source phase"}).SyntaxError(h.rt))
	}
	return path.Join(path.Dir(referrer), request.Specifier)
}

func (h *host) link(name string, attributes [][2]string) engine.Module {
	module := h.load(name, attributes)
	if failure := module.Link(); failure != nil {
		panic((&engine.CompileError{Message: failure.Message}).SyntaxError(h.rt))
	}
	return module
}

// load returns the module in a file, with all its requests satisfied.
func (h *host) load(name string, attributes [][2]string) engine.Module {
	if module := h.modules[name]; module != nil {
		return module
	}
	text, err := fs.ReadFile(h.files, name)
	if err != nil {
		panic(h.rt.NewGoError(err))
	}
	var module engine.Module
	if slices.Contains(attributes, [2]string{"type", "json"}) {
		value := engine.Call(h.rt, engine.Intrinsic(h.rt, "JSON").Get("parse"), goja.Undefined(), h.rt.ToValue(string(text)))
		module = engine.NewSyntheticModule(h.rt, []string{"default"}, func() { module.SetExport("default", value) })
	} else if program, err := engine.CompileModule(name, string(text)); err == nil {
		module = engine.NewModule(h.rt, program, func(*goja.Object) {})
	} else {
		panic((&engine.CompileError{Message: err.Error()}).SyntaxError(h.rt))
	}
	h.modules[name] = module
	for i, request := range module.Requests() {
		module.Satisfy(i, h.load(h.resolve(name, request), request.Attributes))
	}
	return module
}
