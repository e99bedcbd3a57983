package main

import (
	"io/fs"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
)

// A host is a runtime with what test262's INTERPRETING.md asks of one.
type host struct {
	rt      *goja.Runtime
	files   fs.FS
	modules map[string]engine.Module
	printed string
}

func newHost(files fs.FS) *host {
	rt := goja.New()
	h := &host{rt: rt, files: files, modules: map[string]engine.Module{}}
	if engine.Check() == nil {
		engine.SetImporter(rt, h.importDynamically)
	}
	_ = rt.Set("print", func(text string) { h.printed += text })
	addHooks(rt)
	return h
}

// addHooks gives a realm its $262, and returns that.
func addHooks(rt *goja.Runtime) *goja.Object {
	hooks := rt.NewObject()
	if engine.Check() == nil {
		_ = hooks.Set("createRealm", func() *goja.Object { return addHooks(engine.NewRealm(rt)) })
	}
	_ = hooks.Set("global", rt.GlobalObject())
	_ = hooks.Set("evalScript", rt.RunString)
	_ = hooks.Set("detachArrayBuffer", func(buffer goja.ArrayBuffer) { buffer.Detach() })
	_ = rt.Set("$262", hooks)
	return hooks
}

// runScript returns the error that the script ended with, if any, and the phase in which it arose.
func (h *host) runScript(name, source string) (phase string, err error) {
	program, err := goja.Compile(name, source, false)
	if err != nil {
		return "parse", err
	}
	_, err = h.rt.RunProgram(program)
	return "runtime", err
}
