package goja

import "github.com/dop251/goja/regex"

// replacer builds the result of a replace, one match at a time.
type replacer struct {
	r       *Runtime
	subject String
	// Either template or callback is set.
	template String
	callback nativeBody

	result StringBuilder
	// copied is how much of the subject has been dealt with, and hasResult says that something has come of it.
	copied    int
	hasResult bool
}

func (r *Runtime) regexpProto_replace(call FunctionCall) Value {
	o := r.objectReceiver(call, "RegExp.prototype.@@replace")
	p := replacer{r: r, subject: call.Argument(0).toString()}
	p.template, p.callback = getReplaceValue(call.Argument(1))
	rx := r.asPlainRegexp(o)
	if rx == nil {
		return p.replaceThroughExec(o)
	}
	// All matches are found first, since the callback may use the regular expression too.
	found := make(matchSpans, 0, 16)
	if rx.pattern.Flags.Has(regex.Global) {
		rx.eachMatch(r, p.subject, func(spans matchSpans) { found = append(found, spans...) })
	} else {
		found = append(found, rx.match(r, p.subject)...)
	}
	return p.replaceSpans(found, rx.pattern.Groups, rx.pattern.Names)
}

// stringReplace replaces the occurrences of a plain string.
func (r *Runtime) stringReplace(subject String, found matchSpans, template String, callback nativeBody) Value {
	p := replacer{r: r, subject: subject, template: template, callback: callback}
	return p.replaceSpans(found, 1, nil)
}

// replaceSpans takes the spans of all the matches, one after another.
func (p *replacer) replaceSpans(found matchSpans, groups int, names []regex.Name) String {
	if len(found) == 0 {
		return p.subject
	}
	isLiteral := p.template != nil && p.template.index(asciiString("$"), 0) < 0
	for ; len(found) > 0; found = found[2*groups:] {
		if isLiteral {
			p.write(int(found[0]), int(found[1]), p.template)
			continue
		}
		captures := found[:2*groups].captures(p.subject, 3)
		p.replace(int(found[0]), captures, p.r.namedCaptures(names, captures))
	}
	return p.finish()
}

func (p *replacer) replaceThroughExec(o *Object) String {
	cursor := p.r.newMatchCursor(o, p.subject, stringProperty(o, "flags"))
	if cursor.global {
		setLastIndex(o, 0)
	}
	var matches []*Object
	for match, _ := cursor.next(); match != nil; match, _ = cursor.next() {
		matches = append(matches, match)
		p.r.vm.tick()
	}
	for _, match := range matches {
		count := toLength(match.self.getStr("length", nil))
		captures := []Value{nilSafe(match.self.getIdx(0, nil)).toString()}
		start := max(min(nilSafe(match.self.getStr("index", nil)).ToInteger(), int64(p.subject.Length())), 0)
		for group := int64(1); group < count; group++ {
			capture := nilSafe(match.self.getIdx(valueInt(group), nil))
			if capture != _undefined {
				capture = capture.toString()
			}
			captures = append(captures, capture)
			p.r.vm.tick()
		}
		p.replace(int(start), captures, nilSafe(match.self.getStr("groups", nil)))
	}
	return p.finish()
}

func (p *replacer) replace(start int, captures []Value, named Value) {
	end := min(start+captures[0].(String).Length(), p.subject.Length())
	if p.callback == nil {
		p.write(start, end, p.expand(start, end, captures, named))
		return
	}
	args := append(captures, intToValue(int64(start)), p.subject)
	if named != _undefined {
		args = append(args, named)
	}
	p.write(start, end, p.callback(FunctionCall{This: _undefined, Arguments: args}).toString())
}

func (p *replacer) write(start, end int, replacement String) {
	if start >= p.copied {
		p.hasResult = p.hasResult || start > p.copied || replacement.Length() > 0
		p.result.WriteSubstring(p.subject, p.copied, start)
		p.result.WriteString(replacement)
		p.copied = end
	}
}

func (p *replacer) finish() String {
	if !p.hasResult { // a tokenizer cuts its input like this, and a slice is not a copy
		return p.subject.Substring(p.copied, p.subject.Length())
	}
	p.result.WriteSubstring(p.subject, p.copied, p.subject.Length())
	return p.result.String()
}

// expand is GetSubstitution (ECMA-262 22.1.3.19.1).
func (p *replacer) expand(start, end int, captures []Value, named Value) String {
	var groups *Object
	if named != _undefined {
		groups = named.ToObject(p.r)
	}
	var text StringBuilder
	copied, length := 0, p.template.Length()
	for at := 0; at+1 < length; at++ {
		if p.template.CharAt(at) != '$' {
			continue
		}
		var value Value
		next := at + 2
		switch p.template.CharAt(at + 1) {
		case '$':
			value = asciiString("$")
		case '&':
			value = captures[0]
		case '`':
			value = p.subject.Substring(0, start)
		case '\'':
			value = p.subject.Substring(end, p.subject.Length())
		case '<':
			if closing := p.template.index(asciiString(">"), next); groups != nil && closing >= 0 {
				value, next = nilSafe(groups.self.getStr(p.template.Substring(next, closing).string(), nil)), closing+1
			}
		default:
			value, next = p.numberedCapture(at+1, captures)
		}
		if value != nil {
			text.WriteSubstring(p.template, copied, at)
			if value != _undefined {
				text.WriteString(value.toString())
			}
			copied, at = next, next-1
		}
	}
	text.WriteSubstring(p.template, copied, length)
	return text.String()
}

// numberedCapture reads two digits of the template if there are that many groups, and else one.
func (p *replacer) numberedCapture(at int, captures []Value) (capture Value, next int) {
	group := 0
	for next = at; next < min(at+2, p.template.Length()); next++ {
		digit := int(p.template.CharAt(next)) - '0'
		if digit < 0 || digit > 9 || group*10+digit >= len(captures) {
			break
		}
		group = group*10 + digit
	}
	if group == 0 {
		return nil, 0
	}
	return captures[group], next
}
