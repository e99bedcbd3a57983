package goja

import (
	"math"
	"strings"

	"github.com/dop251/goja/regex"
)

// Each method here has a direct path for a plain regular expression, and the specification's
// path, through exec and lastIndex, for any other object.

// regexpExec is RegExpExec. It returns nil for no match.
func (r *Runtime) regexpExec(o *Object, subject String) *Object {
	var result Value
	if rx := r.asPlainRegexp(o); rx != nil {
		result = rx.exec(r, subject)
	} else if exec, ok := assertCallable(o.self.getStr("exec", nil)); ok {
		result = exec(FunctionCall{This: o, Arguments: []Value{subject}})
	} else {
		result = receiverAs[*regexpObject](r, o, "RegExp.prototype.exec").exec(r, subject)
	}
	match, ok := result.(*Object)
	if !ok && result != _null {
		panic(typeError("RegExp exec method returned something other than an Object or null"))
	}
	return match
}

func nextStringIndex(s String, index int64, codePoints bool) int64 {
	if codePoints && index+1 < int64(s.Length()) &&
		isUTF16FirstSurrogate(s.CharAt(int(index))) && isUTF16SecondSurrogate(s.CharAt(int(index+1))) {
		return index + 2
	}
	return index + 1
}

func lastIndexOf(o *Object) int64 { return toLength(o.self.getStr("lastIndex", nil)) }

func setLastIndex(o *Object, index int64) { o.self.setOwnStr("lastIndex", intToValue(index), true) }

// matchCursor steps through the matches of any object that acts as a regular expression.
type matchCursor struct {
	r                        *Runtime
	regexp                   *Object
	subject                  String
	global, codePoints, done bool
}

func (r *Runtime) newMatchCursor(o *Object, subject, flags String) matchCursor {
	letters := flags.String()
	return matchCursor{r: r, regexp: o, subject: subject, global: strings.Contains(letters, "g"), codePoints: strings.ContainsAny(letters, "uv")}
}

// next returns nil at the end. It gives the matched text only for a global search.
func (c *matchCursor) next() (match *Object, text String) {
	if c.done {
		return nil, nil
	}
	match = c.r.regexpExec(c.regexp, c.subject)
	if c.done = match == nil || !c.global; c.done {
		return match, nil
	}
	if text = nilSafe(match.self.getIdx(0, nil)).toString(); text.Length() == 0 {
		setLastIndex(c.regexp, nextStringIndex(c.subject, lastIndexOf(c.regexp), c.codePoints))
	}
	return match, text
}

// eachMatch visits the matches of a global regular expression. visit must run no JavaScript.
func (rx *regexpObject) eachMatch(r *Runtime, subject String, visit func(matchSpans)) {
	flags := rx.pattern.Flags
	rx.lastIndex.value = _positiveZero
	for start, length := 0, subject.Length(); start <= length; {
		spans := r.findMatch(rx.pattern, subject, start, flags.Has(regex.Sticky))
		if spans == nil {
			return
		}
		visit(spans)
		if start = int(spans[1]); spans[0] == spans[1] {
			start = int(nextStringIndex(subject, int64(start), flags.Has(regex.CodePoints)))
		}
	}
}

func (r *Runtime) regexpProto_test(call FunctionCall) Value {
	o, subject := r.objectReceiver(call, "RegExp.prototype.test"), call.Argument(0).toString()
	if rx := r.asPlainRegexp(o); rx != nil {
		return r.toBoolean(rx.match(r, subject) != nil)
	}
	return r.toBoolean(r.regexpExec(o, subject) != nil)
}

func (r *Runtime) regexpProto_match(call FunctionCall) Value {
	o, subject := r.objectReceiver(call, "RegExp.prototype.@@match"), call.Argument(0).toString()
	var texts []Value
	if rx := r.asPlainRegexp(o); rx != nil {
		if !rx.pattern.Flags.Has(regex.Global) {
			return rx.exec(r, subject)
		}
		rx.eachMatch(r, subject, func(spans matchSpans) { texts = append(texts, spans.capture(subject, 0)) })
	} else if cursor := r.newMatchCursor(o, subject, stringProperty(o, "flags")); cursor.global {
		setLastIndex(o, 0)
		for match, text := cursor.next(); match != nil; match, text = cursor.next() {
			texts = append(texts, text)
			r.vm.tick()
		}
	} else if match, _ := cursor.next(); match != nil {
		return match
	}
	if texts == nil {
		return _null
	}
	return r.newArrayValues(texts)
}

func (r *Runtime) regexpProto_search(call FunctionCall) Value {
	o, subject := r.objectReceiver(call, "RegExp.prototype.@@search"), call.Argument(0).toString()
	if rx := r.asPlainRegexp(o); rx != nil {
		if spans := r.findMatch(rx.pattern, subject, 0, rx.pattern.Flags.Has(regex.Sticky)); spans != nil {
			return valueInt(spans[0])
		}
		return valueInt(-1)
	}
	swapLastIndex := func(index Value) Value {
		previous := nilSafe(o.self.getStr("lastIndex", nil))
		if !previous.SameAs(index) {
			o.self.setOwnStr("lastIndex", index, true)
		}
		return previous
	}
	previous := swapLastIndex(_positiveZero)
	match := r.regexpExec(o, subject)
	if swapLastIndex(previous); match == nil {
		return valueInt(-1)
	}
	return nilSafe(match.self.getStr("index", nil))
}

