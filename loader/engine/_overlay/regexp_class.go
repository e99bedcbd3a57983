package goja

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dop251/goja/regex"
	"github.com/dop251/goja/unistring"
)

// regexpFlagNames is in the order of regex.FlagLetters.
var regexpFlagNames = regexpProtocol[2:]

func (r *Runtime) getRegExp() *Object {
	if r.global.RegExp == nil {
		ctor := &Object{runtime: r}
		r.global.RegExp = ctor
		o := r.newNativeConstructOnly(ctor, r.constructRegExp, r.getRegExpPrototype(), "RegExp", 2)
		r.putSpeciesReturnThis(o)
		r.putMethod(o, "escape", 1, r.regexp_escape)
		r.addLastMatchAccessors(&o.baseObject)
	}
	return r.global.RegExp
}

func (r *Runtime) getRegExpPrototype() *Object {
	if r.global.RegExpPrototype != nil {
		return r.global.RegExpPrototype
	}
	o := r.newBaseObject(r.global.ObjectPrototype, classObject)
	r.global.RegExpPrototype = o.val
	r.putMethod(o, "exec", 1, func(call FunctionCall) Value {
		return receiverAs[*regexpObject](r, call.This, "RegExp.prototype.exec").exec(r, call.Argument(0).toString())
	})
	r.putGetter(o, "flags", r.regexpProto_flags)
	for bit, name := range regexpFlagNames {
		r.putPatternGetter(o, string(name), _undefined, func(p *regexpPattern) Value { return r.toBoolean(p.Flags.Has(1 << bit)) })
	}
	r.rememberProtocol(o)
	o._putProp("constructor", r.getRegExp(), true, false, true)
	r.putPatternGetter(o, "source", asciiString("(?:)"), func(p *regexpPattern) Value { return p.printable() })
	r.putMethod(o, "compile", 2, r.regexpProto_compile)
	r.putMethod(o, "toString", 0, r.regexpProto_toString)
	r.putMethod(o, "test", 1, r.regexpProto_test)
	o._putSym(SymMatch, r.methodProp(r.regexpProto_match, "[Symbol.match]", 1))
	o._putSym(SymMatchAll, r.methodProp(r.regexpProto_matchAll, "[Symbol.matchAll]", 1))
	o._putSym(SymReplace, r.methodProp(r.regexpProto_replace, "[Symbol.replace]", 2))
	o._putSym(SymSearch, r.methodProp(r.regexpProto_search, "[Symbol.search]", 1))
	o._putSym(SymSplit, r.methodProp(r.regexpProto_split, "[Symbol.split]", 2))
	return o.val
}

func (r *Runtime) putPatternGetter(proto *baseObject, name string, onPrototype Value, get func(*regexpPattern) Value) {
	r.putGetter(proto, name, func(call FunctionCall) Value {
		if rx := asRegexp(call.This); rx != nil {
			return get(rx.pattern)
		}
		if call.This != Value(proto.val) {
			panic(r.NewTypeError("RegExp.prototype.%s getter called on non-RegExp object", name))
		}
		return onPrototype
	})
}

func asRegexp(v Value) (rx *regexpObject) {
	if o, ok := v.(*Object); ok {
		rx, _ = o.self.(*regexpObject)
	}
	return rx
}

func (r *Runtime) toPattern(source, flags Value) *regexpPattern {
	orEmpty := func(v Value) String {
		if v == nil || v == _undefined {
			return stringEmpty
		}
		return v.toString()
	}
	text, letters := orEmpty(source), orEmpty(flags).String()
	parsed, ok := regex.ParseFlags(letters)
	if !ok {
		panic(r.newSyntaxError("Invalid flags supplied to RegExp constructor '" + letters + "'"))
	}
	pattern, err := compileRegexp(text, parsed)
	if err != nil {
		panic(r.newSyntaxError(err.Error()))
	}
	return pattern
}

// newRegExp is RegExpCreate.
func (r *Runtime) newRegExp(source, flags Value, proto *Object) *regexpObject {
	return r.newRegexpObject(r.toPattern(source, flags), proto)
}

func (r *Runtime) constructRegExp(args []Value, newTarget *Object) *Object {
	call := FunctionCall{Arguments: args}
	source, flags := call.Argument(0), call.Argument(1)
	likeRegexp := isRegexp(source)
	if newTarget == nil {
		newTarget = r.global.RegExp
		if likeRegexp && flags == _undefined && r.getVStr(source, "constructor") == Value(newTarget) {
			return source.(*Object)
		}
	}
	var pattern *regexpPattern
	if rx := asRegexp(source); rx != nil {
		if source = rx.pattern.source; flags == _undefined {
			pattern = rx.pattern
		}
	} else if like, ok := source.(*Object); ok && likeRegexp {
		if source = like.self.getStr("source", nil); flags == _undefined {
			flags = like.self.getStr("flags", nil)
		}
	}
	proto := r.getPrototypeFromCtor(newTarget, r.global.RegExp, r.global.RegExpPrototype)
	if pattern == nil {
		pattern = r.toPattern(source, flags)
	}
	return r.newRegexpObject(pattern, proto).val
}

