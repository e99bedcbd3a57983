package loader

import (
	"path"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/loader/trace"
)

var moduleParameters = []string{"exports", "require", "module", "__filename", "__dirname"}

// compile is module._compile(source, filename, format): it runs the source as the body of a function.
func (m *Modules) compile(call goja.FunctionCall) goja.Value {
	module, filename := call.This.ToObject(m.Runtime), m.Or(call.Argument(1), "").String()
	m.WantString(call.Argument(0), "content")
	format := ""
	if !realm.IsNullish(call.Argument(2)) {
		format = call.Argument(2).String()
	}
	source, format := m.stripTypes(filename, engine.SourceText(call.Argument(0).(goja.String)), format)
	var program *goja.Program
	if format != "module" {
		program = m.compileCommonJS(filename, source, format)
	}
	if program == nil {
		m.requireModule(module, filename, source)
		return realm.Undefined
	}

	wrapper, exports := engine.Run(m.Runtime, program), realm.Get(module, "exports")
	args := []goja.Value{exports, m.newRequire(module), module, m.String(filename), m.String(path.Dir(filename))}
	run := func() goja.Value {
		m.DefineSymbol(module, keyIsExecuting, true, realm.Plain)
		result := m.Call(wrapper, exports, args...)
		m.DefineSymbol(module, keyIsExecuting, false, realm.Plain)
		return result
	}
	if !m.Trace.On() {
		return run()
	}
	m.note(trace.Event{Type: trace.Wrap, Path: filename, Text: clip(source, tracedSourceLimit), List: previews(args...)})
	return m.traceCall("wrapper", args[3], run)
}

// compileCommonJS returns the program that evaluates to a source's wrapper function, or nil if
// the format is open and the source turns out to be an ES module.
func (m *Modules) compileCommonJS(filename, source, format string) *goja.Program {
	if m.wrapperIsPatched() {
		program, err := engine.CompileScript(filename, m.Invoke(m.class, "wrap", m.String(source)).String(), engine.ScriptOptions{})
		m.throwIfFailed(err)
		return program
	}
	program, err := compiled(filename, source, func() (*goja.Program, error) {
		return engine.CompileFunction(filename, source, moduleParameters, engine.ScriptOptions{})
	})
	if err != nil && format != "commonjs" && m.looksLikeModule(filename, source, err) {
		return nil
	}
	m.throwIfFailed(err)
	return program
}

func (m *Modules) defineWrapper() {
	head, tail := wrapperFor(moduleParameters)
	m.Define(m.class, "wrapper", m.Strings([]string{head, tail}), realm.Hidden)
	m.originalWrap = m.Function("wrap", 1, func(call goja.FunctionCall) goja.Value {
		wrapper := realm.Get(m.class, "wrapper")
		return m.String(realm.Get(wrapper, "0").String() + call.Argument(0).String() + realm.Get(wrapper, "1").String())
	})
	m.Define(m.class, "wrap", m.originalWrap, realm.Hidden)
}

// wrapperIsPatched reports whether the source must really be pasted between two strings, which
// shifts the columns of its first line.
func (m *Modules) wrapperIsPatched() bool {
	head, tail := wrapperFor(moduleParameters)
	return !realm.Get(m.class, "wrap").SameAs(m.originalWrap) ||
		!slices.Equal(realm.StringItems(realm.Get(m.class, "wrapper")), []string{head, tail})
}
