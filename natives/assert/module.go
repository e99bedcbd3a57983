// Package assert is Node's assert.
package assert

import (
	"embed"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

// Package provides assert and assert/strict.
var Package = loader.Package{
	Name:    "assert",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"assert":                 {Native: exports},
		"assert/strict":          {Alias: "assert.strict"},
		"internal/assert/native": {Native: forScripts},
	},
}

// optionsKey is where an Assert instance keeps its options.
var optionsKey = goja.NewSymbol("options")

// strictTwins replace the loose methods in strict mode.
var strictTwins = [][2]string{
	{"equal", "strictEqual"}, {"deepEqual", "deepStrictEqual"}, {"notEqual", "notStrictEqual"}, {"notDeepEqual", "notDeepStrictEqual"},
}

var methods = []struct {
	name   string
	length int
	run    func(a *assertion)
}{
	{"fail", 5, (*assertion).fail},
	{"equal", 3, comparing("==", looselyEqual, true)},
	{"notEqual", 3, comparing("!=", looselyEqual, false)},
	{"deepEqual", 3, comparing("deepEqual", deeplyEqual, true)},
	{"notDeepEqual", 3, comparing("notDeepEqual", deeplyEqual, false)},
	{"deepStrictEqual", 3, comparing("deepStrictEqual", deeplyStrictlyEqual, true)},
	{"notDeepStrictEqual", 3, comparing("notDeepStrictEqual", deeplyStrictlyEqual, false)},
	{"strictEqual", 3, comparing("strictEqual", identical, true)},
	{"notStrictEqual", 3, comparing("notStrictEqual", identical, false)},
	{"partialDeepStrictEqual", 3, comparing("partialDeepStrictEqual", partiallyEqual, true)},
	{"match", 3, (*assertion).match},
	{"doesNotMatch", 3, (*assertion).match},
	{"throws", 1, func(a *assertion) { a.expectError(a.outcome()) }},
	{"doesNotThrow", 1, func(a *assertion) { a.expectNoError(a.outcome()) }},
	{"ifError", 1, (*assertion).ifError},
}

func newMethod(p *loader.Process, name string, length int, run func(*assertion)) *goja.Object {
	return p.Function(name, length, func(call goja.FunctionCall) goja.Value {
		run(newAssertion(p, name, call))
		return realm.Undefined
	})
}

func exports(p *loader.Process) *goja.Object {
	assert, strict := newMethod(p, "ok", 0, (*assertion).ok), newMethod(p, "strict", 0, (*assertion).ok)
	class, prototype := p.Class("Assert", 1, func(call goja.ConstructorCall) *goja.Object { return construct(p, call) })
	members := []any{"ok", newMethod(p, "ok", 0, (*assertion).ok)}
	for _, method := range methods {
		members = append(members, method.name, newMethod(p, method.name, method.length, method.run))
	}
	scripted := p.Builtin("internal/assert/promises")
	p.Assign(prototype, append(members, "rejects", scripted.Get("rejects"), "doesNotReject", scripted.Get("doesNotReject"))...)
	for _, target := range []*goja.Object{assert, strict} {
		p.Set(target, "AssertionError", errorClass(p))
		p.Invoke(p.Intrinsic("Object"), "assign", target, prototype)
		p.Accessor(target, "CallTracker", realm.ReadOnly,
			func(goja.Value) goja.Value { return p.Builtin("internal/assert/call_tracker") },
			func(_, v goja.Value) { p.Define(target, "CallTracker", v, realm.Plain) })
		p.Assign(target, "ok", assert, "strict", strict, "Assert", class)
	}
	makeStrict(p, strict)
	return assert
}

func errorClass(p *loader.Process) *goja.Object { return p.Builtin("internal/assert/error") }

func makeStrict(p *loader.Process, o *goja.Object) {
	for _, twins := range strictTwins {
		p.Set(o, twins[0], realm.Get(o, twins[1]))
	}
}

func construct(p *loader.Process, call goja.ConstructorCall) *goja.Object {
	if call.NewTarget == nil {
		panic(p.Coded(realm.TypeError, "ERR_CONSTRUCT_CALL_REQUIRED", "Class constructor Assert cannot be invoked without `new`"))
	}
	options := p.Invoke(p.Intrinsic("Object"), "assign", p.Record("strict", true), call.Argument(0))
	if diff := realm.Get(options, "diff"); !goja.IsUndefined(diff) {
		p.WantOneOf(diff, "options.diff", p.String("simple"), p.String("full"))
	}
	p.Set(call.This, "AssertionError", errorClass(p))
	p.DefineSymbol(call.This, optionsKey, options, 0)
	if realm.Get(options, "strict").ToBoolean() {
		makeStrict(p, call.This)
	}
	return nil
}

// forScripts serves error.js and promises.js.
func forScripts(p *loader.Process) *goja.Object {
	o := p.NewObject()
	p.Method(o, "describe", 5, func(call goja.FunctionCall) goja.Value {
		return engine.FromText(newReport(p, call).text())
	})
	// settle(method, rejected, reason, args) judges how the promise given to method has ended.
	p.Method(o, "settle", 4, func(call goja.FunctionCall) goja.Value {
		method, reason := call.Argument(0), call.Argument(2)
		if !call.Argument(1).ToBoolean() {
			reason = nil
		}
		a := newAssertion(p, realm.Get(method, "name").String(), goja.FunctionCall{This: realm.Undefined, Arguments: realm.Items(call.Argument(3))})
		if a.stackStart = method; a.name == "rejects" {
			a.expectError(reason)
		} else {
			a.expectNoError(reason)
		}
		return realm.Undefined
	})
	return o
}
