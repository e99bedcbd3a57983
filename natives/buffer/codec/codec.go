// Package codec converts between JavaScript strings and bytes, in the encodings of Buffer.
package codec

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
)

// MaxStringLength is the length of the longest string.
const MaxStringLength = 1<<29 - 24

// Encoding is one of Buffer's encodings.
type Encoding uint8

// The encodings.
const (
	UTF8 Encoding = iota
	UTF16LE
	Latin1
	ASCII
	Base64
	Base64URL
	Hex
)

// String returns the encoding's normal name.
func (e Encoding) String() string {
	return [...]string{"utf8", "utf16le", "latin1", "ascii", "base64", "base64url", "hex"}[e]
}

// Lookup finds an encoding by any of its names, in any case.
func Lookup(name string) (e Encoding, known bool) {
	switch strings.ToLower(name) {
	case "utf8", "utf-8":
		return UTF8, true
	case "utf16le", "utf-16le", "ucs2", "ucs-2":
		return UTF16LE, true
	case "latin1", "binary":
		return Latin1, true
	case "ascii":
		return ASCII, true
	case "base64":
		return Base64, true
	case "base64url":
		return Base64URL, true
	case "hex":
		return Hex, true
	}
	return UTF8, false
}

// Normalize is Lookup for an argument. Null, undefined and "" mean UTF-8.
func Normalize(name goja.Value) (e Encoding, known bool) {
	if realm.IsNullish(name) || goja.IsString(name) && !name.ToBoolean() {
		return UTF8, true
	}
	return Lookup(name.String())
}

// Want is Normalize that throws for an unknown name.
func Want(r *realm.Realm, name goja.Value) Encoding {
	e, known := Normalize(name)
	if !known {
		panic(Unknown(r, name))
	}
	return e
}

// Unknown returns ERR_UNKNOWN_ENCODING.
func Unknown(r *realm.Realm, name goja.Value) *goja.Object {
	text := r.Invoke(r.Builtin("internal/util/inspect"), "format", r.String("%s"), name)
	return r.Coded(realm.TypeError, "ERR_UNKNOWN_ENCODING", "Unknown encoding: %s", text)
}
