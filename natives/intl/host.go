// Package intl is Intl, the toLocale methods and time zones. It has no locale data of its own:
// it borrows the browser's.
package intl

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// Package lists this folder's modules.
var Package = loader.Package{
	Modules: map[string]loader.Builtin{"internal/intl": {Native: func(p *loader.Process) *goja.Object {
		return p.Record("Intl", New(p, p.Runtime))
	}}},
	Globals: map[string][]string{"internal/intl": {"Intl"}},
	Start: func(p *loader.Process) {
		s := loader.Local(p, newSettings)
		engine.SetTimeZone(p.Runtime, func() engine.TimeZone { return s.timeZone() })
		engine.SetLocalizer(p.Runtime, func(rt *goja.Runtime, method string, this goja.Value, args []goja.Value) goja.Value {
			return s.in(rt).localize(method, this, goja.FunctionCall{Arguments: args})
		})
	},
}

// A Lender reads a property of, or calls a method on, one of the browser's Intl objects. Only JSON passes.
//
// The subject is [] for Intl, [class] for a constructor, or [class, locales, options] for an instance.
// The call is [member, ...arguments], in which a number that JSON lacks is {"number": text} and a
// BigInt {"bigint": text}. The reply is the result, or else "!", the error's name, ":" and its message.
type Lender func(subject, call string) (reply string)

var lender Lender

// Borrow gives all processes their locale data. Call it before the first one starts.
func Borrow(from Lender) { lender = from }

// settings are a process's defaults.
type settings struct {
	p      *loader.Process
	locale string
	// zone is what zoneVariable, the last value of TZ, stands for.
	zoneVariable string
	zone         zone
}

func newSettings(p *loader.Process) *settings {
	return &settings{p: p, locale: localeOf(p.Getenv), zone: utc{}}
}

const fallbackLocale = "en-US"

// localeOf turns a setting such as LANG=de_DE.UTF-8 into a language tag.
func localeOf(getenv func(string) string) string {
	name, _, _ := strings.Cut(cmp.Or(getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG")), ".")
	language, region, hasRegion := strings.Cut(name, "_")
	isCode := func(s string) bool {
		return 2 <= len(s) && len(s) <= 3 && strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz") == ""
	}
	switch {
	case !isCode(language):
		return fallbackLocale
	case hasRegion && isCode(region) && len(region) == 2:
		return language + "-" + region
	}
	return language
}

// library is Intl within one realm.
type library struct {
	realm.Realm
	*settings
}

func (s *settings) in(rt *goja.Runtime) *library {
	return &library{realm.Realm{Runtime: rt, Builtin: s.p.Builtin}, s}
}

// ask makes a call and returns its result as a value. The arguments are JSON.
func (l *library) ask(subject, member string, args ...string) goja.Value {
	if lender == nil {
		panic(l.Unsupported("Intl", "its locale data comes from a browser, and this is the native executable"))
	}
	reply := lender(subject, list(append([]string{quote(member)}, args...)...))
	if failure, failed := strings.CutPrefix(reply, "!"); failed {
		name, message, _ := strings.Cut(failure, ":")
		if strings.HasPrefix(message, "Invalid language tag") { // as newer browsers word it
			message = "Incorrect locale information provided"
		}
		if kind := realm.Kind(name); kind == realm.RangeError || kind == realm.TypeError {
			panic(l.NewError(kind, message))
		}
		panic(l.Unsupported("Intl", message))
	}
	if reply == "" {
		return realm.Undefined
	}
	return engine.ParseJSON(l.Runtime, reply)
}

func list(items ...string) string { return "[" + strings.Join(items, ",") + "]" }

// quote is for names, which need no escapes.
func quote(name string) string { return `"` + name + `"` }

// encode writes a primitive as JSON. Anything else is first turned into a string.
func encode(v goja.Value) string {
	switch realm.TypeOf(v) {
	case "boolean":
		return v.String()
	case "bigint":
		return `{"bigint":"` + v.String() + `"}`
	case "number":
		if n := v.ToFloat(); math.IsNaN(n-n) || n == 0 && math.Signbit(n) {
			return `{"number":"` + strings.Replace(strconv.FormatFloat(n, 'g', -1, 64), "Inf", "Infinity", 1) + `"}`
		}
		return v.String()
	}
	if goja.IsNull(v) {
		return "null"
	}
	return encodeText(v)
}

func encodeText(v goja.Value) string {
	text := toString(v)
	quoted := append(make([]byte, 0, text.Length()+2), '"')
	for i := range text.Length() {
		if c := text.CharAt(i); c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\u%04x`, c)
		} else {
			quoted = append(quoted, byte(c))
		}
	}
	return string(append(quoted, '"'))
}

func toString(v goja.Value) goja.String {
	if text, ok := v.(goja.String); ok {
		return text
	}
	return engine.FromText(engine.Text(v)).(goja.String)
}
