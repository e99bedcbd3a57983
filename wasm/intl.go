//go:build js && wasm

package main

import (
	"encoding/binary"

	"nodeglass/loader/engine"
	"nodeglass/natives/intl"
	"nodeglass/wasm/jsbytes"
)

// The other half of this file is web/runtime/intl.ts.
func init() {
	intl.Borrow(func(subject, call string) string { return host.Call("intl", subject, call).String() })
	engine.UseUnicodeData(browserUnicode{})
}

// browserUnicode learns Unicode's properties from the browser's regular expressions.
type browserUnicode struct{}

func (browserUnicode) PropertyRanges(property string, last rune) (ranges [][2]rune, known bool) {
	reply := host.Call("propertyRanges", property, last)
	if reply.IsUndefined() {
		return nil, false
	}
	for bytes := jsbytes.FromJS(reply); len(bytes) > 0; bytes = bytes[8:] {
		ranges = append(ranges, [2]rune{rune(binary.LittleEndian.Uint32(bytes)), rune(binary.LittleEndian.Uint32(bytes[4:]))})
	}
	return ranges, true
}

func (browserUnicode) PropertyHasString(property, text string) bool {
	return host.Call("propertyHasString", property, text).Bool()
}
