// Package lexical holds the algorithms of node:path, which look at text alone.
package lexical

import "strings"

// Style is POSIX or Windows.
type Style interface {
	Separator() string
	IsAbsolute(path string) bool
	Normalize(path string) string
	// Join takes parts that are not empty.
	Join(parts []string) string
	// Resolve works back from the last of count paths, and asks for none that it does not need.
	Resolve(count int, path func(i int) string, cwd func() string) string
	// Relative takes resolved paths.
	Relative(from, to string) string
	Dirname(path string) string

	separators() string
	// driveLength measures what never belongs to a base name, and rootLength what Parse calls the root.
	driveLength(path string) int
	rootLength(path string) int
}

// Parts is the result of Parse.
type Parts struct{ Root, Dir, Base, Ext, Name string }

// Parse takes a path apart.
func Parse(style Style, path string) Parts {
	root := style.rootLength(path)
	start, end := lastName(path, root, style.separators())
	parts := Parts{Root: path[:root], Dir: path[:max(start-1, root)], Base: path[start:end]}
	parts.Ext = extension(parts.Base)
	parts.Name = strings.TrimSuffix(parts.Base, parts.Ext)
	return parts
}

// Basename returns the last name in path, less suffix unless that is all of it.
func Basename(style Style, path, suffix string) string {
	if suffix == path {
		return ""
	}
	start, end := lastName(path, style.driveLength(path), style.separators())
	name := path[start:end]
	if name == suffix {
		return name
	}
	if suffix != "" && len(suffix) <= len(path) && strings.HasSuffix(suffix, name) {
		// A quirk of Node: when the name runs out before the suffix does, the separators after it stay.
		return path[start:]
	}
	return strings.TrimSuffix(name, suffix)
}

// Extname returns the extension of the last name in path, with its dot.
func Extname(style Style, path string) string { return extension(Basename(style, path, "")) }

func extension(name string) string {
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && name != ".." {
		return name[dot:]
	}
	return ""
}

// lastName finds the last name at or after from. If there is none, both results are from.
func lastName(path string, from int, separators string) (start, end int) {
	trimmed := strings.TrimRight(path[from:], separators)
	return from + strings.LastIndexAny(trimmed, separators) + 1, from + len(trimmed)
}

// names splits a path and resolves "." and "..". Only a relative path keeps the ".." that lead out of it.
func names(path, separators string, absolute bool) []string {
	kept := make([]string, 0, 16)
	for path != "" {
		name := path
		if end := strings.IndexAny(path, separators); end >= 0 {
			name, path = path[:end], path[end+1:]
		} else {
			path = ""
		}
		switch {
		case name == "" || name == ".":
		case name == ".." && len(kept) > 0 && kept[len(kept)-1] != "..":
			kept = kept[:len(kept)-1]
		case name != ".." || !absolute:
			kept = append(kept, name)
		}
	}
	return kept
}

// sharedNames counts the leading names that two paths have in common.
func sharedNames(from, to []string, same func(a, b string) bool) (count int) {
	for count < min(len(from), len(to)) && same(from[count], to[count]) {
		count++
	}
	return count
}

// route climbs out of so many directories and then follows down.
func route(climbs int, down []string, separator string) string {
	up := strings.Repeat(".."+separator, climbs)
	return strings.TrimSuffix(up+strings.Join(down, separator), separator)
}
