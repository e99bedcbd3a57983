package datetext

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	end tokenKind = iota
	number
	word
	symbol
	space
	noise
)

type token struct {
	kind tokenKind
	text string // in lower case
}

// maxDigits is how much of a number counts. The rest is dropped.
const maxDigits = 9

func (t token) value() int {
	digits := strings.TrimLeft(t.text, "0")
	value, _ := strconv.Atoi(digits[:min(len(digits), maxDigits)]) // no digits make 0
	return value
}

// milliseconds reads a number as the fraction of a second.
func (t token) milliseconds() int {
	scale := min(len(t.text), maxDigits)
	value := t.value()
	for ; scale < 3; scale++ {
		value *= 10
	}
	for ; scale > 3; scale-- {
		value /= 10
	}
	return value
}

func (t token) isSign() bool { return t.text == "+" || t.text == "-" }

func (t token) sign() int {
	if t.text == "-" {
		return -1
	}
	return 1
}

// scanner looks one token ahead.
type scanner struct {
	ahead token
	rest  string
}

func isSpace(c rune) bool {
	return '\t' <= c && c <= '\r' || c == 0xFEFF || unicode.Is(unicode.Zs, c)
}
func isDigit(c rune) bool  { return '0' <= c && c <= '9' }
func isLetter(c rune) bool { return c >= 'A' && !isSpace(c) }

func (s *scanner) next() token {
	current := s.ahead
	c, size := utf8.DecodeRuneInString(s.rest)
	runOf := func(belongs func(rune) bool) int { return len(s.rest) - len(strings.TrimLeftFunc(s.rest, belongs)) }
	kind := noise
	switch {
	case size == 0 || c == 0:
		kind, size = end, 0
	case isDigit(c):
		kind, size = number, runOf(isDigit)
	case isLetter(c):
		kind, size = word, runOf(isLetter)
	case isSpace(c):
		kind = space
	case strings.ContainsRune(":-+.)", c):
		kind = symbol
	case c == '(':
		size = commentLength(s.rest)
	}
	s.ahead, s.rest = token{kind, strings.ToLower(s.rest[:size])}, s.rest[size:]
	return current
}

func commentLength(text string) int {
	depth := 0
	for i, c := range text {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

func (s *scanner) skip(text string) bool {
	if s.ahead.text != text {
		return false
	}
	s.next()
	return true
}

// digits takes a number of exactly that length, from least to most.
func (s *scanner) digits(length, least, most int) (value int, ok bool) {
	value = s.ahead.value()
	if s.ahead.kind != number || len(s.ahead.text) != length || value < least || value > most {
		return 0, false
	}
	s.next()
	return value, true
}
