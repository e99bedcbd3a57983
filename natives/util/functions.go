package util

import (
	"maps"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/cli"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/diff"
	"nodeglass/natives/util/equal"
	"nodeglass/natives/util/wtf8"
)

var functions = realm.Methods[*loader.Process]{
	"_errnoException":                errnoException,
	"_exceptionWithHostPort":         exceptionWithHostPort,
	"convertProcessSignalToExitCode": convertSignal,
	"diff":                           difference,
	"getCallSites":                   getCallSites,
	"getSystemErrorMap":              getSystemErrorMap,
	"getSystemErrorMessage": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.String(wantErrno(p, call).message)
	},
	"getSystemErrorName": func(p *loader.Process, call goja.FunctionCall) goja.Value { return p.String(wantErrno(p, call).code) },
	"inherits":           inherits,
	"isDeepStrictEqual": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.ToValue(equal.Deep(p, call.Argument(0), call.Argument(1), equal.StrictMode(call.Argument(2))))
	},
	"parseEnv": parseEnv,
	"setTraceSigInt": func(p *loader.Process, _ goja.FunctionCall) goja.Value {
		panic(p.Unsupported("util.setTraceSigInt", "a signal does not capture a stack trace"))
	},
	"styleText": styleText,
	"toUSVString": func(_ *loader.Process, call goja.FunctionCall) goja.Value {
		return engine.FromText(wtf8.WellFormed(engine.Text(call.Argument(0))))
	},
}

func inherits(p *loader.Process, call goja.FunctionCall) goja.Value {
	class, parent := call.Argument(0), call.Argument(1)
	for i, name := range []string{"ctor", "superCtor"} {
		if realm.IsNullish(call.Argument(i)) {
			panic(p.InvalidArgType(name, call.Argument(i), "Function"))
		}
	}
	prototype := realm.Get(parent, "prototype")
	if goja.IsUndefined(prototype) {
		panic(p.InvalidArgType("superCtor.prototype", prototype, "Object"))
	}
	p.Invoke(p.Intrinsic("Object"), "defineProperty", class, p.String("super_"), p.Record("value", parent, "writable", true, "configurable", true))
	p.Invoke(p.Intrinsic("Object"), "setPrototypeOf", realm.Get(class, "prototype"), prototype)
	return realm.Undefined
}

func parseEnv(p *loader.Process, call goja.FunctionCall) goja.Value {
	variables, o := cli.ParseEnvFile(p.WantString(call.Argument(0), "content")), p.NewObject()
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		engine.DefineKey(o, p.String(name), p.String(variables[name]))
	}
	return o
}

func convertSignal(p *loader.Process, call goja.FunctionCall) goja.Value {
	name, signals := call.Argument(0), realm.Get(realm.Get(p.Builtin("os"), "constants"), "signals").(*goja.Object)
	p.WantOneOf(name, "signalCode", engine.OwnStringKeys(signals, false)...)
	return engine.Integer(128 + int(engine.GetKey(signals, name).ToInteger()))
}

func getCallSites(p *loader.Process, call goja.FunctionCall) goja.Value {
	count, options := call.Argument(0), call.Argument(1)
	if goja.IsUndefined(options) && realm.TypeOf(count) == "object" {
		count, options = realm.Undefined, count
	}
	if !goja.IsUndefined(options) {
		p.WantBoolean(p.Or(realm.Get(p.WantObject(options, "options"), "sourceMap"), false), "options.sourceMap")
	}
	var sites []goja.Value
	ids := *loader.Local(p, func(*loader.Process) *scriptIDs { return &scriptIDs{} })
	for _, site := range engine.CallSites(p.Runtime, int(p.WantInteger(p.Or(count, 10), "frameCount", 1, 200))) {
		if ids[site.File] == "" {
			ids[site.File] = strconv.Itoa(len(ids) + 1)
		}
		sites = append(sites, p.Assign(p.CreateObject(nil), "functionName", site.Function, "scriptId", ids[site.File], "scriptName", site.File,
			"lineNumber", site.Line, "columnNumber", site.Column, "column", site.Column))
	}
	return p.Array(sites...)
}

// scriptIDs numbers the files that getCallSites has reported.
type scriptIDs map[string]string

func difference(p *loader.Process, call goja.FunctionCall) goja.Value {
	if call.Argument(0).StrictEquals(call.Argument(1)) {
		return p.Array()
	}
	actual, expected := wantPieces(p, call.Argument(0), "actual"), wantPieces(p, call.Argument(1), "expected")
	var steps []goja.Value
	for _, step := range diff.Steps(len(actual), len(expected), func(a, e int) bool { return actual[a].StrictEquals(expected[e]) }) {
		pieces, index := actual, step.Actual
		if step.Side == diff.Expected {
			pieces, index = expected, step.Expected
		}
		steps = append(steps, p.Array(engine.Integer(int(step.Side)), pieces[index]))
	}
	return p.Array(steps...)
}

// wantPieces returns the strings of an array, or the characters of a string.
func wantPieces(p *loader.Process, v goja.Value, name string) []goja.Value {
	if !engine.IsArray(v) {
		p.WantString(v, name)
	}
	pieces := realm.Items(v.ToObject(p.Runtime))
	for i, piece := range pieces {
		if !goja.IsString(piece) {
			p.WantString(piece, name+"["+strconv.Itoa(i)+"]")
		}
	}
	return pieces
}
