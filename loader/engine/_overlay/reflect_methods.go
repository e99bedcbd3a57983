package goja

import (
	"reflect"
	"unicode"
	"unicode/utf8"
)

// A program that can reach reflect's Method keeps every exported method of every type in its binary.
// Wrapped Go values therefore have no methods, unless these are set, as they are for goja's tests.
var (
	typeMethod  func(reflect.Type, int) reflect.Method
	valueMethod func(reflect.Value, int) reflect.Value
)

func isExportedName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}
