package regex

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

func isLead(c rune) bool  { return c&^0x3FF == 0xD800 }
func isTrail(c rune) bool { return c&^0x3FF == 0xDC00 }

// atomEscape reads what follows a backslash outside a class: a node, or else a character.
func (p *parser) atomEscape() (*node, rune) {
	if class := p.classEscape("Invalid property name"); class != nil {
		return p.classTerm(class), 0
	}
	start := p.at
	switch c := p.peek(0); {
	case isDigit(c) && c != '0':
		if group, _ := p.number(); int(group) <= p.takeCensus().groups {
			return &node{kind: nodeBackreference, flags: p.flags, group: group, nullable: true}, 0
		}
		if p.strict() {
			panic(Error("Invalid escape"))
		}
		p.at = start
	case c == 'k' && (p.strict() || p.takeCensus().named):
		if !p.eat("k<") {
			panic(Error("Invalid named reference"))
		}
		name := p.groupName()
		p.referenced = append(p.referenced, name)
		return &node{kind: nodeBackreference, flags: p.flags, text: []rune(name), nullable: true}, 0
	}
	return nil, p.characterEscape(false)
}

// classEscape reads an escape that stands for many characters, or returns nil.
func (p *parser) classEscape(badProperty Error) *classNode {
	letter := p.peek(0)
	class := &classNode{negated: letter&0x20 == 0}
	switch letter {
	case 'd', 'D':
		class.chars = digits
	case 's', 'S':
		class.chars = spaces
	case 'w', 'W':
		class.chars = wordChars
	case 'p', 'P':
		if !p.strict() {
			return nil
		}
		p.at++
		if !p.property(class) {
			panic(badProperty)
		}
		return class
	default:
		return nil
	}
	p.at++
	return class
}

func (p *parser) property(class *classNode) bool {
	if !p.eat("{") {
		return false
	}
	start := p.at
	for c := p.peek(0); isLetter(c) || isDigit(c) || isOneOf(c, "_="); c = p.peek(0) {
		p.at++
	}
	class.property = string(p.source[start:p.at])
	if !p.eat("}") {
		return false
	}
	if class.mayHoldStrings = isPropertyOfStrings(class.property); class.mayHoldStrings {
		return p.flags.Has(UnicodeSets) && !class.negated
	}
	_, known := propertyChars(class.property, lastFoldingToASCII)
	return known
}

// characterEscape reads what follows a backslash, given that it stands for one character.
func (p *parser) characterEscape(inClass bool) rune {
	c := p.next()
	start := p.at
	switch {
	case c == endOfInput:
		panic(Error(`\ at end of pattern`))
	case isOneOf(c, "tnvfr"):
		return '\t' + rune(strings.IndexRune("tnvfr", c))
	case c == 'b' && inClass:
		return '\b'
	case c == 'c':
		return p.controlEscape(inClass)
	case c == '0' && !isDigit(p.peek(0)):
		return 0
	case '0' <= c && c <= '7':
		if p.strict() {
			panic(Error("Invalid decimal escape"))
		}
		value := c - '0'
		for p.at < start+2 && value < 040 && '0' <= p.peek(0) && p.peek(0) <= '7' {
			value = value*8 + p.next() - '0'
		}
		return value
	case c == 'x':
		if value, ok := p.hex(2); ok {
			return value
		}
	case c == 'u':
		if value, ok := p.unicodeEscape(p.strict()); ok {
			return value
		} else if p.strict() {
			panic(Error("Invalid Unicode escape"))
		}
	}
	p.at = start
	if !p.escapesItself(c, inClass) {
		panic(Error("Invalid escape"))
	}
	return c
}

func (p *parser) escapesItself(c rune, inClass bool) bool {
	switch {
	case !p.strict():
		return c != 'k' || !p.takeCensus().named
	case inClass && (c == '-' || p.flags.Has(UnicodeSets) && isOneOf(c, "&!#%,:;<=>@`~")):
		return true
	}
	return isOneOf(c, `^$\.*+?()[]{}|/`)
}

func (p *parser) controlEscape(inClass bool) rune {
	c := p.peek(0)
	if !isLetter(c) && p.strict() {
		panic(Error("Invalid Unicode escape"))
	}
	if isLetter(c) || inClass && (isDigit(c) || c == '_') {
		return p.next() & 0x1F
	}
	p.at-- // the backslash stands for itself, and the c is read again
	return '\\'
}

func hexDigit(c rune) rune {
	if isDigit(c) {
		return c - '0'
	}
	if 'a' <= c|0x20 && c|0x20 <= 'f' {
		return c | 0x20 - 'a' + 10
	}
	return -1
}

func (p *parser) hex(length int) (value rune, ok bool) {
	for range length {
		digit := hexDigit(p.next())
		if digit < 0 {
			return 0, false
		}
		value = value*16 + digit
	}
	return value, true
}

func (p *parser) unicodeEscape(codePoints bool) (value rune, ok bool) {
	if codePoints && p.eat("{") {
		for ; hexDigit(p.peek(0)) >= 0 && value <= unicode.MaxRune; ok = true {
			value = value*16 + hexDigit(p.next())
		}
		return value, ok && value <= unicode.MaxRune && p.eat("}")
	}
	value, ok = p.hex(4)
	if start := p.at; ok && codePoints && isLead(value) && p.eat(`\u`) {
		if trail, ok := p.hex(4); ok && isTrail(trail) {
			return utf16.DecodeRune(value, trail), true
		}
		p.at = start
	}
	return value, ok
}
