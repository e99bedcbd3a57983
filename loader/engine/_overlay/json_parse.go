package goja

import (
	"strconv"
	"unicode/utf8"

	"github.com/dop251/goja/unistring"
)

// jsonParser reads JSON straight from the code units of a string. It keeps its own stack, so that
// nesting is limited by memory alone.
type jsonParser[Unit byte | uint16] struct {
	r      *Runtime
	source String
	text   []Unit
	at     int

	open []jsonContainer
	// values and keys hold the members of the open containers.
	values []Value
	keys   []unistring.String
	// sources, when a reviver needs it, holds a record for each of values.
	sources     []jsonSource
	keepsSource bool
	// knownKeys spares making a string for each occurrence of a key.
	knownKeys [64]unistring.String
}

type jsonContainer struct {
	isObject             bool
	firstValue, firstKey int
}

// jsonSource is what was parsed, for a reviver's third argument.
type jsonSource struct {
	value   Value
	text    String
	members map[unistring.String]jsonSource
}

const jsonEnd = -1

func (r *Runtime) parseJSON(source String, keepsSource bool) jsonSource {
	ascii, units := devirtualizeString(source)
	if units != nil {
		return (&jsonParser[uint16]{r: r, source: units, text: units[1:], keepsSource: keepsSource}).parse()
	}
	return (&jsonParser[byte]{r: r, source: ascii, text: bytesOf(string(ascii)), keepsSource: keepsSource}).parse()
}

func (p *jsonParser[Unit]) peek() int {
	if p.at < len(p.text) {
		return int(p.text[p.at])
	}
	return jsonEnd
}

func (p *jsonParser[Unit]) skipSpace() int {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return int(c)
		}
	}
	return jsonEnd
}

func (p *jsonParser[Unit]) parse() jsonSource {
	for {
		p.r.vm.tick()
		if p.startValue() && !p.afterValue() {
			break
		}
	}
	if p.skipSpace() != jsonEnd {
		p.fail("Unexpected non-whitespace character after JSON")
	}
	if p.keepsSource {
		return p.sources[0]
	}
	return jsonSource{value: p.values[0]}
}

// startValue reads a whole value, or else opens a container and stops before its first value.
func (p *jsonParser[Unit]) startValue() (whole bool) {
	c := p.skipSpace()
	if c != '{' && c != '[' {
		start := p.at
		v := p.primitive(c)
		p.values = append(p.values, v)
		if p.keepsSource {
			p.sources = append(p.sources, jsonSource{value: v, text: p.source.Substring(start, p.at)})
		}
		return true
	}
	p.at++
	p.open = append(p.open, jsonContainer{c == '{', len(p.values), len(p.keys)})
	if next := p.skipSpace(); c == '{' && next == '}' || c == '[' && next == ']' {
		p.close()
		return true
	}
	if c == '{' {
		p.key("Expected property name or '}' in JSON")
	}
	return false
}

// afterValue closes the containers that end here, and reports whether another value follows.
func (p *jsonParser[Unit]) afterValue() bool {
	for len(p.open) > 0 {
		switch c, isObject := p.skipSpace(), p.open[len(p.open)-1].isObject; {
		case c == ',':
			if p.at++; isObject {
				p.key("Expected double-quoted property name in JSON")
			}
			return true
		case isObject && c != '}':
			p.fail("Expected ',' or '}' after property value in JSON")
		case !isObject && c != ']':
			p.fail("Expected ',' or ']' after array element in JSON")
		}
		p.close()
	}
	return false
}

func (p *jsonParser[Unit]) close() {
	p.at++
	container := p.open[len(p.open)-1]
	values, keys := p.values[container.firstValue:], p.keys[container.firstKey:]
	var result *Object
	if container.isObject {
		o := p.r.newRecord(p.r.global.ObjectPrototype, len(values))
		for i, key := range keys {
			o.storeCommon(key, values[i])
		}
		result = o.val
	} else {
		result = p.r.newArrayValues(append([]Value(nil), values...))
	}
	if p.keepsSource {
		record := jsonSource{value: result, members: map[unistring.String]jsonSource{}}
		for i, member := range p.sources[container.firstValue:] {
			if container.isObject {
				record.members[keys[i]] = member
			} else {
				record.members[valueInt(i).string()] = member
			}
		}
		p.sources = append(p.sources[:container.firstValue], record)
	}
	p.open, p.keys = p.open[:len(p.open)-1], p.keys[:container.firstKey]
	p.values = append(p.values[:container.firstValue], result)
}

func (p *jsonParser[Unit]) key(missing string) {
	if p.skipSpace() != '"' {
		p.fail(missing)
	}
	start := p.at + 1
	end, hash := start, 0
	for ; end < len(p.text) && isPlainJSON(p.text[end]); end++ {
		hash = hash*31 + int(p.text[end])
	}
	known := &p.knownKeys[hash&(len(p.knownKeys)-1)]
	if end < len(p.text) && p.text[end] == '"' && spells(p.text[start:end], *known) {
		p.at = end + 1
	} else {
		*known = p.string().string()
	}
	p.keys = append(p.keys, *known)
	if p.skipSpace() != ':' {
		p.fail("Expected ':' after property name in JSON")
	}
	p.at++
}

