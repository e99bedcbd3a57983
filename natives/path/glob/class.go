package glob

import (
	"slices"
	"strings"
	"unicode"
)

// parseClass reads the "[...]" that text starts with. It returns a length of 0 if there is none.
func parseClass(text []rune) (class token, length int) {
	i := 1
	negated := i < len(text) && (text[i] == '!' || text[i] == '^')
	if negated {
		i++
	}
	first := i
	var members []func(rune) bool
	for ; i < len(text) && (text[i] != ']' || i == first); i++ {
		if named, width := namedClass(text[i:]); named != nil {
			members = append(members, named)
			i += width - 1
			continue
		}
		low, high := text[i], text[i]
		if i+2 < len(text) && text[i+1] == '-' && text[i+2] != ']' {
			high = text[i+2]
			i += 2
		}
		members = append(members, func(r rune) bool { return low <= r && r <= high })
	}
	if i == len(text) {
		return token{}, 0
	}
	if i == 2 && !negated {
		// With no escape character, "[*]" is the way to write a plain "*".
		return token{literal: text[1]}, 3
	}
	accepts := func(r rune) bool {
		return negated != slices.ContainsFunc(members, func(member func(rune) bool) bool { return member(r) })
	}
	return token{operator: '[', accepts: accepts}, i + 1
}

// namedClass reads a POSIX class such as "[:alpha:]".
func namedClass(text []rune) (accepts func(rune) bool, length int) {
	if len(text) < 2 || text[0] != '[' || text[1] != ':' {
		return nil, 0
	}
	name, _, closed := strings.Cut(string(text[2:min(len(text), len("[:xdigit:]"))]), ":]")
	if !closed {
		return nil, 0
	}
	return classNamed(name), len(name) + len("[::]")
}

func classNamed(name string) func(rune) bool {
	switch name {
	case "alnum":
		return func(r rune) bool { return unicode.In(r, unicode.L, unicode.Nl, unicode.Nd) }
	case "alpha":
		return func(r rune) bool { return unicode.In(r, unicode.L, unicode.Nl) }
	case "ascii":
		return func(r rune) bool { return r <= unicode.MaxASCII }
	case "blank":
		return func(r rune) bool { return r == '\t' || unicode.Is(unicode.Zs, r) }
	case "cntrl":
		return unicode.IsControl
	case "digit":
		return unicode.IsDigit
	case "graph":
		return func(r rune) bool { return r != ' ' && unicode.IsPrint(r) }
	case "lower":
		return unicode.IsLower
	case "print":
		return unicode.IsPrint
	case "punct":
		return unicode.IsPunct
	case "space":
		return unicode.IsSpace
	case "upper":
		return unicode.IsUpper
	case "word":
		return func(r rune) bool { return unicode.In(r, unicode.L, unicode.Nl, unicode.Nd, unicode.Pc) }
	case "xdigit":
		return func(r rune) bool { return strings.ContainsRune("0123456789abcdefABCDEF", r) }
	}
	return nil
}
