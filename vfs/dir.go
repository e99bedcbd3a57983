package vfs

import (
	"errors"
	"slices"
	"strings"
)

// DirEntry is a name in a directory, with the mode of the file itself, not of a link's target.
type DirEntry struct {
	Name string
	Mode
}

// ReadDir lists a directory in byte order, without "." and "..".
func (v *View) ReadDir(path string) ([]DirEntry, error) {
	v.fs.lock()
	defer v.fs.unlock()
	dir, err := v.findDir(path, R_OK)
	if err != nil {
		return nil, err
	}
	if err := v.fs.list(dir); err != nil {
		return nil, err
	}
	entries := make([]DirEntry, 0, len(dir.entries))
	for name, n := range dir.entries {
		entries = append(entries, DirEntry{name, n.mode})
	}
	slices.SortFunc(entries, func(a, b DirEntry) int { return strings.Compare(a.Name, b.Name) })
	v.accessed(dir)
	return entries, nil
}

// Mkdir creates a directory.
func (v *View) Mkdir(path string, perm int) error {
	v.fs.lock()
	defer v.fs.unlock()
	at, err := v.locate(path, false)
	if err != nil {
		return err
	}
	if err := v.mayCreate(at, 0); err != nil {
		return err
	}
	mode := S_IFDIR | Mode(perm&(S_ISVTX|0o777)&^v.umask) | at.dir.mode&S_ISGID
	v.fs.attach(at.dir, at.name, v.fs.newInode(mode))
	return nil
}

// MkdirAll creates a directory and its missing parents. The directory may exist already.
func (v *View) MkdirAll(path string) error {
	_, err := v.MkdirParents(path, 0o777)
	return err
}

// MkdirParents is MkdirAll with permissions. It returns the first directory that it created, if any.
func (v *View) MkdirParents(path string, perm int) (first string, err error) {
	err = v.Mkdir(path, perm)
	if slash := strings.LastIndexByte(path, '/'); slash > 0 && errors.Is(err, ENOENT) {
		if first, err = v.MkdirParents(path[:slash], perm); err != nil {
			return first, err
		}
		err = v.Mkdir(path, perm)
	}
	if err == nil && first == "" {
		first = path
	}
	if errors.Is(err, EEXIST) {
		var stat Stat
		if stat, err = v.Stat(path); err == nil && !stat.IsDir() {
			err = EEXIST
		}
	}
	return first, err
}

// Rmdir removes an empty directory.
func (v *View) Rmdir(path string) error {
	v.fs.lock()
	defer v.fs.unlock()
	at, err := v.locate(path, false)
	switch {
	case err != nil:
		return err
	case at.name == "":
		return EBUSY
	case at.name == ".":
		return EINVAL
	case at.name == "..":
		return ENOTEMPTY
	case at.node == nil:
		return ENOENT
	}
	if err := v.mayDelete(at, true); err != nil {
		return err
	}
	v.fs.delete(at)
	return nil
}

// RemoveAll removes path and all that it holds, following no symbolic link. It need not exist.
func (v *View) RemoveAll(path string) error {
	v.fs.lock()
	defer v.fs.unlock()
	at, err := v.locate(path, false)
	if err == nil {
		_, err = at.existing()
	}
	switch {
	case errors.Is(err, ENOENT):
		return nil
	case err != nil:
		return err
	case !at.isEntry():
		return EINVAL
	}
	return v.removeTree(at)
}

// removeTree keeps its own stack, because a tree can be deeper than the browser's.
func (v *View) removeTree(top place) error {
	for stack := []place{top}; len(stack) > 0; {
		at := stack[len(stack)-1]
		err := v.mayDelete(at, at.node.mode.IsDir())
		switch {
		case err == nil:
			v.fs.delete(at)
			stack = stack[:len(stack)-1]
		case !errors.Is(err, ENOTEMPTY):
			return err
		case !v.may(at.node, R_OK):
			return EACCES
		default:
			for name, child := range at.node.entries {
				stack = append(stack, place{dir: at.node, name: name, node: child})
			}
		}
	}
	return nil
}
