// Package encoding is TextEncoder and TextDecoder.
package encoding

import (
	"embed"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
	"nodeglass/natives/util/types"
)

//go:embed *.js
var scripts embed.FS

// Package provides the classes, which util exports too.
var Package = loader.Package{
	Name:    "encoding",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{"internal/encoding/native": {Native: func(p *loader.Process) *goja.Object {
		return forScripts.Install(&p.Realm, p.NewObject(), p)
	}}},
	Globals: map[string][]string{"internal/encoding/classes": {"TextDecoder", "TextEncoder"}},
}

// Decoder decodes a stream, of which more says that this is not the last chunk. It fails only if it is fatal.
type Decoder func(chunk []byte, more bool) (text string, ok bool)

// Legacy opens a decoder for a label other than those of UTF-8 and UTF-16, or returns nil. The tables
// would be a large download, so the program for the browser sets this to borrow the browser's.
var Legacy func(label string, fatal bool) (name string, decode Decoder)

var forScripts = realm.Methods[*loader.Process]{
	"encode": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.Uint8Array(codec.UTF8.Bytes(call.Argument(0).(goja.String)))
	},
	"encodeInto": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		ascii, units := engine.StringUnits(call.Argument(0).(goja.String))
		target, _ := realm.Bytes(call.Argument(1))
		read, written := codec.WriteUTF8(target, units)
		copied := copy(target, ascii)
		return p.Record("read", read+copied, "written", written+copied)
	},
	"openDecoder": openDecoder,
}

// openDecoder takes (label, fatal, ignoreBOM), and returns { encoding, decode(input, more) }.
func openDecoder(p *loader.Process, call goja.FunctionCall) goja.Value {
	label, fatal := strings.Trim(strings.ToLower(call.Argument(0).String()), " \t\n\f\r"), call.Argument(1).ToBoolean()
	name, decode := unicodeName(label), Decoder(nil)
	unicode := &unicodeDecoder{Realm: &p.Realm, name: name, fatal: fatal, keepBOM: call.Argument(2).ToBoolean()}
	if name == "" && Legacy != nil {
		name, decode = Legacy(label, fatal)
	}
	if name == "" {
		panic(p.Coded(realm.RangeError, "ERR_ENCODING_NOT_SUPPORTED", `The "%s" encoding is not supported`, call.Argument(0)))
	}
	decoder := p.Record("encoding", name)
	p.Method(decoder, "decode", 2, func(call goja.FunctionCall) (text goja.Value) {
		if chunk, more := wantInput(p, call.Argument(0)), call.Argument(1).ToBoolean(); decode == nil {
			text = unicode.decode(chunk, more)
		} else if decoded, ok := decode(chunk, more); ok {
			text = p.String(decoded)
		}
		if text == nil {
			panic(p.Coded(realm.TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA", "The encoded data was not valid for encoding %s", name))
		}
		return text
	})
	return decoder
}

func wantInput(p *loader.Process, input goja.Value) []byte {
	data, isView := realm.Bytes(input)
	if types.IsAnyArrayBuffer(input) {
		data, _ = engine.BufferBytes(input.(*goja.Object))
	} else if !isView && !goja.IsUndefined(input) {
		panic(p.Coded(realm.TypeError, "ERR_INVALID_ARG_TYPE",
			`The "input" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.`))
	}
	return data
}
