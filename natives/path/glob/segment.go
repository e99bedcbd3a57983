package glob

import (
	"slices"
	"strings"
)

// maxNesting bounds groups inside groups, whose cost multiplies. Deeper ones are plain text.
const maxNesting = 4

// segment is the part of a pattern between two slashes.
type segment struct {
	text   string  // the exact name, if there are no tokens
	tokens []token // nil unless the segment has a wildcard
}

// token is a character, a wildcard, a class, or a group such as "+(a|b)".
type token struct {
	operator rune // 0 for a literal; one of "*?["; or, with options, one of "?*+@!"
	literal  rune
	accepts  func(rune) bool
	options  [][]token
}

func parseSegment(text string) segment {
	tokens := parseTokens([]rune(text), 0)
	var name strings.Builder
	for _, t := range tokens {
		if t.operator != 0 {
			return segment{text, tokens}
		}
		name.WriteRune(t.literal)
	}
	return segment{text: name.String()}
}

func parseTokens(text []rune, nesting int) (tokens []token) {
	for len(text) > 0 {
		next, length := parseGroup(text, nesting)
		if length == 0 && text[0] == '[' {
			next, length = parseClass(text)
		}
		if length == 0 {
			next, length = token{literal: text[0]}, 1
			if text[0] == '*' || text[0] == '?' {
				next.operator = text[0]
			}
		}
		tokens, text = append(tokens, next), text[length:]
	}
	return tokens
}

func startsGroup(text []rune) bool {
	return len(text) > 1 && text[1] == '(' && strings.ContainsRune("?*+@!", text[0])
}

// parseGroup returns a length of 0 if text does not start with a whole group.
func parseGroup(text []rune, nesting int) (group token, length int) {
	if !startsGroup(text) || nesting == maxNesting {
		return token{}, 0
	}
	var options [][]rune
	for i, start, depth := 2, 2, 0; i < len(text); i++ {
		switch {
		case text[i] == '[':
			_, width := parseClass(text[i:])
			i += max(width-1, 0)
		case startsGroup(text[i:]):
			depth++
		case text[i] == ')' && depth > 0:
			depth--
		case text[i] == '|' && depth == 0:
			options, start = append(options, text[start:i]), i+1
		case text[i] == ')':
			group.operator = text[0]
			for _, option := range append(options, text[start:i]) {
				group.options = append(group.options, parseTokens(option, nesting+1))
			}
			return group, i + 1
		}
	}
	return token{}, 0
}

func (s segment) isLiteral() bool  { return s.tokens == nil }
func (s segment) isGlobstar() bool { return s.text == "**" && !s.isLiteral() }

func (s segment) matches(name string) bool {
	if s.isLiteral() {
		return name == s.text
	}
	if name == "" && strings.Trim(s.text, "*") == "" || name == "." || name == ".." {
		return false
	}
	runes := []rune(name)
	atEnd := make(positions, len(runes)+1)
	atEnd[len(runes)] = true
	return atEnd.before(s.tokens, runes)[0]
}

// positions marks the places in a name from which the rest of a segment matches.
// Working back from the end of the segment needs no backtracking.
type positions []bool

// before returns the places from which tokens lead to one of p, which it may overwrite.
func (p positions) before(tokens []token, name []rune) positions {
	for _, t := range slices.Backward(tokens) {
		switch {
		case t.options != nil:
			p = p.beforeGroup(t, name)
		case t.operator == '*':
			p.beforeAnything(name)
		default:
			for i, r := range name {
				p[i] = p[i+1] && t.matches(r, i)
			}
			p[len(name)] = false
		}
	}
	return p
}

func (t token) matches(r rune, position int) bool {
	if t.operator == 0 {
		return r == t.literal
	}
	// Only a literal matches the dot of a hidden name.
	return (position > 0 || r != '.') && (t.accepts == nil || t.accepts(r))
}

func (p positions) beforeAnything(name []rune) {
	for i := len(name) - 1; i >= 0; i-- {
		p[i] = p[i] || p[i+1]
	}
	p[0] = p[0] && (len(name) == 0 || name[0] != '.')
}

func (p positions) beforeGroup(group token, name []rune) positions {
	once := p.beforeOne(group.options, name)
	switch group.operator {
	case '!':
		p.beforeAnything(name)
		for i := range p {
			p[i] = p[i] && !once[i]
		}
		return p
	case '+', '*':
		for grew := true; grew; {
			grew = once.add(once.beforeOne(group.options, name))
		}
	}
	if group.operator == '?' || group.operator == '*' {
		once.add(p)
	}
	return once
}

func (p positions) beforeOne(options [][]token, name []rune) positions {
	all := make(positions, len(p))
	for _, option := range options {
		all.add(slices.Clone(p).before(option, name))
	}
	return all
}

func (p positions) add(other positions) (grew bool) {
	for i, marked := range other {
		if marked && !p[i] {
			p[i], grew = true, true
		}
	}
	return grew
}
