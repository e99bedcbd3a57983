package loader

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/cache"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/loader/resolve"
	"nodeglass/loader/trace"
)

var moduleParameters = []string{"exports", "require", "module", "__filename", "__dirname"}

var originalWrapper = func() []string {
	head, tail := wrapperFor(moduleParameters)
	return []string{head, tail}
}()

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

	m.noteSourceMap(filename, source)
	wrapper, exports := engine.Run(m.Runtime, program), realm.Get(module, "exports")
	args := []goja.Value{exports, m.newRequire(module), module, m.String(filename), m.String(resolve.Dir(filename))}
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
	attempt := attemptCommonJS(filename, source)
	if attempt.isModule && format != "commonjs" && !m.Options.Off("experimental-detect-module") {
		return nil
	} else if attempt.isModule {
		m.warnOfModuleSyntax(filename)
	}
	m.throwIfFailed(attempt.err)
	return attempt.program
}

// A commonJSAttempt is the outcome of compiling a source as the body of the wrapper.
type commonJSAttempt struct {
	program *goja.Program
	err     error
	// isModule says that it failed because the source is an ES module.
	isModule bool
}

func attemptCommonJS(filename, source string) commonJSAttempt {
	attempt, _ := cache.Compiled(filename, source, func() (commonJSAttempt, error) {
		program, err := engine.CompileFunction(filename, source, moduleParameters, engine.ScriptOptions{})
		return commonJSAttempt{program, err, err != nil && blamesModuleSyntax(filename, source, err)}, nil
	})
	return attempt
}

var moduleOnlyErrors = []string{
	"Cannot use import statement outside a module", "Unexpected token 'export'", "Cannot use 'import.meta' outside a module",
}

// blamesModuleSyntax judges the failure of a source to compile as a script or a function. Top-level
// await and a redeclared `require` show only by the source compiling as a module.
func blamesModuleSyntax(filename, source string, failure error) bool {
	if slices.ContainsFunc(moduleOnlyErrors, func(message string) bool { return strings.HasSuffix(failure.Error(), message) }) {
		return true
	}
	_, err := compileModule(resolve.FileURL(filename), source)
	return err == nil
}

func (m *Modules) defineWrapper() {
	m.Define(m.class, "wrapper", m.Strings(originalWrapper), realm.Hidden)
	m.originalWrap = m.Function("wrap", 1, func(call goja.FunctionCall) goja.Value {
		wrapper := realm.Get(m.class, "wrapper")
		return m.String(realm.Get(wrapper, "0").String() + call.Argument(0).String() + realm.Get(wrapper, "1").String())
	})
	m.Define(m.class, "wrap", m.originalWrap, realm.Hidden)
}

// wrapperIsPatched reports whether the source must really be pasted between two strings, which
// shifts the columns of its first line.
func (m *Modules) wrapperIsPatched() bool {
	return !realm.Get(m.class, "wrap").SameAs(m.originalWrap) ||
		!slices.Equal(realm.StringItems(realm.Get(m.class, "wrapper")), originalWrapper)
}
