package assert

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/equal"
	"nodeglass/natives/util/inspect"
	"nodeglass/natives/util/types"
)

// assertion is one call of one of assert's methods.
type assertion struct {
	*loader.Process
	goja.FunctionCall
	name string
	// stackStart is the function whose frames an error leaves out. Those written in Go have none.
	stackStart goja.Value
}

func newAssertion(p *loader.Process, name string, call goja.FunctionCall) *assertion {
	call.Arguments = slices.Clone(call.Arguments)
	return &assertion{p, call, name, realm.Undefined}
}

func (a *assertion) option(name string) goja.Value {
	return realm.Get(realm.GetSymbol(a.This, optionsKey), name)
}

func (a *assertion) show(v goja.Value) string {
	return inspect.For(a.Process).Inspect(v, inspect.Options{})
}

// failure returns the error to throw: the message itself, if that is an error.
func (a *assertion) failure(actual, expected, message goja.Value, operator any) *goja.Object {
	if types.IsError(a.Process, message) {
		return message.(*goja.Object)
	}
	return a.Construct(errorClass(a.Process), a.Record("actual", actual, "expected", expected, "message", message,
		"operator", operator, "stackStartFn", a.stackStart, "diff", a.option("diff")))
}

// explained is failure for the methods that word their own message when they are given none.
func (a *assertion) explained(actual, expected, message goja.Value, operator string, explain func() string) *goja.Object {
	if message.ToBoolean() {
		return a.failure(actual, expected, message, operator)
	}
	return a.Assign(a.failure(actual, expected, engine.FromText(explain()), operator), "generatedMessage", true)
}

type relation func(a *assertion, actual, expected goja.Value) bool

func looselyEqual(_ *assertion, actual, expected goja.Value) bool {
	return equal.Loosely(actual, expected)
}

func identical(_ *assertion, actual, expected goja.Value) bool { return actual.SameAs(expected) }

func deeplyEqual(a *assertion, actual, expected goja.Value) bool {
	return equal.Deep(a.Process, actual, expected, equal.Loose)
}

func partiallyEqual(a *assertion, actual, expected goja.Value) bool {
	return equal.Deep(a.Process, actual, expected, equal.Partial)
}

func deeplyStrictlyEqual(a *assertion, actual, expected goja.Value) bool {
	return equal.Deep(a.Process, actual, expected, equal.StrictMode(a.option("skipPrototype")))
}

func comparing(operator string, related relation, wanted bool) func(*assertion) {
	return func(a *assertion) {
		if len(a.Arguments) < 2 {
			panic(a.MissingArgs("actual", "expected"))
		}
		if related(a, a.Argument(0), a.Argument(1)) != wanted {
			panic(a.failure(a.Argument(0), a.Argument(1), a.Argument(2), operator))
		}
	}
}

func (a *assertion) ok() {
	value, message := a.Argument(0), a.Argument(1)
	if value.ToBoolean() {
		return
	}
	a.This = realm.Undefined // ok takes no options from its instance
	if !realm.IsNullish(message) {
		err := a.failure(value, a.ToValue(true), message, "==")
		if err != message {
			a.Set(err, "generatedMessage", false)
		}
		panic(err)
	}
	if len(a.Arguments) == 0 {
		message = a.String("No value argument passed to `assert.ok()`")
	} else if source := a.sourceOfCall(); source != "" {
		message = a.String("The expression evaluated to a falsy value:\n\n  " + source + "\n")
	}
	panic(a.Assign(a.failure(value, a.ToValue(true), message, "=="), "generatedMessage", true))
}

type failWarning struct{}

func (a *assertion) fail() {
	actual, message, operator := a.Argument(0), a.Argument(2), a.Or(a.Argument(3), "fail")
	switch {
	case len(a.Arguments) <= 1 && realm.IsNullish(actual):
		panic(a.explained(actual, realm.Undefined, realm.Undefined, "fail", func() string { return "Failed" }))
	case len(a.Arguments) == 1:
		panic(a.failure(realm.Undefined, realm.Undefined, actual, operator))
	case len(a.Arguments) == 2:
		operator = a.String("!=")
	}
	loader.Local(a.Process, func(p *loader.Process) *failWarning { // once in a process
		p.EmitWarning("assert.fail() with more than one argument is deprecated. "+
			"Please use assert.strictEqual() instead or only pass a message.", "DeprecationWarning", "DEP0094")
		return new(failWarning)
	})
	a.stackStart = a.Argument(4)
	panic(a.failure(actual, a.Argument(1), message, operator))
}

func (a *assertion) matches(pattern, text goja.Value) bool {
	return !goja.IsNull(a.Call(realm.Get(a.Intrinsic("RegExp").Get("prototype"), "exec"), pattern, text))
}

func (a *assertion) mismatch(verb string, pattern, text goja.Value) string {
	return "The input " + verb + " the regular expression " + a.show(pattern) + ". Input:\n\n" + a.show(text) + "\n"
}

func (a *assertion) match() {
	text, pattern, wanted := a.Argument(0), a.Argument(1), a.name == "match"
	if engine.KindOf(pattern) != engine.KindRegExp {
		panic(a.InvalidArgType("regexp", pattern, "RegExp"))
	}
	if goja.IsString(text) && a.matches(pattern, text) == wanted {
		return
	}
	panic(a.explained(text, pattern, a.Argument(2), a.name, func() string {
		switch {
		case !goja.IsString(text):
			return `The "string" argument must be of type string. Received type ` + realm.TypeOf(text) + " (" + a.show(text) + ")"
		case wanted:
			return a.mismatch("did not match", pattern, text)
		}
		return a.mismatch("was expected to not match", pattern, text)
	}))
}

func (a *assertion) ifError() {
	unwanted := a.Argument(0)
	if realm.IsNullish(unwanted) {
		return
	}
	text := ""
	switch message, class := realm.Get(unwanted, "message"), realm.Get(unwanted, "constructor"); {
	case !goja.IsString(message):
		text = a.show(unwanted)
	case !message.ToBoolean() && class.ToBoolean():
		text = engine.Text(realm.Get(class, "name"))
	default:
		text = engine.Text(message)
	}
	err := a.failure(unwanted, realm.Null, engine.FromText("ifError got unwanted exception: "+text), "ifError")
	if stack := realm.Get(unwanted, "stack"); goja.IsString(stack) {
		a.Set(err, "stack", engine.FromText(joinStacks(engine.Text(realm.Get(err, "stack")), engine.Text(stack))))
	}
	panic(err)
}

// joinStacks continues a stack with the frames of an earlier one, from where the two meet.
func joinStacks(stack, earlier string) string {
	start := strings.Index(earlier, "\n    at")
	if start < 0 {
		return stack
	}
	lines, frames := strings.Split(stack, "\n"), strings.Split(earlier[start+1:], "\n")
	for _, frame := range frames {
		if at := slices.Index(lines, frame); at >= 0 {
			lines = lines[:at]
			break
		}
	}
	return strings.Join(append(lines, frames...), "\n")
}
