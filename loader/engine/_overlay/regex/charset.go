package regex

import (
	"cmp"
	"slices"
	"sync"
	"unicode"
)

type charRange = [2]rune

// charSet is a list of inclusive ranges. Its methods need it normalized, and never change it.
type charSet []charRange

var (
	digits          = charSet{{'0', '9'}}
	wordChars       = charSet{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}
	lineTerminators = charSet{{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}}
	spaces          = charSet{
		{'\t', '\r'}, {' ', ' '}, {0xA0, 0xA0}, {0x1680, 0x1680}, {0x2000, 0x200A}, {0x2028, 0x2029},
		{0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF},
	}
	// foldingToASCII is all that can bear on an ASCII subject: ASCII, the long s and the Kelvin sign.
	foldingToASCII = charSet{{0, unicode.MaxASCII}, {0x17F, 0x17F}, {lastFoldingToASCII, lastFoldingToASCII}}
)

const lastFoldingToASCII = 0x212A

// normalized sorts and merges ranges in place.
func normalized(ranges charSet) charSet {
	slices.SortFunc(ranges, func(a, b charRange) int { return cmp.Compare(a[0], b[0]) })
	merged := ranges[:0]
	for _, r := range ranges {
		if last := len(merged) - 1; last >= 0 && r[0] <= merged[last][1]+1 {
			merged[last][1] = max(merged[last][1], r[1])
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

func (s charSet) contains(c rune) bool {
	low, high := 0, len(s)
	for low < high {
		if middle := (low + high) >> 1; s[middle][1] < c {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low < len(s) && s[low][0] <= c
}

func (s charSet) complement() charSet {
	gaps := make(charSet, 0, len(s)+1)
	next := rune(0)
	for _, r := range s {
		if next < r[0] {
			gaps = append(gaps, charRange{next, r[0] - 1})
		}
		next = r[1] + 1
	}
	if next <= unicode.MaxRune {
		gaps = append(gaps, charRange{next, unicode.MaxRune})
	}
	return gaps
}

func (s charSet) intersect(other charSet) (common charSet) {
	for len(s) > 0 && len(other) > 0 {
		if first, last := max(s[0][0], other[0][0]), min(s[0][1], other[0][1]); first <= last {
			common = append(common, charRange{first, last})
		}
		if s[0][1] < other[0][1] {
			s = s[1:]
		} else {
			other = other[1:]
		}
	}
	return common
}

// withOtherCases adds each character that matches a member when case is ignored.
func (s charSet) withOtherCases(flags Flags) charSet {
	closed := slices.Clone(s)
	addCasesOf := func(c rune) {
		for other := nextCase(c); other != c; other = nextCase(other) {
			if !s.contains(other) && (flags.Has(CodePoints) || legacyUpper(other) == legacyUpper(c)) {
				closed = append(closed, charRange{other, other})
			}
		}
	}
	for _, r := range s {
		candidates := charSet{r}
		if r[1]-r[0] > unicode.MaxASCII {
			candidates = candidates.intersect(casedChars())
		}
		for _, each := range candidates {
			for c := each[0]; c <= each[1]; c++ {
				addCasesOf(c)
			}
		}
	}
	return normalized(closed)
}

// foldOnlyPairs fold together although neither is the other's upper or lower case.
var foldOnlyPairs = [][2]rune{{'ß', 'ẞ'}, {0x390, 0x1FD3}, {0x3B0, 0x1FE3}, {0xFB05, 0xFB06}}

// nextCase cycles through the characters that fold together.
func nextCase(c rune) rune {
	for i := 0; c > unicode.MaxASCII && i < len(foldOnlyPairs); i++ {
		if pair := foldOnlyPairs[i]; c == pair[0] || c == pair[1] {
			return pair[0] + pair[1] - c
		}
	}
	return unicode.SimpleFold(c)
}

var casedChars = sync.OnceValue(func() charSet {
	var cased charSet
	for _, pair := range foldOnlyPairs {
		cased = append(cased, charRange{pair[0], pair[0]}, charRange{pair[1], pair[1]})
	}
	for _, r := range unicode.CaseRanges {
		cased = append(cased, charRange{rune(r.Lo), rune(r.Hi)})
	}
	return normalized(cased)
})

// canonical returns the same character for all that match each other when case is ignored.
func canonical(c rune, flags Flags) rune {
	if !flags.Has(CodePoints) {
		return legacyUpper(c)
	}
	least := c
	for other := nextCase(c); other != c; other = nextCase(other) {
		least = min(least, other)
	}
	return least
}

// legacyUpper is Canonicalize without the flags u and v (ECMA-262 22.2.2.7.3).
func legacyUpper(c rune) rune {
	upper := unicode.ToUpper(c)
	// These Greek letters have two characters as their full upper case.
	expands := 0x1F80 <= c && c <= 0x1FAF || c == 0x1FB3 || c == 0x1FC3 || c == 0x1FF3
	if expands || c > unicode.MaxASCII && upper <= unicode.MaxASCII {
		return c
	}
	return upper
}
