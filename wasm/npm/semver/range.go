package semver

import (
	"math"
	"slices"
	"strings"
)

// Range is a choice of sets of bounds.
type Range [][]bound

// bound admits the versions that compare with its own as one of its signs says.
type bound struct {
	signs string // of "<", "=" and ">"
	Version
}

// ParseRange reads a range such as "^1.2 || 2.x". As npm does, it drops malformed parts if others remain.
func ParseRange(text string) (r Range, ok bool) {
	for choice := range strings.SplitSeq(text, "||") {
		terms := splitTerms(choice)
		if len(terms) == 3 && terms[1] == "-" {
			terms = []string{">=" + terms[0], "<=" + terms[2]}
		}
		var bounds []bound
		valid := len(terms) == 0
		for _, term := range terms {
			more, ok := parseTerm(term)
			bounds, valid = append(bounds, more...), valid || ok
		}
		if valid && len(bounds) == 0 {
			return Range{nil}, true // "*" makes every other choice pointless
		}
		if valid {
			r = append(r, bounds)
		}
	}
	return r, r != nil
}

// splitTerms cuts at spaces, but keeps an operator with its version.
func splitTerms(text string) (terms []string) {
	operator := ""
	for field := range strings.FieldsSeq(text) {
		if operator += field; strings.Trim(operator, "<>=~^") != "" {
			terms, operator = append(terms, operator), ""
		}
	}
	if operator != "" {
		terms = append(terms, operator)
	}
	return terms
}

func parseTerm(term string) (bounds []bound, ok bool) {
	operator := ""
	for _, candidate := range [...]string{"<=", ">=", "~>", "<", ">", "~", "^"} {
		if strings.HasPrefix(term, candidate) {
			operator = candidate
			break
		}
	}
	v, given, ok := parsePartial(term[len(operator):])
	lowest := Version{v.numbers, []string{"0"}}
	switch {
	case !ok:
		return nil, false
	case given == 0 && (operator == "<" || operator == ">"):
		return []bound{{"<", lowest}}, true
	case given == 0:
		return nil, true
	case operator == "^":
		return append(atLeast(v), bound{"<", v.after(v.significant(given))}), true
	case operator == "~" || operator == "~>":
		return append(atLeast(v), bound{"<", v.after(min(given, 2))}), true
	case operator == ">=":
		return atLeast(v), true
	case given == 3 && operator == "":
		return []bound{{"=", v}}, true
	case given == 3:
		return []bound{{operator, v}}, true
	case operator == ">":
		return atLeast(Version{numbers: v.after(given).numbers}), true
	case operator == "<":
		return []bound{{"<", lowest}}, true
	case operator == "<=":
		return []bound{{"<", v.after(given)}}, true
	}
	return append(atLeast(v), bound{"<", v.after(given)}), true
}

func atLeast(v Version) []bound {
	if v.Compare(Version{}) == 0 {
		return nil
	}
	return []bound{{">=", v}}
}

// Contains says whether v satisfies the range. A prerelease must be asked for: some bound has to be a
// prerelease of the same version.
func (r Range) Contains(v Version) bool {
	excludes := func(b bound) bool { return strings.IndexByte(b.signs, "<=>"[v.Compare(b.Version)+1]) < 0 }
	asksFor := func(b bound) bool { return b.prerelease != nil && b.numbers == v.numbers }
	return slices.ContainsFunc(r, func(bounds []bound) bool {
		return !slices.ContainsFunc(bounds, excludes) && (v.prerelease == nil || slices.ContainsFunc(bounds, asksFor))
	})
}

// ContainsCaret says whether the range holds both ends of "^v".
func (r Range) ContainsCaret(v Version) bool {
	highest := Version{numbers: [3]int64{math.MaxInt32, math.MaxInt32, math.MaxInt32}}
	copy(highest.numbers[:v.significant(3)], v.numbers[:])
	return r.Contains(v) && r.Contains(highest)
}