func (r *Runtime) regexpProto_compile(call FunctionCall) Value {
	rx := receiverAs[*regexpObject](r, call.This, "RegExp.prototype.compile")
	if other := asRegexp(call.Argument(0)); other == nil {
		rx.pattern = r.toPattern(call.Argument(0), call.Argument(1))
	} else if call.Argument(1) == _undefined {
		rx.pattern = other.pattern
	} else {
		panic(r.NewTypeError("Cannot supply flags when constructing one RegExp from another"))
	}
	rx.setOwnStr("lastIndex", _positiveZero, true)
	return call.This
}

// objectReceiver returns the receiver of a method that works on any object.
func (r *Runtime) objectReceiver(call FunctionCall, method string) *Object {
	o, ok := call.This.(*Object)
	if !ok {
		panic(r.wrongReceiver(call.This, method))
	}
	return o
}

func stringProperty(o *Object, name unistring.String) String {
	return nilSafe(o.self.getStr(name, nil)).toString()
}

func (r *Runtime) regexpProto_toString(call FunctionCall) Value {
	o := r.objectReceiver(call, "RegExp.prototype.toString")
	var text StringBuilder
	for _, part := range []unistring.String{"source", "flags"} {
		text.WriteRune('/')
		text.WriteString(stringProperty(o, part))
	}
	return text.String()
}

func (r *Runtime) regexpProto_flags(call FunctionCall) Value {
	o, ok := call.This.(*Object)
	if !ok {
		panic(r.NewTypeError("RegExp.prototype.flags getter called on non-object %s", call.This.String()))
	}
	if rx := r.asPlainRegexp(o); rx != nil {
		return asciiString(rx.pattern.Flags.String())
	}
	var flags regex.Flags
	for bit, name := range regexpFlagNames {
		if nilSafe(o.self.getStr(name, nil)).ToBoolean() {
			flags |= 1 << bit
		}
	}
	return asciiString(flags.String())
}

var lineTerminatorEscapes = map[uint16]string{'\n': "n", '\r': "r", 0x2028: "u2028", 0x2029: "u2029"}

// printable returns the source in a form that can stand between slashes.
func (p *regexpPattern) printable() String {
	if p.source.Length() == 0 {
		return asciiString("(?:)")
	}
	var text StringBuilder
	copied, inClass, escaped := 0, false, false
	for i := range p.source.Length() {
		c := p.source.CharAt(i)
		if isTerminator := c == '\n' || c == '\r' || c|1 == 0x2029; isTerminator || c == '/' && !inClass && !escaped {
			text.WriteSubstring(p.source, copied, i)
			if copied = i; !escaped {
				text.WriteRune('\\')
			}
			if isTerminator {
				text.writeASCII(lineTerminatorEscapes[c])
				copied++
			}
		} else if !escaped && (c == '[' || c == ']') {
			inClass = c == '['
		}
		escaped = c == '\\' && !escaped
	}
	text.WriteSubstring(p.source, copied, p.source.Length())
	return text.String()
}

func (r *Runtime) regexp_escape(call FunctionCall) Value {
	s, ok := call.Argument(0).(String)
	if !ok {
		panic(r.NewTypeError("input argument must be a string"))
	}
	var text StringBuilder
	for i, c := range codePointsOf(s) {
		isAlphanumeric := '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
		switch {
		case strings.ContainsRune(`^$\.*+?()[]{}|/`, c):
			text.writeASCII(`\` + string(c))
		case '\t' <= c && c <= '\r':
			text.writeASCII(`\` + string("tnvfr"[c-'\t']))
		case i == 0 && isAlphanumeric, strings.ContainsRune(",-=<>#&!%:;@~'`\" \u00a0", c):
			text.writeASCII(fmt.Sprintf(`\x%02x`, c))
		case isSurrogate(c), strings.ContainsRune(WhitespaceChars, c):
			text.writeASCII(fmt.Sprintf(`\u%04x`, c))
		default:
			text.WriteRune(c)
		}
	}
	return text.String()
}

// addLastMatchAccessors adds RegExp.$1, RegExp.lastMatch and the like.
func (r *Runtime) addLastMatchAccessors(ctor *baseObject) {
	last := &r.global.lastMatch
	*last = lastRegexpMatch{stringEmpty, stringEmpty, matchSpans{0, 0}}
	add := func(get func() Value, set func(Value), names ...unistring.String) {
		for _, name := range names {
			getter := func(FunctionCall) Value { return get() }
			setter := func(call FunctionCall) Value {
				set(call.Argument(0))
				return _undefined
			}
			ctor._put(name, &valueProperty{
				accessor: true, configurable: true,
				getterFunc: r.newNativeFunc(getter, "get "+name, 0), setterFunc: r.newNativeFunc(setter, "set "+name, 1),
			})
		}
	}
	group := func(n int) Value {
		if 2*n >= len(last.spans) || last.spans[2*n] < 0 {
			return stringEmpty
		}
		return last.spans.capture(last.subject, n)
	}
	ignore := func(Value) {}
	add(func() Value { return last.input }, func(v Value) { last.input = v.toString() }, "input", "$_")
	add(func() Value { return group(0) }, ignore, "lastMatch", "$&")
	add(func() Value { return group(max(len(last.spans)/2-1, 1)) }, ignore, "lastParen", "$+")
	add(func() Value { return last.subject.Substring(0, int(last.spans[0])) }, ignore, "leftContext", "$`")
	add(func() Value { return last.subject.Substring(int(last.spans[1]), last.subject.Length()) }, ignore, "rightContext", "$'")
	for n := 1; n <= 9; n++ {
		add(func() Value { return group(n) }, ignore, unistring.String("$"+strconv.Itoa(n)))
	}
}
