//go:build js && wasm

package main

import (
	"syscall/js"

	"nodeglass/natives/encoding"
	"nodeglass/wasm/jsbytes"
)

func init() { encoding.Legacy = openBrowserDecoder }

// openBrowserDecoder borrows the browser's tables of legacy encodings.
func openBrowserDecoder(label string, fatal bool) (name string, decode encoding.Decoder) {
	var decoder js.Value
	if !succeeds(func() { decoder = js.Global().Get("TextDecoder").New(label, map[string]any{"fatal": fatal}) }) {
		return "", nil
	}
	return decoder.Get("encoding").String(), func(chunk []byte, more bool) (text string, ok bool) {
		ok = succeeds(func() { text = decoder.Call("decode", jsbytes.ToJS(chunk), map[string]any{"stream": more}).String() })
		return text, ok
	}
}

// succeeds reports whether a call into the browser returned without throwing.
func succeeds(call func()) (ok bool) {
	defer func() { ok = recover() == nil }()
	call()
	return true
}
