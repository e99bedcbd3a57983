// Package querystring is Node's querystring.
package querystring

import (
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
	"nodeglass/natives/url/percent"
)

// Package provides querystring.
var Package = loader.Package{
	Name:    "querystring",
	Modules: map[string]loader.Builtin{"querystring": {Native: exports}},
}

const defaultMaxKeys = 1000

// module looks escape and unescape up each time, since programs may replace them.
type module struct {
	*loader.Process
	exports, ownEscape, ownUnescape *goja.Object
}

func exports(p *loader.Process) *goja.Object {
	m := &module{Process: p, exports: p.NewObject()}
	p.Method(m.exports, "unescapeBuffer", 2, func(call goja.FunctionCall) goja.Value { return p.Buffer(unescapeBytes(call)) })
	m.ownUnescape = p.Method(m.exports, "unescape", 2, m.unescape)
	m.ownEscape = p.Method(m.exports, "escape", 1, func(call goja.FunctionCall) goja.Value {
		return engine.ASCIIString(m.escape(call.Argument(0)))
	})
	p.Set(m.exports, "encode", p.Method(m.exports, "stringify", 4, m.stringify))
	p.Set(m.exports, "decode", p.Method(m.exports, "parse", 4, m.parse))
	return m.exports
}

// unescapeBytes keeps only the low byte of a character that was not escaped.
func unescapeBytes(call goja.FunctionCall) []byte {
	text := string(codec.Latin1.Bytes(engine.FromText(engine.Text(call.Argument(0))).(goja.String)))
	if call.Argument(1).ToBoolean() {
		text = strings.ReplaceAll(text, "+", " ")
	}
	return percent.Decode(text)
}

func (m *module) unescape(call goja.FunctionCall) goja.Value {
	text := engine.Text(call.Argument(0))
	decoded, escapes := percent.Decode(text), strings.Count(text, "%")
	if escapes == 0 || len(decoded) == len(text)-2*escapes && utf8.Valid(decoded) {
		return engine.FromText(string(decoded))
	}
	return codec.UTF8.Decode(&m.Realm, unescapeBytes(call))
}

// escape joins any surrogate with the unit after it, as Node does, and fails only if there is none.
func (m *module) escape(v goja.Value) string {
	if !goja.IsString(v) {
		v = engine.FromText(engine.Text(v))
	}
	text, units := engine.StringUnits(v.(goja.String))
	var encoded []byte
	for i := 0; i < len(units); i++ {
		c := rune(units[i])
		if c&0xF800 == 0xD800 {
			if i++; i == len(units) {
				panic(m.Coded(realm.URIError, "ERR_INVALID_URI", "URI malformed"))
			}
			c = 0x10000 + (c&0x3FF)<<10 + rune(units[i]&0x3FF)
		}
		encoded = utf8.AppendRune(encoded, c)
	}
	return percent.Component.Encode(text + string(encoded))
}

// settings reads the arguments (_, separator, equals, options), and the function that codes the pieces.
func (m *module) settings(call goja.FunctionCall, option, fallback string) (separator, equals string, coder goja.Value) {
	marks := [2]string{"&", "="}
	for i := range marks {
		if given := call.Argument(i + 1); given.ToBoolean() {
			marks[i] = engine.Text(given)
		}
	}
	if coder = realm.Get(call.Argument(3), option); !engine.IsFunction(coder) {
		coder = realm.Get(m.exports, fallback)
	}
	return marks[0], marks[1], coder
}

func (m *module) stringify(call goja.FunctionCall) goja.Value {
	separator, equals, encoder := m.settings(call, "encodeURIComponent", "escape")
	encode := func(v goja.Value) string {
		switch kind := realm.TypeOf(v); {
		case kind == "string", kind == "bigint", kind == "boolean", kind == "number" && !goja.IsNaN(v) && !goja.IsInfinity(v):
			v = engine.FromText(engine.Text(v))
		default:
			v = engine.ASCIIString("")
		}
		if encoder == m.ownEscape {
			return m.escape(v)
		}
		return engine.Text(m.Call(encoder, realm.Undefined, v))
	}
	var fields []string
	if o, ok := call.Argument(0).(*goja.Object); ok && !engine.IsFunction(o) {
		for _, key := range engine.OwnStringKeys(o, false) {
			values, name := []goja.Value{engine.GetKey(o, key)}, encode(key)
			if engine.IsArray(values[0]) {
				values = realm.Items(values[0])
			}
			for _, value := range values {
				fields = append(fields, name+equals+encode(value))
			}
		}
	}
	return engine.FromText(strings.Join(fields, separator))
}

func (m *module) parse(call goja.FunctionCall) goja.Value {
	result := m.CreateObject(nil)
	if !goja.IsString(call.Argument(0)) {
		return result
	}
	separator, equals, decoder := m.settings(call, "decodeURIComponent", "unescape")
	room := m.maxKeys(call.Argument(3))
	for pair := range split(engine.Text(call.Argument(0)), separator) {
		if room--; room < 0 {
			break
		}
		if pair == "" {
			continue
		}
		name, text, _ := strings.Cut(pair, equals)
		key, value := m.decode(decoder, name), m.decode(decoder, text)
		switch earlier := engine.GetKey(result, key); {
		case goja.IsUndefined(earlier):
			engine.DefineKey(result, key, value)
		case engine.IsArray(earlier):
			engine.DefineKey(earlier.(*goja.Object), realm.Get(earlier, "length"), value)
		default:
			engine.DefineKey(result, key, m.Array(earlier, value))
		}
	}
	return result
}

// split does not cut at an empty separator.
func split(text, separator string) iter.Seq[string] {
	if separator == "" {
		return slices.Values([]string{text})
	}
	return strings.SplitSeq(text, separator)
}

func (m *module) maxKeys(options goja.Value) float64 {
	switch limit := realm.Get(options, "maxKeys"); {
	case !goja.IsNumber(limit):
		return defaultMaxKeys
	case limit.ToFloat() > 0:
		return limit.ToFloat()
	}
	return math.Inf(1)
}

func (m *module) decode(decoder goja.Value, text string) (decoded goja.Value) {
	if decoder == m.ownUnescape || text == "" {
		text = strings.ReplaceAll(text, "+", " ")
		if !strings.Contains(text, "%") || len(percent.Decode(text)) == len(text) {
			return engine.FromText(text)
		}
		return m.unescape(goja.FunctionCall{Arguments: []goja.Value{engine.FromText(text)}})
	}
	piece := engine.FromText(strings.ReplaceAll(text, "+", "%20"))
	if m.Try(func() { decoded = m.Call(decoder, realm.Undefined, piece) }) != nil {
		return m.Invoke(m.exports, "unescape", piece, m.ToValue(true))
	}
	return decoded
}
