package realm

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
)

// InvalidArgType returns ERR_INVALID_ARG_TYPE. Each expected entry is a typeof name ("string"),
// a class ("Buffer") or free text ("Array-like Object").
func (r *Realm) InvalidArgType(name string, actual goja.Value, expected ...string) *goja.Object {
	subject := name
	if !strings.HasSuffix(name, " argument") {
		subject = `"` + name + `" ` + role(name)
	}
	return r.Coded(TypeError, "ERR_INVALID_ARG_TYPE", "The %s must be %s. Received %s", subject, describeExpected(expected), r.Describe(actual))
}

// InvalidArgValue returns ERR_INVALID_ARG_VALUE. The reason reads on from the name: "is invalid".
func (r *Realm) InvalidArgValue(name string, actual goja.Value, reason string) *goja.Object {
	return r.invalidArgValue(TypeError, name, actual, reason)
}

func (r *Realm) invalidArgValue(kind Kind, name string, actual goja.Value, reason string) *goja.Object {
	return r.Coded(kind, "ERR_INVALID_ARG_VALUE", "The %s '%s' %s. Received %s", role(name), name, reason, shorten(r.Inspect(actual), 128, 128))
}

// OutOfRange returns ERR_OUT_OF_RANGE. The range reads on from "It must be": ">= 0".
func (r *Realm) OutOfRange(name, wanted string, actual goja.Value) *goja.Object {
	received := r.Inspect(actual)
	if goja.IsBigInt(actual) || goja.IsNumber(actual) {
		if n, digits := r.Call(r.Intrinsic("Number"), Undefined, actual).ToFloat(), actual.String(); isInteger(n) && math.Abs(n) > 1<<32 {
			received = groupDigits(digits) + strings.TrimPrefix(received, digits)
		}
	}
	return r.Coded(RangeError, "ERR_OUT_OF_RANGE", `The value of "%s" is out of range. It must be %s. Received %s`, name, wanted, received)
}

// MissingArgs returns ERR_MISSING_ARGS. Alternatives are written "options|port".
func (r *Realm) MissingArgs(names ...string) *goja.Object {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = `"` + strings.ReplaceAll(name, "|", `" or "`) + `"`
	}
	noun := "argument"
	if len(names) > 1 {
		noun += "s"
	}
	return r.Coded(TypeError, "ERR_MISSING_ARGS", "The %s %s must be specified", joinList(quoted, "and"), noun)
}

// InvalidThis returns ERR_INVALID_THIS.
func (r *Realm) InvalidThis(class string) *goja.Object {
	return r.Coded(TypeError, "ERR_INVALID_THIS", `Value of "this" must be of type %s`, class)
}

// Describe words a value as it stands after "Received": `type number (42)`, `an instance of Map`.
func (r *Realm) Describe(v goja.Value) string {
	switch kind := TypeOf(v); {
	case IsNullish(v):
		return v.String()
	case kind == "function":
		return "function " + Get(v, "name").String()
	case kind == "object":
		if name := Get(Get(v, "constructor"), "name"); !goja.IsUndefined(name) {
			return "an instance of " + name.String()
		}
		return r.Inspect(v, "depth", -1)
	case kind == "string":
		text := shorten(v.String(), 28, 25)
		if strings.Contains(text, "'") {
			return "type string (" + r.Invoke(r.Intrinsic("JSON"), "stringify", r.String(text)).String() + ")"
		}
		return "type string ('" + text + "')"
	default:
		return "type " + kind + " (" + r.Inspect(v) + ")"
	}
}

// TypeOf is the typeof operator.
func TypeOf(v goja.Value) string {
	switch v.(type) {
	case goja.String:
		return "string"
	case *goja.Symbol:
		return "symbol"
	}
	switch {
	case goja.IsNumber(v):
		return "number"
	case goja.IsUndefined(v):
		return "undefined"
	case engine.IsFunction(v):
		return "function"
	case IsObject(v), goja.IsNull(v):
		return "object"
	case goja.IsBigInt(v):
		return "bigint"
	}
	return "boolean"
}

func role(name string) string {
	if strings.Contains(name, ".") {
		return "property"
	}
	return "argument"
}

var typeNames = []string{"string", "function", "number", "object", "Function", "Object", "boolean", "bigint", "symbol"}

func describeExpected(expected []string) string {
	var types, classes, others []string
	for _, entry := range expected {
		switch {
		case slices.Contains(typeNames, entry):
			types = append(types, strings.ToLower(entry))
		case isClassName(entry):
			classes = append(classes, entry)
		default:
			others = append(others, entry)
		}
	}
	// Beside other classes, an object is listed as one of them.
	if i := slices.Index(types, "object"); i >= 0 && len(classes) > 0 {
		types, classes = slices.Delete(types, i, i+1), append(classes, "Object")
	}
	var parts []string
	if len(types) == 1 {
		parts = append(parts, "of type "+types[0])
	} else if len(types) > 1 {
		parts = append(parts, "one of type "+joinList(types, "or"))
	}
	if len(classes) > 0 {
		parts = append(parts, "an instance of "+joinList(classes, "or"))
	}
	switch {
	case len(others) > 1:
		parts = append(parts, "one of "+joinList(others, "or"))
	case len(others) == 1 && strings.ToLower(others[0]) != others[0]:
		parts = append(parts, "an "+others[0])
	default:
		parts = append(parts, others...)
	}
	return strings.Join(parts, " or ")
}

func isClassName(s string) bool {
	notAlphanumeric := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	return s != "" && unicode.IsUpper(rune(s[0])) && !strings.ContainsFunc(s, notAlphanumeric)
}

func joinList(items []string, conjunction string) string {
	if len(items) < 3 {
		return strings.Join(items, " "+conjunction+" ")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + ", " + conjunction + " " + items[last]
}

// shorten cuts text that is longer than limit characters down to keep of them and an ellipsis.
func shorten(text string, limit, keep int) string {
	if characters := []rune(text); len(characters) > limit {
		return string(characters[:keep]) + "..."
	}
	return text
}

func groupDigits(digits string) string {
	if len(strings.TrimPrefix(digits, "-")) <= 3 {
		return digits
	}
	cut := len(digits) - 3
	return groupDigits(digits[:cut]) + "_" + digits[cut:]
}
