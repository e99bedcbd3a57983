package vfs

import (
	iofs "io/fs"
	"path"
	"strings"

	"github.com/hack-pad/hackpadfs"
)

func (fs *FS) mountLower(at string) {
	dir := fs.root
	for name := range strings.SplitSeq(path.Clean("/"+at), "/") {
		if name == "" {
			continue
		}
		if child := dir.entries[name]; child == nil || !child.mode.IsDir() {
			dir.adopt(name, fs.newInode(S_IFDIR|0o755))
		}
		dir = dir.entries[name]
	}
	dir.lowerPath = "."
}

// list completes dir.entries from the lower layer.
func (fs *FS) list(dir *inode) error {
	if dir.lowerPath == "" {
		return nil
	}
	entries, err := hackpadfs.ReadDir(fs.lower, dir.lowerPath)
	if err != nil {
		return EACCES
	}
	for _, entry := range entries {
		if dir.entries[entry.Name()] != nil {
			continue
		}
		if child := fs.lowerInode(path.Join(dir.lowerPath, entry.Name()), entry); child != nil {
			dir.adopt(entry.Name(), child)
		}
	}
	dir.lowerPath = ""
	return nil
}

// lowerInode returns nil for what has vanished, and for devices, pipes and sockets, which lead out of the folder.
func (fs *FS) lowerInode(name string, entry hackpadfs.DirEntry) *inode {
	info, err := entry.Info()
	if err != nil {
		return nil
	}
	var n *inode
	switch perm := Mode(info.Mode().Perm()); info.Mode().Type() {
	case 0:
		n = fs.newInode(S_IFREG | perm)
		n.lowerPath, n.size = name, info.Size()
	case hackpadfs.ModeDir:
		n = fs.newInode(S_IFDIR | perm)
		n.lowerPath = name
	case hackpadfs.ModeSymlink:
		target, err := iofs.ReadLink(fs.lower, name)
		if err != nil {
			return nil
		}
		n = fs.newSymlink(target)
	default:
		return nil
	}
	t := timestampOf(info.ModTime())
	n.atime, n.mtime, n.ctime, n.birthtime = t, t, t, t
	return n
}
