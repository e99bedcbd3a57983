package realm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
)

// MaxSafeInteger is Number.MAX_SAFE_INTEGER.
const MaxSafeInteger = 1<<53 - 1

func (r *Realm) wantType(v goja.Value, name, kind string) {
	if TypeOf(v) != kind {
		panic(r.InvalidArgType(name, v, kind))
	}
}

// WantString returns the argument called name, or throws unless it is a string.
func (r *Realm) WantString(v goja.Value, name string) string {
	r.wantType(v, name, "string")
	return v.String()
}

// WantBoolean returns the argument called name, or throws unless it is a boolean.
func (r *Realm) WantBoolean(v goja.Value, name string) bool {
	r.wantType(v, name, "boolean")
	return v.ToBoolean()
}

// WantNumber returns the argument called name, or throws unless it is a number.
func (r *Realm) WantNumber(v goja.Value, name string) float64 {
	r.wantType(v, name, "number")
	return v.ToFloat()
}

// WantNumberIn is WantNumber for a number within bounds, of which either may be infinite.
func (r *Realm) WantNumberIn(v goja.Value, name string, low, high float64) float64 {
	n := r.WantNumber(v, name)
	var bounds []string
	if !math.IsInf(low, 0) {
		bounds = append(bounds, ">= "+r.ToValue(low).String())
	}
	if !math.IsInf(high, 0) {
		bounds = append(bounds, "<= "+r.ToValue(high).String())
	}
	if len(bounds) > 0 && !(n >= low && n <= high) {
		panic(r.OutOfRange(name, strings.Join(bounds, " && "), v))
	}
	return n
}

// WantInteger returns the argument called name, or throws unless it is an integer within bounds.
func (r *Realm) WantInteger(v goja.Value, name string, low, high int64) int64 {
	n := r.WantNumber(v, name)
	if !isInteger(n) {
		panic(r.OutOfRange(name, "an integer", v))
	}
	if n < float64(low) || n > float64(high) {
		panic(r.OutOfRange(name, fmt.Sprintf(">= %d && <= %d", low, high), v))
	}
	return int64(n)
}

func isInteger(n float64) bool { return n == math.Trunc(n) && !math.IsInf(n, 0) }

// WantFunction returns the argument called name, or throws unless it can be called.
func (r *Realm) WantFunction(v goja.Value, name string) goja.Value {
	r.wantType(v, name, "function")
	return v
}

// WantObject returns the argument called name, or throws unless it is an object other than an
// array or a function.
func (r *Realm) WantObject(v goja.Value, name string) *goja.Object {
	o, ok := v.(*goja.Object)
	if !ok || engine.IsArray(o) || engine.IsFunction(o) {
		panic(r.InvalidArgType(name, v, "object"))
	}
	return o
}

// WantArray returns the elements of the argument called name, or throws unless it is an array.
func (r *Realm) WantArray(v goja.Value, name string) []goja.Value {
	if !engine.IsArray(v) {
		panic(r.InvalidArgType(name, v, "Array"))
	}
	return Items(v)
}

// WantBytes returns the memory of the argument called name, or throws unless it is a view of bytes.
func (r *Realm) WantBytes(v goja.Value, name string) []byte {
	bytes, ok := Bytes(v)
	if !ok {
		panic(r.InvalidArgType(name, v, "Buffer", "TypedArray", "DataView"))
	}
	return bytes
}

// WantOneOf throws unless the argument called name is among the choices.
func (r *Realm) WantOneOf(v goja.Value, name string, choices ...goja.Value) {
	if slices.ContainsFunc(choices, v.StrictEquals) {
		return
	}
	words := make([]string, len(choices))
	for i, choice := range choices {
		if words[i] = choice.String(); goja.IsString(choice) {
			words[i] = "'" + words[i] + "'"
		}
	}
	panic(r.InvalidArgValue(name, v, "must be one of: "+strings.Join(words, ", ")))
}

// WantSignal throws unless the argument called name is undefined or an AbortSignal.
func (r *Realm) WantSignal(v goja.Value, name string) {
	if o, ok := v.(*goja.Object); !goja.IsUndefined(v) && (!ok || o.Get("aborted") == nil) {
		panic(r.InvalidArgType(name, v, "AbortSignal"))
	}
}

// WantMode returns a file mode given as a number or an octal string.
func (r *Realm) WantMode(v goja.Value, name string) int {
	if goja.IsString(v) {
		if text := v.String(); text == "" || strings.Trim(text, "01234567") != "" {
			panic(r.InvalidArgValue(name, v, "must be a 32-bit unsigned integer or an octal string"))
		}
		v = r.Call(r.Intrinsic("parseInt"), Undefined, v, r.ToValue(8))
	}
	return int(r.WantInteger(v, name, 0, math.MaxUint32))
}
