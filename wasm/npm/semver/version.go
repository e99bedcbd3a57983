// Package semver holds npm's rules for versions and ranges, in the lenient form that npm applies to dependencies.
// Go's semver libraries differ from them on prereleases, partial versions and hyphens.
package semver

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Version is a version without its build metadata.
type Version struct {
	numbers    [3]int64
	prerelease []string
}

// Parse reads a complete version.
func Parse(text string) (Version, bool) {
	version, given, ok := parsePartial(strings.TrimSpace(text))
	return version, ok && given == len(version.numbers)
}

// parsePartial reads a version that may stop early or have wildcards. given counts the numbers before that.
func parsePartial(text string) (version Version, given int, ok bool) {
	text, _, _ = strings.Cut(strings.TrimLeft(text, "v= "), "+")
	for i := range version.numbers {
		rest := strings.TrimLeft(text, "0123456789")
		if number, err := strconv.ParseInt(text[:len(text)-len(rest)], 10, 54); err == nil && given == i {
			version.numbers[i], given = number, i+1
		} else if err != nil && text != "" && strings.Contains("xX*", text[:1]) {
			rest = text[1:]
		} else if err != nil {
			return version, 0, false
		}
		if text = rest; text == "" {
			return version, given, true
		}
		if i < 2 {
			if text, ok = strings.CutPrefix(text, "."); !ok {
				return version, 0, false
			}
		}
	}
	prerelease := strings.Split(strings.TrimPrefix(text, "-"), ".")
	if given == len(version.numbers) {
		version.prerelease = prerelease
	}
	return version, given, !slices.ContainsFunc(prerelease, isBadIdentifier)
}

func isBadIdentifier(text string) bool {
	return text == "" || strings.ContainsFunc(text, func(c rune) bool {
		return c != '-' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
	})
}

// Compare orders versions by precedence.
func (v Version) Compare(other Version) int {
	if order := slices.Compare(v.numbers[:], other.numbers[:]); order != 0 {
		return order
	}
	if v.prerelease == nil || other.prerelease == nil {
		return cmp.Compare(len(other.prerelease), len(v.prerelease))
	}
	return slices.CompareFunc(v.prerelease, other.prerelease, compareIdentifiers)
}

func compareIdentifiers(a, b string) int {
	x, notNumberA := strconv.ParseUint(a, 10, 64)
	y, notNumberB := strconv.ParseUint(b, 10, 64)
	switch {
	case notNumberA == nil && notNumberB == nil:
		return cmp.Compare(x, y)
	case notNumberA == nil:
		return -1
	case notNumberB == nil:
		return 1
	}
	return strings.Compare(a, b)
}

// after returns the lowest version, prereleases included, that differs from v in its first count numbers.
func (v Version) after(count int) Version {
	next := Version{prerelease: []string{"0"}}
	copy(next.numbers[:count], v.numbers[:])
	next.numbers[count-1]++
	return next
}

// significant counts the numbers that a caret holds fixed, when so many were given.
func (v Version) significant(given int) int {
	count := 1
	for count < given && v.numbers[count-1] == 0 {
		count++
	}
	return count
}
