package vfs

import "errors"

const maxLinks = 65000

// Link gives the file at oldPath a second name.
func (v *View) Link(oldPath, newPath string) error {
	v.fs.lock()
	defer v.fs.unlock()
	n, err := v.find(oldPath, false)
	if err != nil {
		return err
	}
	at, err := v.locateNew(newPath, 0)
	switch {
	case err != nil:
		return err
	case n.mode.IsDir() || !v.owns(n):
		return EPERM
	case len(n.links) >= maxLinks:
		return EMLINK
	}
	n.ctime = v.fs.now()
	v.fs.attach(at.dir, at.name, n)
	return nil
}

// Symlink creates a symbolic link at path.
func (v *View) Symlink(target, path string) error {
	v.fs.lock()
	defer v.fs.unlock()
	if target == "" {
		return ENOENT
	}
	if len(target) >= maxPath {
		return ENAMETOOLONG
	}
	at, err := v.locateNew(path, len(target))
	if err != nil {
		return err
	}
	n := v.fs.newSymlink(target)
	v.fs.charge(n, n.size)
	v.fs.attach(at.dir, at.name, n)
	return nil
}

func (fs *FS) newSymlink(target string) *inode {
	n := fs.newInode(S_IFLNK | 0o777)
	n.target, n.size = target, int64(len(target))
	return n
}

// MakeSocket makes the file that stands for a local server. It cannot be opened.
func (v *View) MakeSocket(path string) error {
	v.fs.lock()
	defer v.fs.unlock()
	at, err := v.locateNew(path, 0)
	if err == nil {
		v.fs.attach(at.dir, at.name, v.fs.newInode(S_IFSOCK|Mode(0o777&^v.umask)))
	}
	return err
}

// locateNew finds the place for a new entry that is not a directory.
func (v *View) locateNew(path string, size int) (place, error) {
	at, err := v.locate(path, false)
	if err != nil {
		return at, err
	}
	if at.node == nil && at.wantDir {
		return at, ENOENT
	}
	return at, v.mayCreate(at, size)
}

// Readlink returns the target of a symbolic link.
func (v *View) Readlink(path string) (string, error) {
	v.fs.lock()
	defer v.fs.unlock()
	n, err := v.find(path, false)
	if err != nil {
		return "", err
	}
	if !n.mode.IsSymlink() {
		return "", EINVAL
	}
	return n.target, nil
}

// Unlink removes a name that is not a directory's. An open file lives on until it is closed.
func (v *View) Unlink(path string) error {
	v.fs.lock()
	defer v.fs.unlock()
	at, err := v.locate(path, false)
	if err != nil {
		return err
	}
	if _, err := at.existing(); err != nil {
		return err
	}
	if !at.isEntry() || at.wantDir {
		return EISDIR
	}
	if err := v.mayDelete(at, false); err != nil {
		return err
	}
	v.fs.delete(at)
	return nil
}

// mayDelete checks that the file at the place can go, and that it is an empty directory or, if not isDir, none.
func (v *View) mayDelete(at place, isDir bool) error {
	if err := v.mayRemove(at); err != nil {
		return err
	}
	switch {
	case !isDir && at.node.mode.IsDir():
		return EISDIR
	case !isDir:
		return nil
	case !at.node.mode.IsDir():
		return ENOTDIR
	}
	if err := v.fs.list(at.node); err != nil {
		return err
	}
	if len(at.node.entries) > 0 {
		return ENOTEMPTY
	}
	return nil
}

func (fs *FS) delete(at place) {
	fs.detach(at.dir, at.name)
	fs.collect(at.node)
}

// Rename moves a file or directory in one step, replacing what is at newPath.
func (v *View) Rename(oldPath, newPath string) error {
	v.fs.lock()
	defer v.fs.unlock()
	from, err := v.locate(oldPath, false)
	if err != nil {
		return err
	}
	to, err := v.locate(newPath, false)
	if err != nil {
		return err
	}
	if err := v.mayRename(from, to); err != nil || from.node == to.node {
		return err
	}
	if to.node != nil {
		v.fs.delete(to)
	}
	v.fs.detach(from.dir, from.name)
	v.fs.attach(to.dir, to.name, from.node)
	return nil
}

// mayRename makes its checks in Linux's order, which decides the error when several apply.
func (v *View) mayRename(from, to place) error {
	if !from.isEntry() || !to.isEntry() {
		return EBUSY
	}
	if from.node == nil {
		return ENOENT
	}
	isDir := from.node.mode.IsDir()
	switch {
	case from.node.contains(to.dir):
		return EINVAL
	case to.node != nil && to.node.contains(from.dir):
		return ENOTEMPTY
	case !isDir && (from.wantDir || to.wantDir):
		return ENOTDIR
	case from.node == to.node:
		return nil
	}
	if err := v.mayRemove(from); err != nil {
		return err
	}
	err := v.mayName(to)
	if to.node != nil {
		err = v.mayDelete(to, isDir)
	}
	// Moving a directory rewrites its "..".
	movesLockedDir := isDir && from.dir != to.dir && !v.may(from.node, W_OK)
	if movesLockedDir && (err == nil || errors.Is(err, ENOTEMPTY)) {
		return EACCES
	}
	return err
}