func isPlainJSON[Unit byte | uint16](c Unit) bool {
	return c >= ' ' && c < utf8.RuneSelf && c != '"' && c != '\\'
}

func spells[Unit byte | uint16](units []Unit, name unistring.String) bool {
	if len(units) != len(name) {
		return false
	}
	for i, unit := range units {
		if unit != Unit(name[i]) {
			return false
		}
	}
	return true
}

func (p *jsonParser[Unit]) primitive(first int) Value {
	switch {
	case first == '"':
		return p.string()
	case first == '-' || isDigitUnit(first):
		return p.number()
	case first == 't':
		return p.word("true", valueTrue)
	case first == 'f':
		return p.word("false", valueFalse)
	}
	if first != 'n' {
		p.failToken(false)
	}
	return p.word("null", _null)
}

func (p *jsonParser[Unit]) word(spelling string, v Value) Value {
	for i := range len(spelling) {
		if p.peek() != int(spelling[i]) {
			p.failToken(true)
		}
		p.at++
	}
	return v
}

func isDigitUnit(c int) bool { return c >= '0' && c <= '9' }

// digits reads one or more digits onto the end of sum, which is only exact for the first eighteen.
func (p *jsonParser[Unit]) digits(sum int64, missing string) int64 {
	if !isDigitUnit(p.peek()) {
		p.fail(missing)
	}
	for c := p.peek(); isDigitUnit(c); c = p.peek() {
		sum = sum*10 + int64(c-'0')
		p.at++
	}
	return sum
}

func (p *jsonParser[Unit]) number() Value {
	start, sign := p.at, 1.0
	if p.peek() == '-' {
		p.at, sign = p.at+1, -1
	}
	if p.peek() == '0' && p.at+1 < len(p.text) && isDigitUnit(int(p.text[p.at+1])) {
		p.at++
		p.failToken(true)
	}
	mantissa, scale := p.digits(0, "No number after minus sign in JSON"), 1.0
	if p.peek() == '.' {
		p.at++
		point := p.at
		mantissa = p.digits(mantissa, "Unterminated fractional number in JSON")
		for range p.at - point {
			scale *= 10
		}
	}
	if c := p.peek(); c == 'e' || c == 'E' {
		if p.at++; p.peek() == '+' || p.peek() == '-' {
			p.at++
		}
		p.digits(0, "Exponent part is missing a number in JSON")
	} else if p.at-start <= 15 { // both operands are exact, so the quotient is rounded correctly
		return p.r.vm.boxFloat(sign * float64(mantissa) / scale)
	}
	number, _ := strconv.ParseFloat(p.source.Substring(start, p.at).String(), 64) // too large gives an infinity
	return floatToValue(number)
}

func (p *jsonParser[Unit]) string() String {
	p.at++
	start := p.at
	var decoded []uint16
	for copied := start; ; {
		c := p.peek()
		for c >= ' ' && c != '"' && c != '\\' {
			p.at++
			c = p.peek()
		}
		if c == '"' && decoded == nil {
			p.at++
			return p.source.Substring(start, p.at-1)
		}
		for _, unit := range p.text[copied:p.at] {
			decoded = append(decoded, uint16(unit))
		}
		switch c {
		case '"':
			p.at++
			return StringFromUTF16(decoded)
		case '\\':
			decoded = append(decoded, p.escape())
			copied = p.at
		case jsonEnd:
			p.fail("Unterminated string in JSON")
		default:
			p.fail("Bad control character in string literal in JSON")
		}
	}
}

func (p *jsonParser[Unit]) escape() uint16 {
	const letters, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	p.at++
	c := p.peek()
	for i := range len(letters) {
		if c == int(letters[i]) {
			p.at++
			return uint16(meanings[i])
		}
	}
	if c == jsonEnd || c > 0xFF {
		p.failToken(false)
	} else if c != 'u' {
		p.fail("Bad escaped character in JSON")
	}
	var unit uint16
	for range 4 {
		p.at++
		digit := p.peek()
		if digit == jsonEnd || digit >= utf8.RuneSelf || !ishex(byte(digit)) {
			p.fail("Bad Unicode escape in JSON")
		}
		unit = unit<<4 | uint16(unhex(byte(digit)))
	}
	p.at++
	return unit
}

func (p *jsonParser[Unit]) fail(what string) { panic(p.r.jsonErrorAt(p.source, p.at, what)) }

// failToken reports the character at hand. Inside a word, a digit or a quote counts as a token of its own.
func (p *jsonParser[Unit]) failToken(inWord bool) {
	switch c := p.peek(); {
	case inWord && (isDigitUnit(c) || c == '-'):
		p.fail("Unexpected number in JSON")
	case inWord && c == '"':
		p.fail("Unexpected string in JSON")
	}
	panic(p.r.jsonTokenError(p.source, p.at))
}
