// Package stringdecoder is string_decoder.
package stringdecoder

import (
	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
)

// Package provides string_decoder.
var Package = loader.Package{
	Name:    "string_decoder",
	Modules: map[string]loader.Builtin{"string_decoder": {Native: exports}},
}

// The state is a property, since old packages call StringDecoder on objects of their own.
var stateKey = goja.NewSymbol("kNativeDecoder")

func decoderOf(p *loader.Process, this goja.Value) *decoder {
	d, ok := engine.HostState(realm.GetSymbol(this, stateKey)).(*decoder)
	if !ok {
		panic(p.InvalidThis("StringDecoder"))
	}
	return d
}

func exports(p *loader.Process) *goja.Object {
	class, prototype := p.Class("StringDecoder", 1, func(call goja.ConstructorCall) *goja.Object {
		d := &decoder{encoding: codec.Want(&p.Realm, call.Argument(0))}
		p.Set(call.This, "encoding", d.encoding.String())
		p.DefineSymbol(call.This, stateKey, engine.NewHostObject(p.NewObject(), d), realm.Hidden)
		return nil
	})
	methods.Install(&p.Realm, prototype, p)
	getter := func(name string, get func(d *decoder) any) {
		p.Accessor(prototype, name, realm.ReadOnly, func(this goja.Value) goja.Value { return p.ToValue(get(decoderOf(p, this))) }, nil)
	}
	getter("lastChar", func(d *decoder) any {
		character := make([]byte, 4)
		copy(character, d.held)
		return p.Buffer(character)
	})
	getter("lastNeed", func(d *decoder) any { return d.missing })
	getter("lastTotal", func(d *decoder) any { return len(d.held) + d.missing })
	return p.Record("StringDecoder", class)
}

var methods = realm.Methods[*loader.Process]{
	"write": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		if goja.IsString(call.Argument(0)) {
			return call.Argument(0)
		}
		chunk := p.WantBytes(call.Argument(0), "buf")
		d := decoderOf(p, call.This)
		return d.encoding.Decode(&p.Realm, d.complete(chunk))
	},
	"end": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		text := ""
		if chunk := call.Argument(0); !goja.IsUndefined(chunk) {
			text = engine.Text(p.Invoke(call.This, "write", chunk))
		}
		d := decoderOf(p, call.This)
		return engine.FromText(text + engine.Text(d.encoding.Decode(&p.Realm, d.flush())))
	},
	"text": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		decoderOf(p, call.This).flush()
		return p.Invoke(call.This, "write", p.Invoke(call.Argument(0), "slice", call.Argument(1)))
	},
}
