package inspect

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/wtf8"
)

// A string this short stays in one piece, whatever the line length.
const shortString = 16

func (p *printer) primitive(v goja.Value) string {
	switch kind := realm.TypeOf(v); kind {
	case "string":
		return p.stringText(v.(goja.String))
	case "number", "bigint":
		return p.paint(numberText(v, p.numericSeparator), kind)
	case "object":
		return p.paint("null", "null")
	default:
		return p.paint(stringOf(v), kind)
	}
}

func numberText(v goja.Value, separate bool) string {
	text, suffix := v.String(), ""
	if goja.IsBigInt(v) {
		suffix = "n"
	} else if text == "0" && !separate && math.Signbit(v.ToFloat()) {
		return "-0"
	}
	if !separate || strings.ContainsAny(text, "eIN") {
		return text + suffix
	}
	whole, fraction, hasFraction := strings.Cut(text, ".")
	digits := strings.TrimPrefix(whole, "-")
	text = whole[:len(whole)-len(digits)] + inThrees(digits, (len(digits)-1)%3+1)
	if hasFraction {
		text += "." + inThrees(fraction, 3)
	}
	return text + suffix
}

func inThrees(digits string, first int) string {
	var groups []string
	for size := first; len(digits) > size; size = 3 {
		groups, digits = append(groups, digits[:size]), digits[size:]
	}
	return strings.Join(append(groups, digits), "_")
}

func (p *printer) stringText(s goja.String) string {
	trailer := ""
	if float64(s.Length()) > p.maxStringLength {
		kept := int(max(p.maxStringLength, 0))
		s, trailer = s.Substring(0, kept), "... "+Plural(int64(s.Length()-kept), "more character")
	}
	text := engine.Text(s)
	if p.dense || s.Length() <= shortString || !(float64(s.Length()+p.indentation+4) > p.breakLength) {
		return p.paint(quote(text), "string") + trailer
	}
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, p.paint(quote(line), "string"))
	}
	return strings.Join(lines, " +"+p.newline()+"  ") + trailer
}

// quote picks the quotation mark that needs no escaping, if there is one.
func quote(text string) string {
	mark := "'"
	if strings.Contains(text, "'") {
		if !strings.Contains(text, `"`) {
			mark = `"`
		} else if !strings.Contains(text, "`") && !strings.Contains(text, "${") {
			mark = "`"
		}
	}
	return mark + escape(text, rune(mark[0])) + mark
}

func escape(text string, mark rune) string {
	var escaped []byte
	copied := 0
	for i, size := 0, 0; i < len(text); i += size {
		c := rune(text[i])
		if size = 1; c >= 0x80 {
			c, size = wtf8.Decode(text[i:])
		}
		if c != mark && c != '\\' && (c >= ' ' && c < 0x7F || c >= 0xA0 && !utf16.IsSurrogate(c)) {
			continue
		}
		escaped, copied = append(append(escaped, text[copied:i]...), '\\'), i+size
		switch short := strings.IndexRune("\b\t\n\f\r\\'", c); {
		case c > 0xFF:
			escaped = fmt.Appendf(escaped, "u%x", c)
		case short >= 0:
			escaped = append(escaped, `btnfr\'`[short])
		default:
			escaped = fmt.Appendf(escaped, "x%02X", c)
		}
	}
	if escaped == nil {
		return text
	}
	return string(escaped) + text[copied:]
}
