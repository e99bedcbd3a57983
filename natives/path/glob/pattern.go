// Package glob matches and expands the patterns of path.matchesGlob and fs.glob: wildcards, classes, "**",
// braces and extended groups. A backslash is a separator, not an escape, and wildcards skip hidden names.
package glob

import (
	"slices"
	"strings"
)

// MaxLength is the length of the longest pattern that callers should accept.
const MaxLength = 64 << 10

// Pattern is a list of segments for each expansion of the braces.
type Pattern [][]segment

// Compile parses a pattern. Whatever is malformed counts as plain text.
func Compile(pattern string) Pattern {
	var compiled Pattern
	for _, expansion := range expandBraces(strings.ReplaceAll(pattern, `\`, "/")) {
		var segments []segment
		for _, text := range split(expansion) {
			if text != "**" || len(segments) == 0 || !segments[len(segments)-1].isGlobstar() {
				segments = append(segments, parseSegment(text))
			}
		}
		compiled = append(compiled, segments)
	}
	return compiled
}

// split cuts a path or pattern at its slashes, and resolves "." and ".." where that needs no file system.
// An absolute one starts with an empty part, and one that names a directory ends with one.
func split(path string) (parts []string) {
	all := strings.Split(path, "/")
	for i, part := range all {
		last := len(parts) - 1
		isInner := i > 0 && i < len(all)-1
		switch {
		case isInner && (part == "" || part == "."):
		case part == ".." && last >= 0 && !slices.Contains([]string{"", ".", "..", "**"}, parts[last]):
			parts = parts[:last]
		default:
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 {
		return []string{"."}
	}
	return parts
}

// Matches says whether the whole of a slash-separated path fits the pattern.
func (p Pattern) Matches(path string) bool {
	names := split(path)
	return slices.ContainsFunc(p, func(segments []segment) bool { return matchNames(segments, names) })
}

func matchNames(segments []segment, names []string) bool {
	rest := make(positions, len(names)+1)
	rest[len(names)] = true
	rest[len(names)-1] = names[len(names)-1] == "" // a final slash in the path is allowed
	for index, s := range slices.Backward(segments) {
		if !s.isGlobstar() {
			for i, name := range names {
				rest[i] = rest[i+1] && s.matches(name)
			}
			rest[len(names)] = false
			continue
		}
		for i, name := range slices.Backward(names) {
			rest[i] = rest[i] || rest[i+1] && !strings.HasPrefix(name, ".")
		}
		if index == len(segments)-1 {
			rest[len(names)] = false // "a/**" matches "a/" but not "a"
		}
	}
	return rest[0]
}
