// Package wtf8 measures the text that engine.Text returns as JavaScript would: in UTF-16 units.
package wtf8

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// Length is a string's length property.
func Length(text string) int {
	length := 0
	for i := range len(text) {
		if c := text[i]; c >= 0xF0 {
			length += 2
		} else if utf8.RuneStart(c) {
			length++
		}
	}
	return length
}

// Decode returns the first code point of text, which may be a surrogate, and its size in bytes.
func Decode(text string) (c rune, size int) {
	if len(text) >= 3 && text[0] == 0xED {
		return 0xD000 | rune(text[1]&0x3F)<<6 | rune(text[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(text)
}

// WellFormed replaces each lone surrogate with U+FFFD, which leaves UTF-8.
func WellFormed(text string) string {
	if strings.IndexByte(text, 0xED) < 0 {
		return text
	}
	bytes := []byte(text)
	for i := 0; i+2 < len(bytes); i++ {
		if bytes[i] == 0xED && bytes[i+1] >= 0xA0 {
			copy(bytes[i:], "\uFFFD")
		}
	}
	return string(bytes)
}

// Compare orders text as JavaScript's < does.
func Compare(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return cmp.Compare(rank(a[i]), rank(b[i]))
		}
	}
	return cmp.Compare(len(a), len(b))
}

// rank moves U+E000 to U+FFFF behind the code points that are written with surrogates.
func rank(c byte) int {
	if c == 0xEE || c == 0xEF {
		return int(c) + 0x100
	}
	return int(c)
}
