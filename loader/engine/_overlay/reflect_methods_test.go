package goja

import "reflect"

func init() {
	typeMethod = func(t reflect.Type, i int) reflect.Method { return t.Method(i) }
	valueMethod = func(v reflect.Value, i int) reflect.Value { return v.Method(i) }
}
