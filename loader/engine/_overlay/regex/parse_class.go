package regex

// classNode is a set as the pattern writes it. It is worked out only when compiled.
type classNode struct {
	chars    charSet
	strings  [][]rune
	property string
	// operator says how operands combine: '&', '-', or 0 to add them to the members above.
	operator rune
	operands []*classNode

	negated, mayHoldStrings bool
}

const (
	errUnterminatedClass = Error("Unterminated character class")
	errInvalidClass      = Error("Invalid character class")
	errSetOperation      = Error("Invalid set operation in character class")
	errSetCharacter      = Error("Invalid character in character class")
)

func (c *classNode) addRange(first, last rune) {
	if last < first {
		panic(Error("Range out of order in character class"))
	}
	c.chars = append(c.chars, charRange{first, last})
}

// add takes a member, which is a class or else a character.
func (c *classNode) add(member *classNode, char rune) {
	if member == nil {
		c.addRange(char, char)
		return
	}
	c.operands = append(c.operands, member)
	c.mayHoldStrings = c.mayHoldStrings || member.mayHoldStrings
}

// class reads from after the [ to after the ].
func (p *parser) class() *classNode {
	p.descend()
	class := &classNode{negated: p.eat("^")}
	for isFirst := true; !p.eat("]"); isFirst = false {
		member, char := p.classMember()
		switch {
		case p.flags.Has(UnicodeSets) && (p.sees("--") || p.sees("&&")):
			if !isFirst {
				panic(errSetOperation)
			}
			p.setOperation(class, asOperand(member, char))
		case p.peek(0) == '-' && (p.peek(1) != ']' || p.flags.Has(UnicodeSets)):
			p.at++
			p.classRange(class, member, char)
		default:
			class.add(member, char)
		}
	}
	if class.negated && class.mayHoldStrings {
		panic(Error("Negated character class may contain strings"))
	}
	p.depth.Depth--
	return class
}

func (p *parser) classRange(class, first *classNode, firstChar rune) {
	if first != nil && p.flags.Has(UnicodeSets) && p.peek(0) != endOfInput {
		panic(errInvalidClass)
	}
	last, lastChar := p.classMember()
	if first == nil && last == nil {
		class.addRange(firstChar, lastChar)
		return
	}
	if p.strict() {
		panic(errInvalidClass)
	}
	class.add(first, firstChar)
	class.add(nil, '-')
	class.add(last, lastChar)
}

func asOperand(member *classNode, char rune) *classNode {
	if member == nil {
		return &classNode{chars: charSet{{char, char}}}
	}
	return member
}

// setOperation reads the rest of a chain of -- or of &&, up to the ].
func (p *parser) setOperation(class, first *classNode) {
	class.operator = p.peek(0)
	class.add(first, 0)
	for p.peek(0) != ']' {
		if p.peek(0) == endOfInput {
			panic(errUnterminatedClass)
		}
		if !p.eat(string([]rune{class.operator, class.operator})) {
			panic(errSetOperation)
		}
		if class.operator == '&' && p.peek(0) == '&' {
			panic(errSetCharacter)
		}
		operand := asOperand(p.classMember())
		class.operands = append(class.operands, operand)
		if class.operator == '&' && !operand.mayHoldStrings {
			class.mayHoldStrings = false
		}
	}
}

// classMember returns a class, or else a character.
func (p *parser) classMember() (*classNode, rune) {
	if p.flags.Has(UnicodeSets) {
		if p.eat("[") {
			return p.class(), 0
		}
		if p.eat(`\q{`) {
			return p.classStrings(), 0
		}
	}
	if p.eat(`\`) {
		if class := p.classEscape("Invalid property name in character class"); class != nil {
			return class, 0
		}
		p.at--
	}
	return nil, p.classChar()
}

func (p *parser) classChar() rune {
	c := p.next()
	switch {
	case c == endOfInput:
		panic(errUnterminatedClass)
	case c == '\\':
		return p.characterEscape(true)
	case !p.flags.Has(UnicodeSets):
	case isOneOf(c, "()[]{}/-|"):
		panic(errSetCharacter)
	case c == p.peek(0) && isOneOf(c, "&!#$%*+,.:;<=>?@^`~"):
		panic(errSetOperation)
	}
	return c
}

// classStrings reads the rest of \q{a|bc}.
func (p *parser) classStrings() *classNode {
	class := &classNode{}
	for more := true; more; more = p.next() == '|' {
		var text []rune
		for !isOneOf(p.peek(0), "|}") {
			text = append(text, p.classChar())
		}
		if len(text) == 1 {
			class.add(nil, text[0])
		} else {
			class.strings, class.mayHoldStrings = append(class.strings, text), true
		}
	}
	return class
}
