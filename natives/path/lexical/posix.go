package lexical

import (
	"path"
	"slices"
	"strings"
)

// POSIX is the style of path.posix.
type POSIX struct{}

func (POSIX) Separator() string           { return "/" }
func (POSIX) separators() string          { return "/" }
func (POSIX) driveLength(string) int      { return 0 }
func (POSIX) IsAbsolute(text string) bool { return path.IsAbs(text) }

func (POSIX) rootLength(text string) int {
	if path.IsAbs(text) {
		return 1
	}
	return 0
}

func (POSIX) Normalize(text string) string {
	clean := path.Clean(text)
	if clean != "/" && strings.HasSuffix(text, "/") {
		return clean + "/"
	}
	return clean
}

func (p POSIX) Join(parts []string) string { return p.Normalize(strings.Join(parts, "/")) }

func (POSIX) Resolve(count int, pathAt func(int) string, cwd func() string) string {
	parts := make([]string, 0, 8)
	absolute := false
	for i := count - 1; i >= 0 && !absolute; i-- {
		if part := pathAt(i); part != "" {
			parts, absolute = append(parts, part), path.IsAbs(part)
		}
	}
	if !absolute {
		parts = append(parts, cwd())
	}
	slices.Reverse(parts)
	return path.Clean(path.Join(parts...))
}

func (POSIX) Relative(from, to string) string {
	fromNames, toNames := names(from, "/", true), names(to, "/", true)
	shared := sharedNames(fromNames, toNames, func(a, b string) bool { return a == b })
	return route(len(fromNames)-shared, toNames[shared:], "/")
}

func (p POSIX) Dirname(text string) string {
	root := p.rootLength(text)
	start, _ := lastName(text, root, "/")
	switch {
	case start == 0:
		return "."
	case start == root:
		return "/"
	case start == 2 && root == 1:
		return "//"
	}
	return text[:start-1]
}
