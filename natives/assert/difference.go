package assert

import (
	"strings"
	"unicode"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/diff"
	"nodeglass/natives/util/wtf8"
)

const (
	// shortPair is how long two values may be together to be shown as `a !== b`.
	shortPair = 12
	// contextLines is how many equal lines are shown before the rest are skipped.
	contextLines = 5
	skippedNote  = "\n... Skipped lines"
)

func isPlainObject(v goja.Value) bool { return realm.IsObject(v) && !engine.IsFunction(v) }

func (r *report) difference(heading string) string {
	actual, expected := r.show(r.actual), r.show(r.expected)
	actualLines, expectedLines := strings.Split(actual, "\n"), strings.Split(expected, "\n")
	var body string
	switch {
	case len(actualLines) == 1 && len(expectedLines) == 1 && !(isPlainObject(r.actual) && isPlainObject(r.expected)):
		body = r.oneLiners(actual, expected)
	case actual != expected:
		body = r.lineByLine(actualLines, expectedLines)
	default:
		heading, body = "Values have same structure but are not reference-equal:", "\n"+actual
		if len(actualLines) > maxLines && !r.full {
			body = skippedNote + "\n" + strings.Join(actualLines[:maxLines], "\n") + "\n...}"
		}
	}
	if r.message.ToBoolean() {
		heading = engine.Text(r.message)
	}
	return heading + "\n" + body + "\n"
}

func (r *report) legend() string {
	return r.green + "+ actual" + r.plain + " " + r.red + "- expected" + r.plain
}

func (r *report) oneLiners(actual, expected string) string {
	length := wtf8.Length(actual + expected)
	unquoted, texts, zeros := length, 0, 0
	for _, v := range []goja.Value{r.actual, r.expected} {
		if goja.IsString(v) {
			unquoted, texts = unquoted-2, texts+1
		} else if v.StrictEquals(engine.Integer(0)) {
			zeros++
		}
	}
	if unquoted <= shortPair && zeros < 2 {
		return "\n" + actual + " !== " + expected
	}
	if texts == 2 && r.green != "" {
		return r.characterByCharacter([]rune(actual), []rune(expected))
	}
	text := r.legend() + "\n\n" + r.green + "+" + r.plain + " " + actual + "\n" + r.red + "- " + r.plain + expected
	if at := firstDifference(actual, expected); at >= 3 && length <= r.columns() {
		text += "\n" + strings.Repeat(" ", at+2) + "^"
	}
	return text
}

// firstDifference is -1 if actual is the start of expected.
func firstDifference(actual, expected string) int {
	a, b := engine.FromText(actual).(goja.String), engine.FromText(expected).(goja.String)
	for i := range a.Length() {
		if i == b.Length() || a.CharAt(i) != b.CharAt(i) {
			return i
		}
	}
	return -1
}

func (r *report) columns() int {
	if _, touched := r.Stream(2); touched || r.Terminal(2) != nil {
		if stream := realm.Get(r.Object, "stderr"); realm.Get(stream, "isTTY").ToBoolean() {
			return int(realm.Get(stream, "columns").ToInteger())
		}
	}
	return 80
}

func (r *report) characterByCharacter(actual, expected []rune) string {
	var text strings.Builder
	text.WriteString(r.green + "actual" + r.plain + " " + r.red + "expected" + r.plain + "\n\n")
	for _, step := range diff.Steps(len(actual), len(expected), func(a, e int) bool { return actual[a] == expected[e] }) {
		switch step.Side {
		case diff.Both:
			text.WriteString(r.plain + string(actual[step.Actual]) + r.plain)
		case diff.Actual:
			text.WriteString(r.green + string(actual[step.Actual]) + r.plain)
		case diff.Expected:
			text.WriteString(r.red + string(expected[step.Expected]) + r.plain)
		}
	}
	return text.String()
}

func (r *report) lineByLine(actual, expected []string) string {
	// A line that has only gained a comma, because another follows it, has not changed.
	same := func(a, e int) bool {
		return actual[a] == expected[e] || isPlainObject(r.actual) && (actual[a]+"," == expected[e] || actual[a] == expected[e]+",")
	}
	legend, added := r.legend(), func(line string) string { return r.green + "+" + r.plain + " " + line }
	if r.operator == "partialDeepStrictEqual" && r.gray != "" { // what actual has besides is no fault
		legend = r.gray + "actual" + r.plain + " " + r.red + "- expected" + r.plain
		added = func(line string) string { return r.gray + "  " + line + r.plain }
	}
	var lines, unchanged []string
	note := ""
	for _, step := range diff.Steps(len(actual), len(expected), same) {
		if step.Side == diff.Both {
			unchanged = append(unchanged, r.plain+"  "+max(actual[step.Actual], expected[step.Expected])) // the one with the comma
			continue
		}
		if count := len(unchanged); count > contextLines+2 {
			unchanged, note = append(unchanged[:contextLines], r.blue+"..."+r.plain, unchanged[count-1]), skippedNote
		}
		if lines, unchanged = append(lines, unchanged...), nil; step.Side == diff.Actual {
			lines = append(lines, added(actual[step.Actual]))
		} else {
			lines = append(lines, r.red+"-"+r.plain+" "+expected[step.Expected])
		}
	}
	lines = append(lines, unchanged[:min(len(unchanged), contextLines)]...)
	return legend + note + "\n\n" + strings.TrimRightFunc(strings.Join(lines, "\n"), unicode.IsSpace)
}
