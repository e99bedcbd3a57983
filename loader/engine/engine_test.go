package engine

import (
	"errors"
	"testing"

	"github.com/dop251/goja"
)

func evaluate(t *testing.T, rt *goja.Runtime, source string) goja.Value {
	t.Helper()
	program, err := CompileScript("test.js", source, ScriptOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return Run(rt, program)
}

func TestFunctionBodyHasExactPositions(t *testing.T) {
	rt := New()
	program, err := CompileFunction("f.js", "'😀'; throw a;", []string{"a"}, ScriptOptions{LineOffset: 2, ColumnOffset: 10})
	if err != nil {
		t.Fatal(err)
	}
	ex := rt.Try(func() { Call(rt, Run(rt, program), goja.Undefined(), rt.ToValue(7)) })
	want := Location{File: "f.js", Line: 3, Column: 17, SourceLine: "'😀'; throw a;", Start: 6, Length: 1}
	if got, _ := ThrowSite(ex); got != want || ex.Value().ToInteger() != 7 {
		t.Errorf("threw %v at %+v, want 7 at %+v", ex.Value(), got, want)
	}
}

func TestFunctionBodyCannotCloseItsWrapper(t *testing.T) {
	_, err := CompileFunction("f.js", "#!/bin/node\n}); (function () {", nil, ScriptOptions{})
	failure, ok := errors.AsType[*CompileError](err)
	if !ok || failure.Line != 2 || failure.Column != 1 || failure.Length != 1 {
		t.Fatalf("got %#v", err)
	}
	if at, _ := ErrorSite(failure.SyntaxError(New())); at != failure.Location {
		t.Errorf("the SyntaxError is at %+v", at)
	}
}

func TestNoProgramSeesItselfStopped(t *testing.T) {
	const iterable = "var seen = 0, it = { [Symbol.iterator]() { return this }, next: () => ({}), return() { seen++ } };"
	for _, loop := range []string{
		"try { for (;;); } catch { seen++ } finally { seen++ }",
		"for (const x of it) for (;;);",
		"Array.from(it, () => { for (;;); })",
		"Iterator.from(it).forEach(() => { for (;;); })",
		"new Promise(() => { for (;;); }); seen++",
		"(async () => { for (;;); })(); seen++",
		"(function* () { try { for (;;); } finally { seen++ } })().next()",
		"new Set(Iterator.from(it))",
	} {
		rt, polls := New(), 0
		SetPoll(rt, func() { polls++ })
		stopped := RunUntil(rt, func() bool { return polls > 2 }, func() { evaluate(t, rt, iterable+loop) })
		if seen := evaluate(t, rt, "seen").ToInteger(); !stopped || seen != 0 {
			t.Errorf("%s: stopped %v, seen %d times", loop, stopped, seen)
		}
	}
}

func TestCallSites(t *testing.T) {
	rt := New()
	var sites []CallSite
	Set(rt.GlobalObject(), "here", NewFunction(rt, "here", 0, func(goja.FunctionCall) goja.Value {
		sites = CallSites(rt, 1)
		return nil
	}))
	evaluate(t, rt, "function outer() {\n  here();\n}\nouter();")
	if len(sites) != 1 || sites[0].Function != "outer" || sites[0].Line != 2 {
		t.Errorf("got %+v", sites)
	}
}
