package engine

import "github.com/dop251/goja"

// NewCheckedDynamicObject is NewDynamicObject with a say in Object.defineProperty: check may throw.
var NewCheckedDynamicObject = patched[func(rt *goja.Runtime, d goja.DynamicObject, check func(goja.PropertyDescriptor)) *goja.Object]("NewCheckedDynamicObject")
