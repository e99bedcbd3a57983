package vfs

import "slices"

// ChangeKind says what happened to a name.
type ChangeKind int

// A rename is Removed and then Created. For a directory, nothing is reported of what moves with it.
const (
	Created ChangeKind = iota
	Removed
	Modified      // the content
	AttributesSet // the mode, owner or times
)

// Change is one event. A file with several names is reported under each.
type Change struct {
	Kind ChangeKind
	Path string // absolute, and free of symbolic links
	Mode Mode
	// Ino and DirIno identify the file and its directory, wherever they have moved.
	Ino, DirIno uint64
}

type watcher struct{ report func(Change) }

// Watch reports every later change, on the goroutine that made it, before that goroutine's call returns.
// report may use the file system but should not block. A report already under way may arrive after stop.
func (fs *FS) Watch(report func(Change)) (stop func()) {
	fs.lock()
	defer fs.unlock()
	w := &watcher{report}
	// The list is never changed in place: unlock reads it without the lock.
	fs.watchers = append(slices.Clip(fs.watchers), w)
	return func() {
		fs.lock()
		defer fs.unlock()
		fs.watchers = slices.DeleteFunc(slices.Clone(fs.watchers), func(other *watcher) bool { return other == w })
	}
}

func (fs *FS) notify(kind ChangeKind, n *inode) {
	for _, l := range n.links {
		fs.notifyLink(kind, l, n)
	}
}

func (fs *FS) notifyLink(kind ChangeKind, l link, n *inode) {
	if len(fs.watchers) > 0 {
		fs.changes = append(fs.changes, Change{Kind: kind, Path: l.path(), Mode: n.mode, Ino: n.ino, DirIno: l.dir.ino})
	}
}
