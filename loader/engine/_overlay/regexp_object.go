package goja

import (
	"fmt"
	"slices"
	"sync"

	"github.com/dop251/goja/regex"
	"github.com/dop251/goja/unistring"
)

func init() { provide("UseUnicodeData", regex.UseUnicodeData) }

type regexpPattern struct {
	*regex.Pattern
	source String
}

type regexpKey struct {
	source unistring.String
	flags  regex.Flags
}

// maxCachedRegexpText bounds the total length of the cached patterns. Their programs are far larger.
const maxCachedRegexpText = 1 << 17

// regexpCache saves compiling again what a program builds in a loop, or on each run.
var regexpCache = struct {
	sync.Mutex
	patterns map[regexpKey]*regexpPattern
	text     int
}{patterns: map[regexpKey]*regexpPattern{}}

func compileRegexp(source String, flags regex.Flags) (*regexpPattern, error) {
	key := regexpKey{source.string(), flags}
	regexpCache.Lock()
	pattern := regexpCache.patterns[key]
	regexpCache.Unlock()
	if pattern != nil {
		return pattern, nil
	}
	chars := source.utf16Runes()
	if flags.Has(regex.CodePoints) {
		chars = codePointsOf(source)
	}
	checked, err := regex.New(chars, flags)
	if err != nil {
		return nil, fmt.Errorf("Invalid regular expression: /%s/%s: %w", source.String(), flags, err)
	}
	// A copy, so that the cache does not keep alive a whole script of which source is a part.
	pattern = &regexpPattern{checked, stringValueFromRaw(unistring.String([]byte(key.source)))}
	regexpCache.Lock()
	defer regexpCache.Unlock()
	if regexpCache.text > maxCachedRegexpText {
		clear(regexpCache.patterns)
		regexpCache.text = 0
	}
	regexpCache.patterns[regexpKey{pattern.source.string(), flags}] = pattern
	regexpCache.text += len(chars)
	return pattern, nil
}

// codePointsOf keeps lone surrogates.
func codePointsOf(s String) []rune {
	points := make([]rune, 0, s.Length())
	decoder := lenientUtf16Decoder{utf16Reader: s.utf16Reader()}
	for {
		c, _, err := decoder.ReadRune()
		if err != nil {
			return points
		}
		points = append(points, c)
	}
}

// escapeInvalidUtf16 turns a string into source text, writing lone surrogates as escapes.
func escapeInvalidUtf16(s String) string {
	if _, wide := devirtualizeString(s); wide == nil {
		return s.String()
	}
	var text []byte
	previous := rune(0)
	for _, c := range codePointsOf(s) {
		if !isSurrogate(c) {
			text = append(text, string(c)...)
		} else if previous == '\\' {
			text = fmt.Appendf(text, `\\u%04x`, c)
		} else {
			text = fmt.Appendf(text, `\u%04x`, c)
		}
		previous = c
	}
	return string(text)
}

func isSurrogate(c rune) bool { return 0xD800 <= c && c <= 0xDFFF }

// A literal's errors are early errors, even where its value is not used.
func (e *compiledRegexpLiteral) compilePattern() *regexpPattern {
	flags, ok := regex.ParseFlags(e.expr.Flags)
	if !ok {
		e.c.throwSyntaxError(e.offset+len(e.expr.Pattern)+len("//"), "Invalid regular expression flags")
	}
	pattern, err := compileRegexp(newStringValue(e.expr.Pattern), flags)
	if err != nil {
		e.c.throwSyntaxError(e.offset, err.Error())
	}
	return pattern
}

type regexpObject struct {
	baseObject
	pattern   *regexpPattern
	lastIndex valueProperty
}

// regexpProtocol holds the properties that the string methods read from a regular expression.
// While none has been replaced, they can skip the reading and the match objects.
var regexpProtocol = []unistring.String{
	"exec", "flags", "hasIndices", "global", "ignoreCase", "multiline", "dotAll", "unicode", "unicodeSets", "sticky",
}

func (r *Runtime) newRegexpObject(pattern *regexpPattern, proto *Object) *regexpObject {
	rx := &regexpObject{pattern: pattern, lastIndex: valueProperty{value: _positiveZero, writable: true}}
	r.initObject(rx, &rx.baseObject, proto)
	rx.class = classRegExp
	rx._put("lastIndex", &rx.lastIndex)
	return rx
}

// protocolSlot is a property of RegExp.prototype, with what it held at first.
type protocolSlot struct {
	property       *valueProperty
	method, getter *Object
}

func currentSlot(stored Value) (slot protocolSlot) {
	if slot.property, _ = stored.(*valueProperty); slot.property != nil {
		slot.method, _ = slot.property.value.(*Object)
		slot.getter = slot.property.getterFunc
	}
	return slot
}

// rememberProtocol expects the properties of regexpProtocol to be the first of proto.
func (r *Runtime) rememberProtocol(proto *baseObject) {
	for _, slot := range proto.slots[:len(regexpProtocol)] {
		r.global.regexpProtocol = append(r.global.regexpProtocol, currentSlot(slot))
	}
}

