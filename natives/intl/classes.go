package intl

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

const (
	digitOptions = ` minimumIntegerDigits minimumFractionDigits maximumFractionDigits minimumSignificantDigits
		maximumSignificantDigits roundingIncrement roundingMode roundingPriority trailingZeroDisplay `
	durationUnits = "years months weeks days hours minutes seconds milliseconds microseconds nanoseconds "
)

// classOptions has each class of Intl, with the options that it reads.
var classOptions = map[string]string{
	"DateTimeFormat": `localeMatcher calendar numberingSystem hour12 hourCycle timeZone weekday era year month day
		dayPeriod hour minute second fractionalSecondDigits timeZoneName formatMatcher dateStyle timeStyle`,
	"NumberFormat": "localeMatcher numberingSystem style currency currencyDisplay currencySign unit unitDisplay notation" +
		digitOptions + "compactDisplay useGrouping signDisplay",
	"Collator":           "usage localeMatcher collation numeric caseFirst sensitivity ignorePunctuation",
	"PluralRules":        "localeMatcher type" + digitOptions,
	"RelativeTimeFormat": "localeMatcher numberingSystem style numeric",
	"ListFormat":         "localeMatcher type style",
	"Locale":             "language script region calendar collation firstDayOfWeek hourCycle caseFirst numeric numberingSystem",
	"DisplayNames":       "localeMatcher style type fallback languageDisplay",
	"Segmenter":          "localeMatcher granularity",
	"DurationFormat": "localeMatcher numberingSystem style fractionalDigits " + durationUnits +
		strings.ReplaceAll(durationUnits, " ", "Display "),
}

const classNames = "DateTimeFormat NumberFormat Collator PluralRules RelativeTimeFormat ListFormat Locale DisplayNames Segmenter DurationFormat"

// instance is the state of any object of Intl: how to make the browser's counterpart.
type instance struct {
	class, subject string
	// bound is the function that the format or compare getter returns.
	bound *goja.Object
}

// New returns the Intl object of one of a process's realms.
func New(p *loader.Process, rt *goja.Runtime) *goja.Object {
	l := loader.Local(p, newSettings).in(rt)
	intl := l.NewObject()
	l.DefineSymbol(intl, goja.SymToStringTag, "Intl", realm.Configurable)
	l.define(intl, "getCanonicalLocales", 1, func(call goja.FunctionCall) goja.Value {
		return l.ask("[]", "getCanonicalLocales", list(l.requestedLocales(call.Argument(0))...))
	})
	l.define(intl, "supportedValuesOf", 1, func(call goja.FunctionCall) goja.Value {
		return l.ask("[]", "supportedValuesOf", encodeText(call.Argument(0)))
	})
	l.Lazy(intl, strings.Fields(classNames), realm.Hidden, func(name string) goja.Value { return l.newClass(name) })
	return intl
}

func (l *library) define(o *goja.Object, name string, length int, body realm.Func) {
	l.Define(o, name, l.Function(name, length, body), realm.Hidden)
}

// subject describes an instance. The defaults are the process's, never the browser's.
func (l *library) subject(class string, locales []string, given options) string {
	if class == "DateTimeFormat" && given["timeZone"] == "" {
		given["timeZone"] = quote(l.timeZone().id())
	}
	return list(quote(class), list(append(locales, quote(l.locale), quote(fallbackLocale))...), given.encode())
}

// class is a constructor under construction.
type class struct {
	*library
	name      string
	prototype *goja.Object
}

func (l *library) newClass(name string) *goja.Object {
	c := &class{library: l, name: name}
	var constructor *goja.Object
	constructor, c.prototype = engine.NewClass(l.Runtime, name, map[string]int{"Locale": 1, "DisplayNames": 2}[name], c.construct)
	l.DefineSymbol(c.prototype, goja.SymToStringTag, "Intl."+name, realm.Configurable)
	if name == "Locale" {
		c.addLocaleMembers()
		return constructor
	}
	l.define(constructor, "supportedLocalesOf", 1, func(call goja.FunctionCall) goja.Value {
		locales := list(l.requestedLocales(call.Argument(0))...)
		return l.ask(list(quote(name)), "supportedLocalesOf", locales, l.readOptions(call.Argument(1), "localeMatcher").encode())
	})
	c.methods("resolvedOptions")
	c.addOwnMembers()
	return constructor
}

