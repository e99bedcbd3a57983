package vm

import (
	"encoding/binary"
	"errors"
	"hash/fnv"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// source is the code to compile, with the record that options.js makes of the user's options.
type source struct {
	text, filename string
	options        engine.ScriptOptions
	importer       goja.Value
}

func readSource(call goja.FunctionCall) source {
	origin := call.Argument(1)
	return source{
		text:     engine.SourceText(call.Argument(0).(goja.String)),
		filename: realm.Get(origin, "filename").String(),
		importer: realm.Get(origin, "importer"),
		options: engine.ScriptOptions{
			LineOffset:   int(realm.Get(origin, "lineOffset").ToInteger()),
			ColumnOffset: int(realm.Get(origin, "columnOffset").ToInteger()),
		},
	}
}

// accept throws a failure to compile as an error of the context, or else prepares the program.
func (b *binding) accept(c *context, s source, program *goja.Program, err error) {
	if failure, ok := errors.AsType[*engine.CompileError](err); ok {
		b.refuse(c, failure)
	}
	engine.SetReferrer(program, b.imports.referrerFor(s))
}

func (b *binding) refuse(c *context, failure *engine.CompileError) {
	thrown := failure.SyntaxError(c.Runtime)
	b.pointAt(thrown, failure.Location)
	panic(thrown)
}

// compileScript takes (code, origin, context) and returns a handle.
func (b *binding) compileScript(call goja.FunctionCall) goja.Value {
	s := readSource(call)
	program, err := engine.CompileScript(s.filename, s.text, s.options)
	b.accept(b.context(call.Argument(2)), s, program, err)
	return b.handle(program)
}

// compileFunction takes (code, origin, context, params, extensions).
func (b *binding) compileFunction(call goja.FunctionCall) goja.Value {
	s, c := readSource(call), b.context(call.Argument(2))
	params, extensions := realm.StringItems(call.Argument(3)), realm.Items(call.Argument(4))
	for _, param := range params {
		if !engine.IsIdentifier(param) {
			panic(b.InvalidArgValue("params", b.String(param), "must hold only identifiers"))
		}
	}
	program, err := engine.CompileFunction(s.filename, s.text, params, s.options)
	b.accept(c, s, program, err)
	function := engine.Run(c.Runtime, program).(*goja.Object)
	for _, extension := range extensions {
		engine.ExtendScope(function, extension.ToObject(b.Runtime))
	}
	return function
}

// runScript takes (script, context, options).
func (b *binding) runScript(call goja.FunctionCall) (result goja.Value) {
	program, c := engine.HostState(call.Argument(0)).(*goja.Program), b.context(call.Argument(1))
	displayErrors := realm.Get(call.Argument(2), "displayErrors").ToBoolean()
	b.evaluate(c, call.Argument(2), func() {
		if thrown := b.Try(func() { result = engine.Run(c.Runtime, program) }); thrown != nil {
			if site, ok := engine.ThrowSite(thrown); ok && displayErrors {
				b.pointAt(thrown.Value(), site)
			}
			panic(thrown)
		}
	})
	return result
}

// fingerprint stands in the place of V8's code cache. The engine's programs cannot be stored, so
// cached data only tells whether it was made from the same source.
func (b *binding) fingerprint(call goja.FunctionCall) goja.Value {
	text := call.Argument(0).String()
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return b.Buffer(hash.Sum(binary.BigEndian.AppendUint64(nil, uint64(len(text)))))
}