// asPlainRegexp returns nil unless using o runs no code of the program's.
func (r *Runtime) asPlainRegexp(o *Object) *regexpObject {
	rx, ok := o.self.(*regexpObject)
	if !ok || rx.prototype == nil || rx.prototype != r.global.RegExpPrototype {
		return nil
	}
	if _, plain := rx.lastIndex.value.(valueInt); !plain || !rx.lastIndex.writable {
		return nil
	}
	slots := rx.prototype.self.base().slots
	if len(slots) < len(regexpProtocol) || len(rx.slots) > 1 && slices.ContainsFunc(regexpProtocol, rx.hasOwn) {
		return nil
	}
	for i, original := range r.global.regexpProtocol {
		if currentSlot(slots[i]) != original {
			return nil
		}
	}
	return rx
}

// matchSpans holds the start and end of each group of a match, or -1 for one that took no part.
type matchSpans []int32

func (m matchSpans) capture(subject String, group int) Value {
	if m[2*group] < 0 {
		return _undefined
	}
	return subject.Substring(int(m[2*group]), int(m[2*group+1]))
}

// captures leaves room for extra values after them.
func (m matchSpans) captures(subject String, extra int) []Value {
	values := make([]Value, len(m)/2, len(m)/2+extra)
	for group := range values {
		values[group] = m.capture(subject, group)
	}
	return values
}

// lastRegexpMatch is what RegExp.$1 and the like report.
type lastRegexpMatch struct {
	subject, input String
	spans          matchSpans
}

// findMatch returns nil, or spans that are valid until the realm's next match.
func (r *Runtime) findMatch(pattern *regexpPattern, subject String, start int, sticky bool) matchSpans {
	matcher := &r.agent.matcher
	if matcher.Poll == nil {
		matcher.Poll, matcher.Overflow = r.vm.poll, errStackOverflow
	}
	var spans []int32
	if ascii, wide := devirtualizeString(subject); wide == nil {
		spans = matcher.FindASCII(pattern.Pattern, string(ascii), start, sticky)
	} else {
		spans = matcher.FindUTF16(pattern.Pattern, wide[1:], start, sticky)
	}
	if spans == nil {
		return nil
	}
	last := &r.global.lastMatch
	last.subject, last.input, last.spans = subject, subject, append(last.spans[:0], spans...)
	return last.spans
}

// match is RegExpBuiltinExec (ECMA-262 22.2.7.2), short of making the result.
func (rx *regexpObject) match(r *Runtime, subject String) (spans matchSpans) {
	start := toLength(rx.lastIndex.value)
	flags := rx.pattern.Flags
	if !flags.Has(regex.Global | regex.Sticky) {
		return r.findMatch(rx.pattern, subject, 0, false)
	}
	if start <= int64(subject.Length()) {
		spans = r.findMatch(rx.pattern, subject, int(start), flags.Has(regex.Sticky))
	}
	end := _positiveZero
	if spans != nil {
		end = intToValue(int64(spans[1]))
	}
	if rx.lastIndex.writable {
		rx.lastIndex.value = end
	} else {
		rx.setOwnStr("lastIndex", end, true) // throws
	}
	return spans
}

func (rx *regexpObject) exec(r *Runtime, subject String) Value {
	spans := rx.match(r, subject)
	if spans == nil {
		return _null
	}
	captures := spans.captures(subject, 0)
	result := r.newArrayValues(captures)
	result.self._putProp("index", intToValue(int64(spans[0])), true, true, true)
	result.self._putProp("input", subject, true, true, true)
	result.self._putProp("groups", r.namedCaptures(rx.pattern.Names, captures), true, true, true)
	if rx.pattern.Flags.Has(regex.HasIndices) {
		result.self._putProp("indices", r.matchIndices(rx.pattern.Names, spans), true, true, true)
	}
	return result
}

func (r *Runtime) matchIndices(names []regex.Name, spans matchSpans) *Object {
	pairs := make([]Value, len(spans)/2)
	for group := range pairs {
		if pairs[group] = _undefined; spans[2*group] >= 0 {
			pairs[group] = r.newArrayValues([]Value{valueInt(spans[2*group]), valueInt(spans[2*group+1])})
		}
	}
	indices := r.newArrayValues(pairs)
	indices.self._putProp("groups", r.namedCaptures(names, pairs), true, true, true)
	return indices
}

func (r *Runtime) namedCaptures(names []regex.Name, captures []Value) Value {
	if len(names) == 0 {
		return _undefined
	}
	groups := r.newBaseObject(nil, classObject)
	for _, name := range names {
		value := _undefined
		for _, group := range name.Groups {
			if captures[group] != _undefined {
				value = captures[group]
			}
		}
		groups._putProp(unistring.NewFromString(name.Name), value, true, true, true)
	}
	return groups.val
}
