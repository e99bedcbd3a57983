// Package regex matches ECMAScript regular expressions against ASCII or UTF-16 text, in place.
//
// A pattern is only checked when it is made. It is compiled at its first use, once for ASCII
// subjects and once for the rest, so that ASCII text never pays for Unicode's tables.
package regex

import (
	"strings"
	"sync/atomic"
)

// Flags is a set of a regular expression's flags.
type Flags uint8

const (
	HasIndices Flags = 1 << iota
	Global
	IgnoreCase
	Multiline
	DotAll
	Unicode
	UnicodeSets
	Sticky

	// CodePoints are the flags that make a surrogate pair one character.
	CodePoints = Unicode | UnicodeSets
)

// FlagLetters has the letter of each flag, from the lowest bit up.
const FlagLetters = "dgimsuvy"

// ParseFlags refuses unknown, repeated and conflicting letters.
func ParseFlags(letters string) (flags Flags, ok bool) {
	for _, letter := range letters {
		bit := strings.IndexRune(FlagLetters, letter)
		if bit < 0 || flags.Has(1<<bit) {
			return 0, false
		}
		flags |= 1 << bit
	}
	return flags, flags&CodePoints != CodePoints
}

// Has reports whether any of the wanted flags is set.
func (f Flags) Has(wanted Flags) bool { return f&wanted != 0 }

func (f Flags) String() string {
	var letters []byte
	for bit := range len(FlagLetters) {
		if f.Has(1 << bit) {
			letters = append(letters, FlagLetters[bit])
		}
	}
	return string(letters)
}

// Error says what is wrong with a pattern, in V8's words.
type Error string

func (e Error) Error() string { return string(e) }

// Name is the name of one group, or of several in different alternatives.
type Name struct {
	Name   string
	Groups []int
}

// Pattern is a valid regular expression. Goroutines may share it.
type Pattern struct {
	Flags Flags
	// Groups counts the whole match as group 0.
	Groups int
	Names  []Name

	source      []rune
	ascii, wide atomic.Pointer[program]
}

// New checks a pattern. source holds code points under the flags u and v, and else code units.
func New(source []rune, flags Flags) (pattern *Pattern, err error) {
	defer func() {
		if x := recover(); x != nil {
			failure, ok := x.(Error)
			if !ok {
				panic(x)
			}
			err = failure
		}
	}()
	p := &parser{source: source, flags: flags}
	p.parse()
	return &Pattern{Flags: flags, Groups: p.groups + 1, Names: p.names, source: source}, nil
}

func (p *Pattern) program(asciiOnly bool) *program {
	slot := &p.wide
	if asciiOnly {
		slot = &p.ascii
	}
	compiled := slot.Load()
	if compiled == nil {
		compiled = compile(p, asciiOnly)
		slot.Store(compiled)
	}
	return compiled
}
