package assert

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/colors"
	"nodeglass/natives/util/inspect"
	"nodeglass/natives/util/wtf8"
)

// How much is shown, unless the diff option is 'full'.
const (
	maxLines      = 50
	maxCharacters = 512
)

// palette holds escape sequences, or nothing when standard error has no colours.
type palette struct{ green, red, blue, gray, plain string }

// report words the message of an AssertionError.
type report struct {
	*loader.Process
	palette
	actual, expected, message goja.Value
	operator                  string
	full                      bool
}

// newReport takes the arguments (actual, expected, operator, message, diff).
func newReport(p *loader.Process, call goja.FunctionCall) *report {
	r := &report{Process: p, actual: call.Argument(0), expected: call.Argument(1), message: call.Argument(3)}
	r.full, r.operator = call.Argument(4).StrictEquals(p.String("full")), call.Argument(2).String()
	if colors.ForDescriptor(p, 2) {
		r.palette = palette{"\x1b[32m", "\x1b[31m", "\x1b[34m", "\x1b[90m", "\x1b[39m"}
	}
	return r
}

// show prints a value with one property on each line, in an order that does not depend on its history.
func (r *report) show(v goja.Value) string {
	return inspect.For(r.Process).Inspect(v, inspect.Options{}.Merge(r.Record("compact", false, "customInspect", false, "depth", 1000,
		"maxArrayLength", realm.Null, "showHidden", false, "showProxy", false, "sorted", true, "getters", true)))
}

func (r *report) cut(text string, limit int) string {
	if r.full || wtf8.Length(text) <= limit {
		return text
	}
	return engine.Text(engine.FromText(text).(goja.String).Substring(0, limit-3)) + "..."
}

func (r *report) text() string {
	switch r.operator {
	case "strictEqual":
		if realm.IsObject(r.actual) && realm.IsObject(r.expected) && engine.IsFunction(r.actual) == engine.IsFunction(r.expected) {
			return r.difference(`Expected "actual" to be reference-equal to "expected":`)
		}
		return r.difference("Expected values to be strictly equal:")
	case "deepStrictEqual":
		return r.difference("Expected values to be strictly deep-equal:")
	case "partialDeepStrictEqual":
		return r.difference("Expected values to be partially and strictly deep-equal:")
	}
	switch {
	case !realm.IsNullish(r.message):
		return engine.Text(r.Call(r.Intrinsic("String"), realm.Undefined, r.message))
	case r.operator == "notDeepStrictEqual":
		return r.single(`Expected "actual" not to be strictly deep-equal to:`)
	case r.operator == "notStrictEqual" && realm.IsObject(r.actual):
		return r.single(`Expected "actual" not to be reference-equal to "expected":`)
	case r.operator == "notStrictEqual":
		return r.single(`Expected "actual" to be strictly unequal to:`)
	}
	return r.both()
}

// single shows the one value that should have differed.
func (r *report) single(heading string) string {
	lines := strings.Split(r.show(r.actual), "\n")
	switch {
	case len(lines) == 1 && wtf8.Length(lines[0]) <= 5:
		return heading + " " + lines[0]
	case len(lines) == 1:
		return heading + "\n\n" + lines[0]
	case len(lines) > maxLines && !r.full:
		lines = append(lines[:maxLines-4], r.blue+"..."+r.plain)
	}
	return heading + "\n\n" + strings.Join(lines, "\n") + "\n"
}

// both shows one value after the other, for the loose comparisons.
func (r *report) both() string {
	actual, expected := r.show(r.actual), r.show(r.expected)
	if r.operator == "notDeepEqual" && actual == expected {
		return r.cut("Expected \"actual\" not to be loosely deep-equal to:\n\n"+actual, 2*maxCharacters)
	}
	actual, expected = r.cut(actual, maxCharacters), r.cut(expected, maxCharacters)
	switch r.operator {
	case "deepEqual":
		return "Expected values to be loosely deep-equal:\n\n" + actual + "\n\nshould loosely deep-equal\n\n" + expected
	case "notDeepEqual":
		return "Expected values not to be loosely deep-equal:\n\n" + actual + "\n\nshould not loosely deep-equal\n\n" + expected
	}
	return actual + " " + r.operator + " " + expected
}
