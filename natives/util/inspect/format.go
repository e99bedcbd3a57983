package inspect

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// Format is util.formatWithOptions.
func (in *Inspector) Format(options Options, args []goja.Value) string {
	if len(args) == 1 && goja.IsString(args[0]) {
		return engine.Text(args[0])
	}
	args = slices.Clone(args) // printing may run JavaScript
	var text []byte
	for i := 0; i < len(args); i++ {
		if i > 0 {
			text = append(text, ' ')
		}
		switch {
		case !goja.IsString(args[i]):
			text = append(text, in.Inspect(args[i], options)...)
		case i == 0:
			text, i = in.substitute(options, engine.Text(args[0]), args[1:])
		default:
			text = append(text, engine.Text(args[i])...)
		}
	}
	return string(text)
}

// substitute fills a template in, and says how many arguments that took.
func (in *Inspector) substitute(options Options, template string, args []goja.Value) (text []byte, used int) {
	text = make([]byte, 0, len(template)+32)
	for {
		at := strings.IndexByte(template, '%')
		if at < 0 || at == len(template)-1 {
			return append(text, template...), used
		}
		switch verb := template[at+1]; {
		case verb == '%':
			text = append(text, template[:at+1]...)
		case used < len(args) && strings.IndexByte("sdifjoOc", verb) >= 0:
			text = append(append(text, template[:at]...), in.formatVerb(options, verb, args[used])...)
			used++
		default:
			text = append(text, template[:at+2]...)
		}
		template = template[at+2:]
	}
}

func (in *Inspector) formatVerb(options Options, verb byte, v goja.Value) string {
	switch verb {
	case 'c': // CSS has no meaning here
		return ""
	case 'j':
		return in.formatJSON(v)
	case 'O':
		return in.Inspect(v, options)
	case 'o':
		yes := in.ToValue(true)
		return in.Inspect(v, options.With(ShowHidden, yes).With(ShowProxy, yes).With(Depth, engine.Integer(4)))
	case 's':
		if o, ok := v.(*goja.Object); ok && !engine.IsFunction(o) && !in.printsItself(o) {
			return in.Inspect(v, options.With(Compact, engine.Integer(3)).With(Colors, in.ToValue(false)).With(Depth, engine.Integer(0)))
		}
		if !goja.IsNumber(v) && !goja.IsBigInt(v) {
			return stringOf(v)
		}
	default:
		if realm.TypeOf(v) == "symbol" {
			return "NaN"
		}
		if verb == 'f' || !goja.IsBigInt(v) {
			v = in.Call(in.Intrinsic(numberParsers[verb]), realm.Undefined, v)
		}
	}
	return numberText(v, in.effective(&options, NumericSeparator).ToBoolean())
}

var numberParsers = map[byte]string{'d': "Number", 'i': "parseInt", 'f': "parseFloat"}

func (in *Inspector) formatJSON(v goja.Value) (text string) {
	ex := in.Try(func() { text = engine.Text(in.Invoke(in.Intrinsic("JSON"), "stringify", v)) })
	if ex == nil {
		return text
	}
	if strings.HasPrefix(stringOf(realm.Get(ex.Value(), "message")), "Converting circular structure") {
		return "[Circular]"
	}
	panic(ex)
}

// printsItself reports whether the program, and not the language, says how o becomes a string.
func (in *Inspector) printsItself(o *goja.Object) bool {
	if engine.KindOf(o) == engine.KindProxy {
		if o, _ = engine.ProxyParts(o); o == nil {
			return false
		}
	}
	methods := slices.DeleteFunc([]goja.Value{in.String("toString"), goja.SymToPrimitive}, func(key goja.Value) bool {
		return !engine.IsFunction(engine.GetKey(o, key))
	})
	for holder := o; holder != nil; holder = holder.Prototype() {
		if slices.ContainsFunc(methods, func(key goja.Value) bool { return engine.HasOwn(holder, key) }) {
			return holder == o || !isLanguagePrototype(holder)
		}
	}
	return false
}
