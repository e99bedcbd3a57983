package intl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
)

// localize carries out the methods of the language that depend on a locale.
func (l *library) localize(method string, this goja.Value, call goja.FunctionCall) goja.Value {
	switch method {
	case "String.localeCompare":
		return l.compare(this, toString(call.Argument(0)), call.Argument(1), call.Argument(2))
	case "String.toLocaleLowerCase", "String.toLocaleUpperCase":
		return l.changeCase(strings.TrimPrefix(method, "String."), this, call.Argument(0))
	case "Number.toLocaleString", "BigInt.toLocaleString":
		locales, given := l.requestedLocales(call.Argument(0)), l.readOptions(call.Argument(1), classOptions["NumberFormat"])
		return l.ask(l.subject("NumberFormat", locales, given), "format", encode(this))
	}
	locales, given := l.requestedLocales(call.Argument(0)), l.readOptions(call.Argument(1), classOptions["DateTimeFormat"])
	l.addDateDefaults(given, method != "Date.toLocaleTimeString", method != "Date.toLocaleDateString")
	return l.ask(l.subject("DateTimeFormat", locales, given), "format", encode(this))
}

// addDateDefaults picks the fields to show when the options name none (ECMA-402 11.1.2).
func (l *library) addDateDefaults(given options, showsDate, showsTime bool) {
	var chosen, defaults string
	if showsDate {
		chosen, defaults = "dateStyle weekday year month day ", "year month day "
	} else if given.hasAny("dateStyle") {
		panic(l.NewTypeError("Invalid option : dateStyle"))
	}
	if showsTime {
		chosen, defaults = chosen+"timeStyle dayPeriod hour minute second fractionalSecondDigits", defaults+"hour minute second"
	} else if given.hasAny("timeStyle") {
		panic(l.NewTypeError("Invalid option : timeStyle"))
	}
	if !given.hasAny(chosen) {
		for field := range strings.FieldsSeq(defaults) {
			given[field] = quote("numeric")
		}
	}
}

// firstLocale returns the tag of the first requested locale, or of the default one.
func (l *library) firstLocale(locales []string) string {
	if len(locales) == 0 {
		return l.locale
	}
	return strings.Trim(locales[0], `"`)
}

// changeCase leaves the text to the engine, unless the language has rules of its own.
func (l *library) changeCase(method string, this, locales goja.Value) goja.Value {
	language, _, _ := strings.Cut(strings.ToLower(l.firstLocale(l.requestedLocales(locales))), "-")
	if !slices.Contains([]string{"az", "el", "lt", "tr"}, language) {
		return nil
	}
	return l.ask("[]", method, encodeText(this), quote(language))
}

func (l *library) compare(a, b, localesArgument, optionsArgument goja.Value) goja.Value {
	locales := l.requestedLocales(localesArgument)
	first := l.firstLocale(locales)
	if goja.IsUndefined(optionsArgument) && (first == "en" || first == fallbackLocale) {
		if order, ok := compareASCII(a.(goja.String), b.(goja.String)); ok {
			return engine.Integer(order)
		}
	}
	subject := l.subject("Collator", locales, l.readOptions(optionsArgument, classOptions["Collator"]))
	return l.ask(subject, "compare", encodeText(a), encodeText(b))
}

// englishOrder is Unicode's default collation of ASCII. Other control characters are ignored, and
// a capital differs from its small letter only when nothing else does.
const englishOrder = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz"

// compareASCII saves most sorts from crossing to the browser for each comparison.
func compareASCII(first, second goja.String) (order int, ok bool) {
	a, wideA := engine.StringUnits(first)
	b, wideB := engine.StringUnits(second)
	if wideA != nil || wideB != nil {
		return 0, false
	}
	rank := func(c byte) int {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		return strings.IndexByte(englishOrder, c)
	}
	byCase := 0
	for a != "" && b != "" {
		switch rankA, rankB := rank(a[0]), rank(b[0]); {
		case rankA < 0 || rankB < 0:
			return 0, false
		case rankA != rankB:
			return cmp.Compare(rankA, rankB), true
		}
		byCase, a, b = cmp.Or(byCase, cmp.Compare(b[0], a[0])), a[1:], b[1:]
	}
	if rest := a + b; rest != "" && rank(rest[0]) < 0 {
		return 0, false
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), byCase), true
}
