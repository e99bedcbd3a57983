package goja

import (
	"slices"
	"unicode/utf8"

	"github.com/dop251/goja/unistring"
)

// A unicodeString starts with a unit that is not part of its text. goja always puts a BOM there, which only a
// property key needs. In a shared slice it is whatever came before.

// sharedLength is the length from which a slice is worth keeping its whole string alive.
const sharedLength = 64

func hasWideUnit(units []uint16) bool {
	return slices.ContainsFunc(units, func(unit uint16) bool { return unit >= utf8.RuneSelf })
}

// share returns a slice without copying it, or nil if it is short or all ASCII.
func (s unicodeString) share(start, end int) unicodeString {
	if end-start < sharedLength {
		return nil
	}
	// s has a wide unit, so if little is cut off, it is quicker to see that none is lost.
	keepsAll := s.Length() < 2*(end-start) && !hasWideUnit(s[1:start+1]) && !hasWideUnit(s[end+1:])
	if !keepsAll && !hasWideUnit(s[start+1:end+1]) {
		return nil
	}
	return s[start : end+1 : end+1]
}

// marked returns the string with its BOM.
func (s unicodeString) marked() []uint16 {
	if s[0] == unistring.BOM {
		return s
	}
	return slices.Concat([]uint16{unistring.BOM}, s[1:])
}