func (c *class) addOwnMembers() {
	switch c.name {
	case "DateTimeFormat":
		c.addFormatMembers(moment)
	case "NumberFormat":
		c.addFormatMembers(exactNumber)
	case "Collator":
		c.boundMethod("compare", text, text)
	case "PluralRules":
		c.methods("select", number)
		c.methods("selectRange", required(number), required(number))
	case "RelativeTimeFormat":
		c.methods("format formatToParts", number, text)
	case "ListFormat":
		c.methods("format formatToParts", textList)
	case "DisplayNames":
		c.methods("of", text)
	case "DurationFormat":
		c.methods("format formatToParts", duration)
	case "Segmenter":
		c.addSegment()
	}
}

func (c *class) addFormatMembers(value argument) {
	c.methods("formatToParts", value)
	c.boundMethod("format", value)
	c.methods("formatRange formatRangeToParts", required(value), required(value))
}

func (c *class) construct(call goja.FunctionCall, prototype *goja.Object) *goja.Object {
	if prototype == nil {
		if c.name != "DateTimeFormat" && c.name != "NumberFormat" && c.name != "Collator" {
			panic(c.NewTypeError("Constructor Intl.%s requires 'new'", c.name))
		}
		prototype = c.prototype
	}
	locales := call.Argument(0)
	if c.name == "Locale" && !goja.IsString(locales) && !realm.IsObject(locales) {
		panic(c.NewTypeError("First argument to Intl.Locale constructor can't be empty or missing"))
	}
	made := &instance{class: c.name}
	if c.name == "Locale" {
		made.subject = list(quote(c.name), encodeText(locales), c.readOptions(call.Argument(1), classOptions[c.name]).encode())
	} else {
		made.subject = c.subject(c.name, c.requestedLocales(locales), c.readOptions(call.Argument(1), classOptions[c.name]))
	}
	c.ask(made.subject, "") // throws if the browser refuses the arguments
	return engine.NewHostObject(prototype, made)
}

func (c *class) receiver(this goja.Value, member string) *instance {
	state, ok := engine.HostState(this).(*instance)
	if !ok || state.class != c.name {
		panic(c.NewTypeError("Method Intl.%s.prototype.%s called on incompatible receiver %s", c.name, member, c.Inspect(this)))
	}
	return state
}

func (c *class) forward(to *instance, member string, parameters []argument, call goja.FunctionCall) goja.Value {
	args := make([]string, len(parameters))
	for i, convert := range parameters {
		args[i] = convert(c.library, call.Argument(i))
	}
	return c.ask(to.subject, member, args...)
}

func (c *class) methods(names string, parameters ...argument) {
	for name := range strings.FieldsSeq(names) {
		c.define(c.prototype, name, len(parameters), func(call goja.FunctionCall) goja.Value {
			return c.forward(c.receiver(call.This, name), name, parameters, call)
		})
	}
}

func (c *class) boundMethod(name string, parameters ...argument) {
	c.Accessor(c.prototype, name, realm.Configurable, func(this goja.Value) goja.Value {
		state := c.receiver(this, name)
		if state.bound == nil {
			state.bound = c.Function("", len(parameters), func(call goja.FunctionCall) goja.Value {
				return c.forward(state, name, parameters, call)
			})
		}
		return state.bound
	}, nil)
}

func (c *class) addLocaleMembers() {
	getter := func(name, member string) {
		c.Accessor(c.prototype, name, realm.Configurable, func(this goja.Value) goja.Value {
			return c.ask(c.receiver(this, name).subject, member)
		}, nil)
	}
	c.methods("toString")
	for _, name := range []string{"maximize", "minimize"} {
		c.define(c.prototype, name, 0, func(call goja.FunctionCall) goja.Value {
			tag := c.ask(c.receiver(call.This, name).subject, name)
			return engine.NewHostObject(c.prototype, &instance{class: c.name, subject: list(quote(c.name), encodeText(tag), "{}")})
		})
	}
	for name := range strings.FieldsSeq("baseName " + classOptions[c.name]) {
		getter(name, name)
	}
	for name := range strings.FieldsSeq("Calendars Collations HourCycles NumberingSystems TextInfo TimeZones WeekInfo") {
		getter(strings.ToLower(name[:1])+name[1:], "get"+name)
		c.methods("get" + name)
	}
}
