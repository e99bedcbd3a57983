package buffer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
	"nodeglass/natives/domexception"
	"nodeglass/natives/util/types"
)

var moduleFunctions = realm.Methods[*buffers]{
	"atob":      (*buffers).atob,
	"btoa":      (*buffers).btoa,
	"transcode": (*buffers).transcode,
	"isUtf8":    func(b *buffers, call goja.FunctionCall) goja.Value { return b.ToValue(utf8.Valid(b.wantInput(call))) },
	"isAscii": func(b *buffers, call goja.FunctionCall) goja.Value {
		return b.ToValue(codec.IsASCII(b.wantInput(call)))
	},
}

func (b *buffers) wantInput(call goja.FunctionCall) []byte {
	input := call.Argument(0)
	if engine.KindOf(input) != engine.KindTypedArray && !types.IsAnyArrayBuffer(input) {
		panic(b.InvalidArgType("input", input, "ArrayBuffer", "Buffer", "TypedArray"))
	}
	if types.IsAnyArrayBuffer(input) {
		data, detached := engine.BufferBytes(input.(*goja.Object))
		if detached {
			panic(b.Coded(realm.Error, "ERR_INVALID_STATE", "Cannot validate on a detached buffer"))
		}
		return data
	}
	return b.bytesOf(input)
}

func (b *buffers) wantInputText(call goja.FunctionCall) string {
	if len(call.Arguments) == 0 {
		panic(b.MissingArgs("input"))
	}
	return engine.Text(call.Argument(0))
}

func (b *buffers) invalidCharacter(message string) *goja.Object {
	return domexception.New(b.Process, message, "InvalidCharacterError")
}

func (b *buffers) btoa(call goja.FunctionCall) goja.Value {
	text := b.wantInputText(call)
	if strings.ContainsFunc(text, func(c rune) bool { return c > 0xFF }) {
		panic(b.invalidCharacter("Invalid character"))
	}
	return codec.Base64.Decode(&b.Realm, codec.Latin1.Bytes(engine.FromText(text).(goja.String)))
}

// atob is the Infra Standard's forgiving-base64 decode, which is much stricter than Buffer's.
func (b *buffers) atob(call goja.FunctionCall) goja.Value {
	digits := string(slices.DeleteFunc([]byte(b.wantInputText(call)), func(c byte) bool { return strings.IndexByte(" \t\n\f\r", c) >= 0 }))
	if len(digits)%4 == 0 {
		digits = strings.TrimSuffix(strings.TrimSuffix(digits, "="), "=")
	}
	if strings.Trim(digits, codec.Base64Alphabet) != "" {
		panic(b.invalidCharacter("Invalid character"))
	}
	if len(digits)%4 == 1 {
		panic(b.invalidCharacter("The string to be decoded is not correctly encoded."))
	}
	return codec.Latin1.Decode(&b.Realm, codec.Base64.Bytes(engine.ASCIIString(digits).(goja.String)))
}

func (b *buffers) transcode(call goja.FunctionCall) goja.Value {
	if len(b.wantUint8Array(call.Argument(0), "source")) == 0 {
		return b.allocate(0)
	}
	var encodings [2]codec.Encoding
	for i := range encodings {
		var known bool
		if encodings[i], known = codec.Normalize(call.Argument(i + 1)); !known || encodings[i] > codec.ASCII {
			panic(b.transcodeError("U_ILLEGAL_ARGUMENT_ERROR", 1))
		}
	}
	from, to, source := encodings[0], encodings[1], b.bytesOf(call.Argument(0))
	if from == codec.UTF8 && to == codec.UTF16LE && !utf8.Valid(source) {
		panic(b.transcodeError("U_INVALID_CHAR_FOUND", 10))
	}
	if from == codec.ASCII {
		from = codec.Latin1
	}
	text := from.Decode(&b.Realm, source)
	if highest, narrow := map[codec.Encoding]rune{codec.Latin1: 0xFF, codec.ASCII: 0x7F}[to]; narrow {
		text = b.String(strings.Map(func(c rune) rune {
			if c > highest {
				return '?'
			}
			return c
		}, text.String()))
	}
	return b.Buffer(to.Bytes(text.(goja.String)))
}

func (b *buffers) transcodeError(code string, errno int) *goja.Object {
	return b.Assign(b.NewError(realm.Error, "Unable to transcode Buffer ["+code+"]"), "code", code, "errno", errno)
}
