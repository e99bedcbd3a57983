package vfs

import (
	"slices"
	"strings"
)

// inode is a file, apart from its names.
type inode struct {
	ino                            uint64
	mode                           Mode
	uid, gid                       int
	size                           int64
	atime, mtime, ctime, birthtime timestamp
	links                          []link
	firstLink                      [1]link // the storage of links, until there are two
	opens                          int

	content                   // of a regular file
	entries map[string]*inode // of a directory
	subdirs int
	target  string // of a symbolic link
	device  device

	lowerPath string // where the content or entries are, until they have been read
	charged   int64  // the bytes counted against the quota
}

// link is one name of an inode. The root is its own directory.
type link struct {
	dir     *inode
	name    string
	charged bool
}

func (fs *FS) newInode(mode Mode) *inode {
	fs.lastIno++
	t := fs.now()
	n := &inode{ino: fs.lastIno, mode: mode, uid: UID, gid: GID, atime: t, mtime: t, ctime: t, birthtime: t}
	n.links = n.firstLink[:0]
	if mode.IsDir() {
		n.entries = map[string]*inode{}
		n.size = BlockSize
	}
	return n
}

// adopt enters child in a directory, free of charge and leaving no other trace.
func (n *inode) adopt(name string, child *inode) {
	n.entries[name] = child
	child.links = append(child.links, link{dir: n, name: name})
	if child.mode.IsDir() {
		n.subdirs++
	}
}

// attach gives n a name at the time n.ctime. The caller has checked the quota.
func (fs *FS) attach(dir *inode, name string, n *inode) {
	// The name may be a slice of a long path.
	dir.adopt(strings.Clone(name), n)
	added := &n.links[len(n.links)-1]
	added.charged = true
	fs.usage.Entries++
	dir.mtime, dir.ctime = n.ctime, n.ctime
	fs.notifyLink(Created, *added, n)
}

// detach takes a name away. The caller then attaches the inode elsewhere or collects it.
func (fs *FS) detach(dir *inode, name string) {
	n := dir.entries[name]
	i := slices.IndexFunc(n.links, func(l link) bool { return l.dir == dir && l.name == name })
	fs.notifyLink(Removed, n.links[i], n)
	if n.links[i].charged {
		fs.usage.Entries--
	}
	n.links = slices.Delete(n.links, i, i+1)
	delete(dir.entries, name)
	if n.mode.IsDir() {
		dir.subdirs--
	}
	n.ctime = fs.now()
	dir.mtime, dir.ctime = n.ctime, n.ctime
}

// collect frees what n no longer needs: its handle once it is closed, and its content once it has no name either.
func (fs *FS) collect(n *inode) {
	if n.opens > 0 {
		return
	}
	n.closeHandle()
	if len(n.links) == 0 {
		fs.charge(n, 0)
		fs.dropContent(n)
	}
}

func (fs *FS) charge(n *inode, size int64) {
	fs.usage.Bytes += size - n.charged
	n.charged = size
}

// removed says whether a directory has been deleted while something still refers to it.
func (n *inode) removed() bool { return len(n.links) == 0 }

// parent returns the directory that holds the directory n.
func (n *inode) parent() *inode {
	if n.removed() {
		return n
	}
	return n.links[0].dir
}

// contains says whether the directory dir is n or lies below it.
func (n *inode) contains(dir *inode) bool {
	for dir != n {
		if dir.parent() == dir {
			return false
		}
		dir = dir.parent()
	}
	return true
}

func (l link) path() string {
	length := len(l.name) + 1
	for dir := l.dir; dir.parent() != dir; dir = dir.parent() {
		length += len(dir.links[0].name) + 1
	}
	path := make([]byte, length)
	for ; length > 0; l = l.dir.links[0] {
		length -= len(l.name) + 1
		path[length] = '/'
		copy(path[length+1:], l.name)
	}
	return string(path)
}

// accessed updates the access time by Linux's relatime rule.
func (fs *FS) accessed(n *inode) {
	if n.atime <= max(n.mtime, n.ctime) {
		n.atime = fs.now()
	}
}
