package engine

import "github.com/dop251/goja"

// DefineLazy gives a plain object writable, configurable data properties, each made by create
// when it is first used.
var DefineLazy = patched[func(o *goja.Object, names []string, enumerable bool, create func(name string) goja.Value)]("DefineLazy")
