package url

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer"
	"nodeglass/natives/buffer/codec"
	"nodeglass/natives/url/percent"
	"nodeglass/natives/url/whatwg"
	"nodeglass/natives/util/wtf8"
)

// forScripts is internal/url/native. The scripts hold a URL as an object of its properties' values.
var forScripts = realm.Methods[*loader.Process]{
	// parse(input, base?) gives null for what is no URL.
	"parse": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		input, base := call.Argument(0).String(), (*whatwg.URL)(nil)
		if !goja.IsUndefined(call.Argument(1)) {
			if base = whatwg.Parse(call.Argument(1).String(), nil); base == nil {
				return realm.Null
			}
		}
		return partsOf(p, whatwg.Parse(input, base))
	},
	// update(href, property, value)
	"update": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		u := wantURL(p, call.Argument(0))
		u.Set(call.Argument(1).String(), call.Argument(2).String())
		return partsOf(p, u)
	},
	// format(href, { auth, fragment, search, unicode })
	"format": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		u, options := wantURL(p, call.Argument(0)), call.Argument(1)
		for name, parts := range map[string][]*string{"auth": {&u.Username, &u.Password}, "fragment": {&u.Fragment}, "search": {&u.Query}} {
			if wanted := realm.Get(options, name); !realm.IsNullish(wanted) && !wanted.ToBoolean() {
				*parts[0], *parts[len(parts)-1] = "", ""
			}
		}
		if realm.Get(options, "unicode").ToBoolean() {
			u.Hostname = whatwg.ToUnicode(u.Hostname)
		}
		return p.String(u.Href())
	},
	"invalidURL": func(p *loader.Process, call goja.FunctionCall) goja.Value { return invalidURL(p, call.Argument(0)) },
	"toASCII": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.String(whatwg.ToASCII(call.Argument(0).String()))
	},
	"calledFromPackage": func(p *loader.Process, _ goja.FunctionCall) goja.Value { return p.ToValue(buffer.CalledFromPackage(p)) },
	"parseQuery":        parseQuery,
	"serializeQuery":    serializeQuery,
}

func invalidURL(p *loader.Process, input goja.Value) *goja.Object {
	return p.Assign(p.NewError(realm.TypeError, "Invalid URL"), "code", "ERR_INVALID_URL", "input", input)
}

func wantURL(p *loader.Process, text goja.Value) *whatwg.URL {
	u := whatwg.Parse(text.String(), nil)
	if u == nil {
		panic(invalidURL(p, text))
	}
	return u
}

func partsOf(p *loader.Process, u *whatwg.URL) goja.Value {
	if u == nil {
		return realm.Null
	}
	unlessEmpty := func(part string) string {
		if len(part) == 1 {
			return ""
		}
		return part
	}
	return p.Record("href", u.Href(), "origin", u.Origin(), "protocol", u.Scheme+":", "username", u.Username, "password", u.Password,
		"host", u.Host(), "hostname", u.Hostname, "port", u.Port, "pathname", u.Path,
		"search", unlessEmpty(u.Query), "hash", unlessEmpty(u.Fragment))
}

// parseQuery gives an array of [name, value].
func parseQuery(p *loader.Process, call goja.FunctionCall) goja.Value {
	decode := func(text string) goja.Value {
		return codec.UTF8.Decode(&p.Realm, percent.Decode(strings.ReplaceAll(text, "+", " ")))
	}
	var pairs []goja.Value
	for pair := range strings.SplitSeq(strings.TrimPrefix(call.Argument(0).String(), "?"), "&") {
		if name, value, _ := strings.Cut(pair, "="); pair != "" {
			pairs = append(pairs, p.Array(decode(name), decode(value)))
		}
	}
	return p.Array(pairs...)
}

func serializeQuery(_ *loader.Process, call goja.FunctionCall) goja.Value {
	var pairs []string
	for _, pair := range realm.Items(call.Argument(0)) {
		parts := realm.StringItems(pair)
		pairs = append(pairs, percent.Form.Encode(parts[0])+"="+percent.Form.Encode(parts[1]))
	}
	return engine.ASCIIString(strings.ReplaceAll(strings.Join(pairs, "&"), "%20", "+"))
}

func domainToASCII(p *loader.Process, call goja.FunctionCall) goja.Value {
	if len(call.Arguments) == 0 {
		panic(p.MissingArgs("domain"))
	}
	u := whatwg.URL{Scheme: "ws"}
	u.Set("hostname", wtf8.WellFormed(engine.Text(call.Argument(0))))
	return p.String(u.Hostname)
}

func domainToUnicode(p *loader.Process, call goja.FunctionCall) goja.Value {
	return p.String(whatwg.ToUnicode(domainToASCII(p, call).String()))
}
