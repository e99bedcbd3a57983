package intl

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// An argument converts a value as a method of Intl would, running the program's getters and valueOf
// here, and returns the result as JSON.
type argument func(l *library, v goja.Value) string

func text(_ *library, v goja.Value) string { return encodeText(v) }

func number(_ *library, v goja.Value) string { return encode(v.ToNumber()) }

// exactNumber keeps BigInts and decimal strings, which NumberFormat formats without rounding.
func exactNumber(l *library, v goja.Value) string {
	if engine.KindOf(v) == engine.KindBoxed {
		v = engine.Unbox(v.(*goja.Object))
	}
	if kind := realm.TypeOf(v); kind == "bigint" || kind == "string" {
		return encode(v)
	}
	return number(l, v)
}

func moment(l *library, v goja.Value) string {
	if goja.IsUndefined(v) {
		v = engine.Number(float64(l.p.Loop.Clock.Now().UnixMilli()))
	}
	return number(l, v)
}

// required is for an end of a range.
func required(convert argument) argument {
	return func(l *library, v goja.Value) string {
		if goja.IsUndefined(v) {
			panic(l.NewTypeError("Invalid range : undefined"))
		}
		return convert(l, v)
	}
}

func textList(l *library, iterable goja.Value) string {
	var items []string
	if !goja.IsUndefined(iterable) {
		l.ForOf(iterable, func(item goja.Value) bool {
			if !goja.IsString(item) {
				panic(l.NewTypeError("Iterable yielded %s which is not a string", item.String()))
			}
			items = append(items, encodeText(item))
			return true
		})
	}
	return list(items...)
}

func duration(l *library, v goja.Value) string {
	if !realm.IsObject(v) {
		return encode(v)
	}
	return l.readOptions(v, durationUnits).encode()
}

// requestedLocales lists the tags in a `locales` argument.
func (l *library) requestedLocales(locales goja.Value) (tags []string) {
	if goja.IsUndefined(locales) {
		return nil
	}
	if tag, ok := l.localeTag(locales); ok {
		return []string{tag}
	}
	if goja.IsNull(locales) {
		panic(l.NewTypeError("Incorrect locale information provided"))
	}
	items := locales.ToObject(l.Runtime)
	for i := range int(realm.Get(items, "length").ToInteger()) {
		engine.Poll(l.Runtime)
		if !engine.HasKey(items, engine.Integer(i)) {
			continue
		}
		item := engine.GetKey(items, engine.Integer(i))
		tag, ok := l.localeTag(item)
		if !ok && !realm.IsObject(item) {
			panic(l.NewTypeError("Language ID should be string or object."))
		} else if !ok {
			tag = encodeText(item)
		}
		tags = append(tags, tag)
	}
	return tags
}

// localeTag encodes a string or an Intl.Locale.
func (l *library) localeTag(v goja.Value) (tag string, ok bool) {
	if locale, ok := engine.HostState(v).(*instance); ok && locale.class == "Locale" {
		v = l.ask(locale.subject, "toString")
	}
	if !goja.IsString(v) {
		return "", false
	}
	return encodeText(v), true
}

// options holds the JSON of each option that was given.
type options map[string]string

var flagOptions = []string{"hour12", "ignorePunctuation"}

func (l *library) readOptions(from goja.Value, names string) options {
	read := options{}
	if goja.IsUndefined(from) {
		return read
	}
	source := from.ToObject(l.Runtime)
	for name := range strings.FieldsSeq(names) {
		if v := realm.Get(source, name); !goja.IsUndefined(v) {
			if slices.Contains(flagOptions, name) {
				v = l.ToValue(v.ToBoolean())
			}
			read[name] = encode(v)
		}
	}
	return read
}

func (o options) hasAny(names string) bool {
	return slices.ContainsFunc(strings.Fields(names), func(name string) bool { return o[name] != "" })
}

// encode sorts the names, so that the browser finds the same object again for the same options.
func (o options) encode() string {
	var members []string
	for _, name := range slices.Sorted(maps.Keys(o)) {
		members = append(members, quote(name)+":"+o[name])
	}
	return "{" + strings.Join(members, ",") + "}"
}
