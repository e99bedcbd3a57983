package realm

import (
	"math"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/vfs"
)

// ErrorsModule returns the exports of internal/errors: this package's errors, for built-ins written
// in JavaScript. Each function returns the error.
//
//	codedError(TypeError, code, message)       unsupported(feature, why)
//	invalidArgType(name, expected[s], actual)  invalidArgValue(name, actual, reason?, Class?)
//	outOfRange(name, range, actual)            missingArgs(...names)
//	invalidThis(className)                     illegalConstructor()
//	systemError(code, syscall, detail?)        describe(value)
//	new AbortError(message?, { cause }?)
func (r *Realm) ErrorsModule() *goja.Object {
	exports := errorFunctions.Install(r, r.NewObject(), r)
	r.Lazy(exports, []string{"AbortError"}, Plain, func(string) goja.Value {
		return Get(r.Builtin("internal/bootstrap/abort_error"), "AbortError")
	})
	return exports
}

// ValidatorsModule returns the exports of internal/validators. Each takes (value, name), and
// validateNumber, validateInteger and validateInt32 also (min?, max?), validateOneOf (choices).
func (r *Realm) ValidatorsModule() *goja.Object {
	exports := r.NewObject()
	names := make([]string, 0, len(validators))
	for name := range validators {
		names = append(names, name)
	}
	r.Lazy(exports, names, Plain, func(name string) goja.Value {
		validate := validators[name]
		return r.Function(name, 2, func(call goja.FunctionCall) goja.Value {
			validate(r, call.Argument(0), call.Argument(1).String(), call)
			return Undefined
		})
	})
	return exports
}

// Or returns v, or fallback when v is undefined.
func (r *Realm) Or(v goja.Value, fallback any) goja.Value {
	if goja.IsUndefined(v) {
		return r.ToValue(fallback)
	}
	return v
}

func (r *Realm) kindOf(class goja.Value) Kind {
	return Kind(r.Or(Get(class, "name"), string(TypeError)).String())
}

var errorFunctions = Methods[*Realm]{
	"codedError": func(r *Realm, call goja.FunctionCall) goja.Value {
		return r.Coded(r.kindOf(call.Argument(0)), call.Argument(1).String(), "%s", call.Argument(2).String())
	},
	"unsupported": func(r *Realm, call goja.FunctionCall) goja.Value {
		return r.Unsupported(call.Argument(0).String(), call.Argument(1).String())
	},
	"invalidArgType": func(r *Realm, call goja.FunctionCall) goja.Value {
		expected := call.Argument(1)
		if !engine.IsArray(expected) {
			expected = r.Array(expected)
		}
		return r.InvalidArgType(call.Argument(0).String(), call.Argument(2), StringItems(expected)...)
	},
	"invalidArgValue": func(r *Realm, call goja.FunctionCall) goja.Value {
		reason := r.Or(call.Argument(2), "is invalid").String()
		return r.invalidArgValue(r.kindOf(call.Argument(3)), call.Argument(0).String(), call.Argument(1), reason)
	},
	"outOfRange": func(r *Realm, call goja.FunctionCall) goja.Value {
		return r.OutOfRange(call.Argument(0).String(), call.Argument(1).String(), call.Argument(2))
	},
	"missingArgs": func(r *Realm, call goja.FunctionCall) goja.Value {
		return r.MissingArgs(StringItems(r.Array(call.Arguments...))...)
	},
	"invalidThis": func(r *Realm, call goja.FunctionCall) goja.Value {
		return r.InvalidThis(call.Argument(0).String())
	},
	"illegalConstructor": func(r *Realm, _ goja.FunctionCall) goja.Value {
		return r.Coded(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor")
	},
	"systemError": func(r *Realm, call goja.FunctionCall) goja.Value {
		cause := vfs.EIO
		for _, errno := range vfs.Errnos() {
			if errno.Code() == call.Argument(0).String() {
				cause = errno
			}
		}
		return r.SystemError(cause, call.Argument(1).String(), r.Or(call.Argument(2), "").String())
	},
	"describe": func(r *Realm, call goja.FunctionCall) goja.Value { return r.String(r.Describe(call.Argument(0))) },
}

type validator func(r *Realm, v goja.Value, name string, call goja.FunctionCall)

func typeValidator(kind string) validator {
	return func(r *Realm, v goja.Value, name string, _ goja.FunctionCall) { r.wantType(v, name, kind) }
}

func integerValidator(low, high int64) validator {
	return func(r *Realm, v goja.Value, name string, call goja.FunctionCall) {
		r.WantInteger(v, name, r.Or(call.Argument(2), low).ToInteger(), r.Or(call.Argument(3), high).ToInteger())
	}
}

var validators = map[string]validator{
	"validateString":   typeValidator("string"),
	"validateBoolean":  typeValidator("boolean"),
	"validateFunction": typeValidator("function"),
	"validateInteger":  integerValidator(-MaxSafeInteger, MaxSafeInteger),
	"validateInt32":    integerValidator(math.MinInt32, math.MaxInt32),
	"validateUint32":   integerValidator(0, math.MaxUint32),
	"validateNumber": func(r *Realm, v goja.Value, name string, call goja.FunctionCall) {
		r.WantNumberIn(v, name, r.Or(call.Argument(2), math.Inf(-1)).ToFloat(), r.Or(call.Argument(3), math.Inf(1)).ToFloat())
	},
	"validateObject":      func(r *Realm, v goja.Value, name string, _ goja.FunctionCall) { r.WantObject(v, name) },
	"validateArray":       func(r *Realm, v goja.Value, name string, _ goja.FunctionCall) { r.WantArray(v, name) },
	"validateBuffer":      func(r *Realm, v goja.Value, name string, _ goja.FunctionCall) { r.WantBytes(v, name) },
	"validateAbortSignal": func(r *Realm, v goja.Value, name string, _ goja.FunctionCall) { r.WantSignal(v, name) },
	"validateOneOf": func(r *Realm, v goja.Value, name string, call goja.FunctionCall) {
		r.WantOneOf(v, name, Items(call.Argument(2))...)
	},
}
