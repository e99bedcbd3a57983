package assert

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/equal"
	"nodeglass/natives/util/inspect"
	"nodeglass/natives/util/types"
)

// outcome calls the first argument, and returns what it throws, or nil.
func (a *assertion) outcome() goja.Value {
	fn := a.WantFunction(a.Argument(0), "fn")
	a.This = realm.Undefined // these methods take no options from their instance
	if ex := a.Try(func() { a.Call(fn, realm.Undefined) }); ex != nil {
		return ex.Value()
	}
	return nil
}

// sentence words a failure: "Missing expected exception (TypeError): the message".
func (a *assertion) sentence(start, detail string, message goja.Value) string {
	noun := " exception"
	if strings.Contains(a.name, "eject") {
		noun = " rejection"
	}
	if message.ToBoolean() {
		return start + noun + detail + ": " + engine.Text(message)
	}
	return start + noun + detail + "."
}

func (a *assertion) expectError(thrown goja.Value) {
	expected, message := a.Argument(1), a.Argument(2)
	switch {
	case goja.IsString(expected) && len(a.Arguments) != 3:
		a.refuseAmbiguous(thrown, expected)
		expected, message = realm.Undefined, expected
	case !realm.IsNullish(expected) && !realm.IsObject(expected):
		panic(a.InvalidArgType("error", expected, "Object", "Error", "Function", "RegExp"))
	}
	switch {
	case thrown == nil:
		detail := ""
		if name := realm.Get(expected, "name"); name.ToBoolean() {
			detail = " (" + engine.Text(name) + ")"
		}
		panic(a.failure(realm.Undefined, expected, engine.FromText(a.sentence("Missing expected", detail, message)), a.name))
	case realm.IsNullish(expected):
	case engine.IsFunction(expected), engine.KindOf(expected) == engine.KindRegExp:
		if explain := a.test(thrown, expected); explain != nil {
			panic(a.explained(thrown, expected, message, a.name, explain))
		}
	case realm.TypeOf(thrown) != "object" || goja.IsNull(thrown):
		panic(a.Assign(a.failure(thrown, expected, message, "deepStrictEqual"), "operator", a.name))
	default:
		a.compareFields(thrown.(*goja.Object), expected.(*goja.Object), message)
	}
}

// refuseAmbiguous catches the belief that a string is checked against the error.
func (a *assertion) refuseAmbiguous(thrown, message goja.Value) {
	subject := "error"
	if realm.IsObject(thrown) {
		subject, thrown = "error message", realm.Get(thrown, "message")
	}
	if thrown != nil && message.StrictEquals(thrown) {
		panic(a.Coded(realm.TypeError, "ERR_AMBIGUOUS_ARGUMENT",
			`The "error/message" argument is ambiguous. The %s "%s" is identical to the message.`, subject, message))
	}
}

// test tries a pattern, a class or a validation function. It returns nil, or the reason why it failed.
func (a *assertion) test(thrown, expected goja.Value) (explain func() string) {
	if !engine.IsFunction(expected) {
		text := a.Call(a.Intrinsic("String"), realm.Undefined, thrown)
		if a.matches(expected, text) {
			return nil
		}
		return func() string { return a.mismatch("did not match", expected, text) }
	}
	if !goja.IsUndefined(realm.Get(expected, "prototype")) && a.InstanceOf(thrown, expected.(*goja.Object)) {
		return nil
	}
	if a.Invoke(a.Intrinsic("Error"), "isPrototypeOf", expected).ToBoolean() {
		return func() string { return a.wrongClass(thrown, realm.Get(expected, "name")) }
	}
	verdict := a.Call(expected, a.NewObject(), thrown)
	if verdict.StrictEquals(a.ToValue(true)) {
		return nil
	}
	return func() string {
		text := "The "
		if name := realm.Get(expected, "name"); name.ToBoolean() {
			text += `"` + engine.Text(name) + `" `
		}
		text += `validation function is expected to return "true". Received ` + a.show(verdict)
		if types.IsError(a.Process, thrown) {
			text += "\n\nCaught error:\n\n" + engine.Text(thrown)
		}
		return text
	}
}

func (a *assertion) wrongClass(thrown, wanted goja.Value) string {
	text := `The error is expected to be an instance of "` + engine.Text(wanted) + `". Received `
	if !types.IsError(a.Process, thrown) {
		return text + `"` + inspect.For(a.Process).Inspect(thrown, inspect.Options{}.With(inspect.Depth, engine.Integer(-1))) + `"`
	}
	name := realm.Get(realm.Get(thrown, "constructor"), "name")
	if !name.ToBoolean() {
		name = realm.Get(thrown, "name")
	}
	if name.StrictEquals(wanted) {
		text += "an error with identical name but a different prototype."
	} else {
		text += `"` + engine.Text(name) + `"`
	}
	if message := realm.Get(thrown, "message"); message.ToBoolean() {
		text += "\n\nError message:\n\n" + engine.Text(message)
	}
	return text
}

func (a *assertion) compareFields(thrown, expected *goja.Object, message goja.Value) {
	keys := engine.OwnStringKeys(expected, false)
	if a.InstanceOf(expected, a.Intrinsic("Error")) {
		keys = append(keys, a.String("name"), a.String("message"))
	} else if len(keys) == 0 {
		panic(a.InvalidArgValue("error", expected, "may not be an empty object"))
	}
	// The message shows only these keys, on objects that print as a Comparison.
	class, _ := a.Class("Comparison", 0, func(goja.ConstructorCall) *goja.Object { return nil })
	shownActual, shownExpected, same := a.Construct(class), a.Construct(class), true
	for _, key := range keys {
		got, wanted, present := engine.GetKey(thrown, key), engine.GetKey(expected, key), engine.HasKey(thrown, key)
		if goja.IsString(got) && engine.KindOf(wanted) == engine.KindRegExp && a.matches(wanted, got) {
			wanted = got
		}
		if engine.DefineKey(shownExpected, key, wanted); present {
			engine.DefineKey(shownActual, key, got)
		}
		same = same && present && equal.Deep(a.Process, got, wanted, equal.Strict)
	}
	switch {
	case same:
	case message.ToBoolean():
		panic(a.failure(thrown, expected, message, a.name))
	default:
		err := a.failure(shownActual, shownExpected, realm.Undefined, "deepStrictEqual")
		panic(a.Assign(err, "actual", thrown, "expected", expected, "operator", a.name))
	}
}

func (a *assertion) expectNoError(thrown goja.Value) {
	if thrown == nil {
		return
	}
	unwanted, message := a.Argument(1), a.Argument(2)
	if goja.IsString(unwanted) {
		unwanted, message = realm.Undefined, unwanted
	}
	if unwanted.ToBoolean() {
		if !engine.IsFunction(unwanted) && engine.KindOf(unwanted) != engine.KindRegExp {
			panic(a.InvalidArgType("expected", unwanted, "Function", "RegExp"))
		}
		if a.test(thrown, unwanted) != nil {
			panic(thrown)
		}
	}
	text := a.sentence("Got unwanted", "", message) + "\nActual message: \"" + engine.Text(realm.Get(thrown, "message")) + `"`
	panic(a.failure(thrown, unwanted, engine.FromText(text), a.name))
}
