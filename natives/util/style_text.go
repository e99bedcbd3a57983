package util

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/colors"
	"nodeglass/natives/util/inspect"
)

func styleText(p *loader.Process, call goja.FunctionCall) goja.Value {
	formats, original, options := []goja.Value{call.Argument(0)}, call.Argument(1), call.Argument(2)
	p.WantString(original, "text")
	colored := wantsColor(p, options)
	if engine.IsArray(formats[0]) {
		formats = realm.Items(formats[0])
	}
	text, start, end := engine.Text(original), "", ""
	for _, format := range formats {
		if format.StrictEquals(p.String("none")) {
			continue
		}
		on, off := styleCodes(p, format)
		open, closing := "\x1b["+on+"m", "\x1b["+off+"m"
		// Where a style inside the text ends, this one must start again. Bold and dim end each other.
		again := open
		if on == "1" || on == "2" {
			again = closing + open
		}
		inner := strings.TrimSuffix(text, closing)
		text, start, end = strings.ReplaceAll(inner, closing, again)+text[len(inner):], start+open, closing+end
	}
	if !colored {
		return original
	}
	return engine.FromText(start + text + end)
}

func wantsColor(p *loader.Process, options goja.Value) bool {
	if !goja.IsUndefined(options) {
		p.WantObject(options, "options")
	}
	if validate := realm.Get(options, "validateStream"); !realm.IsNullish(validate) && !p.WantBoolean(validate, "options.validateStream") {
		return true
	}
	stream := realm.Get(options, "stream")
	if realm.IsNullish(stream) {
		return colors.ForDescriptor(p, 1)
	}
	for _, method := range []string{"write", "pipe", "getReader", "getWriter"} {
		if engine.IsFunction(realm.Get(stream, method)) {
			return colors.ForStream(p, stream)
		}
	}
	panic(p.InvalidArgType("stream", stream, "ReadableStream", "WritableStream", "Stream"))
}

func styleCodes(p *loader.Process, format goja.Value) (on, off string) {
	if digits, isHex := strings.CutPrefix(p.Call(p.Intrinsic("String"), realm.Undefined, format).String(), "#"); isHex && goja.IsString(format) {
		if len(digits) == 3 {
			digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
		}
		rgb, err := hex.DecodeString(digits)
		if err != nil || len(rgb) != 3 {
			panic(p.InvalidArgValue("format", format, "must be a valid hex color (#RGB or #RRGGBB)"))
		}
		return fmt.Sprintf("38;2;%d;%d;%d", rgb[0], rgb[1], rgb[2]), "39"
	}
	table := realm.Get(inspect.For(p).Function(), "colors").ToObject(p.Runtime)
	p.WantOneOf(format, "format", engine.OwnStringKeys(table, true)...)
	codes := engine.GetKey(table, format)
	return realm.Get(codes, "0").String(), realm.Get(codes, "1").String()
}
