package glob

import (
	"path"
	"slices"
	"strings"

	"nodeglass/vfs"
)

// Search says where and how to look for files. Unreadable directories are passed over.
type Search struct {
	View           *vfs.View
	Dir            string // absolute
	FollowSymlinks bool
	// Ignore holds absolute patterns. What they match is neither reported nor entered.
	Ignore Pattern
	// Skip, if set, can refuse an entry that "**" is about to match or, if entering, any directory.
	Skip func(path string, entering bool) bool
}

// Abs returns the absolute form of a path that Find reported.
func (s Search) Abs(found string) string {
	if path.IsAbs(found) {
		return found
	}
	return path.Join(s.Dir, found)
}

// visit is a directory together with what remains to be matched in it.
type visit struct {
	path    string
	cursors []cursor
}

// cursor is a position in one expansion of the pattern.
type cursor struct{ expansion, index int }

func (c cursor) next() cursor { return cursor{c.expansion, c.index + 1} }

type step struct {
	path string
	cursor
}

type walker struct {
	Search
	pattern Pattern
	found   []string
	isFound map[string]bool
	taken   map[step]bool
	stack   []*visit
	queued  map[string]*visit // what the current visit has added to the stack
}

// Find lists the matching paths in Node's order: a directory's own matches, then its subdirectories, last first.
func (s Search) Find(pattern Pattern) []string {
	w := walker{Search: s, pattern: pattern, isFound: map[string]bool{}, taken: map[step]bool{}}
	start := &visit{path: "."}
	for expansion := range pattern {
		start.cursors = append(start.cursors, cursor{expansion, 0})
	}
	for w.stack = []*visit{start}; len(w.stack) > 0; {
		current := w.stack[len(w.stack)-1]
		w.stack, w.queued = w.stack[:len(w.stack)-1], map[string]*visit{}
		for _, at := range current.cursors {
			if !w.taken[step{current.path, at}] {
				w.taken[step{current.path, at}] = true
				w.match(current.path, at)
			}
		}
	}
	return w.found
}

func (w *walker) isLast(at cursor) bool { return at.index == len(w.pattern[at.expansion])-1 }

func (w *walker) segment(at cursor) segment { return w.pattern[at.expansion][at.index] }

func (w *walker) match(dir string, at cursor) {
	s := w.segment(at)
	if s.isLiteral() {
		w.matchLiteral(dir, at)
		return
	}
	if s.isGlobstar() {
		w.matchNoDirectories(dir, at)
	}
	entries, _ := w.View.ReadDir(w.Abs(dir))
	for _, entry := range entries {
		if s.isGlobstar() {
			w.matchGlobstar(path.Join(dir, entry.Name), entry, at)
		} else {
			w.matchWildcard(path.Join(dir, entry.Name), entry, at)
		}
	}
}

func (w *walker) matchLiteral(dir string, at cursor) {
	name := w.segment(at).text
	child := path.Join(dir, name)
	if name == "" && at.index == 0 && !w.isLast(at) {
		child = "/"
	}
	stat, err := w.View.Lstat(w.Abs(child))
	switch {
	case err != nil || name == "" && stat.IsFile():
	case w.isLast(at) && at.index == 0 && child == ".":
	case w.isLast(at):
		w.report(child)
	default:
		w.enter(child, at.next())
	}
}

func (w *walker) matchWildcard(child string, entry vfs.DirEntry, at cursor) {
	switch {
	case !w.segment(at).matches(entry.Name):
	case w.isLast(at):
		w.report(child)
	case w.isDir(child, entry):
		w.enter(child, at.next())
	}
}

// matchNoDirectories lets "**" stand for nothing, where what follows is not one of dir's entries.
func (w *walker) matchNoDirectories(dir string, at cursor) {
	if !w.isLast(at) && slices.Contains([]string{"", ".", ".."}, w.segment(at.next()).text) {
		w.matchLiteral(dir, at.next())
	} else if w.isLast(at) && (dir != "." || at.index == 0 || w.startsWithDot(at)) {
		w.report(dir)
	}
}

func (w *walker) startsWithDot(at cursor) bool { return w.pattern[at.expansion][0].text == "." }

func (w *walker) matchGlobstar(child string, entry vfs.DirEntry, at cursor) {
	hidden := strings.HasPrefix(entry.Name, ".")
	fitsNext := !w.isLast(at) && w.segment(at.next()).matches(entry.Name)
	if hidden && !fitsNext || w.Skip != nil && w.Skip(child, false) {
		return
	}
	switch {
	case w.isDir(child, entry) && !w.leadsBack(child, entry):
		w.enter(child, at)
	case w.isLast(at):
		w.report(child)
	case entry.IsSymlink() && !w.FollowSymlinks && (fitsNext || w.startsWithDot(at)):
		// "**" may end on a link, but never goes on through one.
		w.enter(child, at.next())
	}
	if fitsNext {
		w.matchWildcard(child, entry, at.next())
	}
}

func (w *walker) isDir(child string, entry vfs.DirEntry) bool {
	if entry.IsSymlink() && w.FollowSymlinks {
		target, _ := w.View.Stat(w.Abs(child))
		return target.IsDir()
	}
	return entry.IsDir()
}

// leadsBack says whether child is a link to one of the directories on the way to it.
func (w *walker) leadsBack(child string, entry vfs.DirEntry) bool {
	if !entry.IsSymlink() {
		return false
	}
	target, _ := w.View.Stat(w.Abs(child))
	for dir := child; dir != path.Dir(dir); {
		dir = path.Dir(dir)
		if stat, _ := w.View.Stat(w.Abs(dir)); stat.Ino == target.Ino {
			return true
		}
	}
	return false
}

func (w *walker) enter(dir string, at cursor) {
	if w.queued[dir] == nil {
		if w.ignores(w.Abs(dir)+"/") || w.Skip != nil && w.Skip(dir, true) {
			return
		}
		w.queued[dir] = &visit{path: dir}
		w.stack = append(w.stack, w.queued[dir])
	}
	w.queued[dir].cursors = append(w.queued[dir].cursors, at)
}

func (w *walker) report(found string) {
	if !w.isFound[found] && !w.ignores(w.Abs(found)) {
		w.isFound[found] = true
		w.found = append(w.found, found)
	}
}

func (w *walker) ignores(abs string) bool { return w.Ignore != nil && w.Ignore.Matches(abs) }
