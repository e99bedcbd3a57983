//go:build js && wasm

// Package jsbytes copies bytes between Go and the browser.
package jsbytes

import "syscall/js"

// ToJS returns a new Uint8Array.
func ToJS(bytes []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(bytes))
	js.CopyBytesToJS(array, bytes)
	return array
}

// FromJS copies a Uint8Array.
func FromJS(array js.Value) []byte {
	bytes := make([]byte, array.Length())
	js.CopyBytesToGo(bytes, array)
	return bytes
}