type regexpStringIteratorObject struct {
	baseObject
	cursor matchCursor
}

func (it *regexpStringIteratorObject) nextResult(Value) (Value, bool) {
	if match, _ := it.cursor.next(); match != nil {
		return match, true
	}
	return _undefined, false
}

func (r *Runtime) regexpProto_matchAll(call FunctionCall) Value {
	o, subject := r.objectReceiver(call, "RegExp.prototype.@@matchAll"), call.Argument(0).toString()
	construct := r.speciesConstructor(o, r.getRegExp())
	flags := stringProperty(o, "flags")
	copied := construct([]Value{o, flags}, nil)
	setLastIndex(copied, lastIndexOf(o))
	iterator := &regexpStringIteratorObject{cursor: r.newMatchCursor(copied, subject, flags)}
	return r.initObject(iterator, &iterator.baseObject, r.getRegExpStringIteratorPrototype())
}

func (r *Runtime) getRegExpStringIteratorPrototype() *Object {
	return r.lazyIntrinsic(classRegExpStringIterator, func(proto *Object) {
		o := newBaseObjectObj(proto, r.getIteratorPrototype(), classObject)
		next := func(call FunctionCall) Value {
			match, found := receiverAs[*regexpStringIteratorObject](r, call.This, "%RegExpStringIterator%.prototype.next").nextResult(nil)
			return r.createIterResultObject(match, !found)
		}
		o._putProp("next", r.newIteratorNextFunc(next, 0, func(iterator *Object) func(Value) (Value, bool) {
			if it, ok := iterator.self.(*regexpStringIteratorObject); ok {
				return it.nextResult
			}
			return nil
		}), true, false, true)
		o._putSym(SymToStringTag, valueProp(asciiString(classRegExpStringIterator), false, false, true))
	})
}

// separatorFinder returns the first separator that starts at or after from, or a start of -1.
// capture gives the values of its groups, counted from 1.
type separatorFinder func(from int) (start, end, groups int, capture func(group int) Value)

func (r *Runtime) regexpProto_split(call FunctionCall) Value {
	o, subject := r.objectReceiver(call, "RegExp.prototype.@@split"), call.Argument(0).toString()
	ctor := r.speciesConstructorObj(o, r.getRegExp())
	var find separatorFinder
	var codePoints bool
	if rx := r.asPlainRegexp(o); rx != nil && ctor == r.global.RegExp && o.self.getOwnPropSym(SymMatch) == nil {
		find, codePoints = r.plainSeparators(rx.pattern, subject), rx.pattern.Flags.Has(regex.CodePoints)
	} else {
		flags := stringProperty(o, "flags")
		if !strings.Contains(flags.String(), "y") {
			flags = flags.Concat(asciiString("y"))
		}
		cursor := r.newMatchCursor(r.toConstructor(ctor)([]Value{o, flags}, nil), subject, flags)
		find, codePoints = cursor.separator, cursor.codePoints
	}
	limit := math.MaxUint32
	if arg := call.Argument(1); arg != _undefined {
		limit = int(toUint32(arg))
	}
	return r.newArrayValues(splitBy(find, subject, limit, codePoints))
}

func splitBy(find separatorFinder, subject String, limit int, codePoints bool) (parts []Value) {
	length, done := subject.Length(), 0
	if limit > 0 && length == 0 {
		if start, _, _, _ := find(0); start >= 0 {
			return nil
		}
	}
	for from := 0; from < length && len(parts) < limit; {
		start, end, groups, capture := find(from)
		if start < 0 || start >= length {
			break
		}
		if end == done {
			from = int(nextStringIndex(subject, int64(start), codePoints))
			continue
		}
		parts = append(parts, subject.Substring(done, start))
		for group := 1; group <= groups && len(parts) < limit; group++ {
			parts = append(parts, capture(group))
		}
		done, from = end, end
	}
	if len(parts) < limit {
		parts = append(parts, subject.Substring(done, length))
	}
	return parts
}

func (r *Runtime) plainSeparators(pattern *regexpPattern, subject String) separatorFinder {
	var spans matchSpans
	capture := func(group int) Value { return spans.capture(subject, group) }
	return func(from int) (int, int, int, func(int) Value) {
		if spans = r.findMatch(pattern, subject, from, false); spans == nil {
			return -1, 0, 0, nil
		}
		return int(spans[0]), int(spans[1]), pattern.Groups - 1, capture
	}
}

func (c *matchCursor) separator(from int) (int, int, int, func(int) Value) {
	length := int64(c.subject.Length())
	for at := int64(from); at < max(length, 1); at = nextStringIndex(c.subject, at, c.codePoints) {
		if length > 0 {
			setLastIndex(c.regexp, at)
		}
		if match := c.r.regexpExec(c.regexp, c.subject); match != nil {
			end := min(lastIndexOf(c.regexp), length)
			groups := toLength(match.self.getStr("length", nil)) - 1
			return int(at), int(end), int(groups), func(group int) Value { return nilSafe(match.self.getIdx(valueInt(group), nil)) }
		}
	}
	return -1, 0, 0, nil
}
