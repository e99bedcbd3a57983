package vfs

import "time"

// Attribute is a change to a file's mode, owner or times.
type Attribute func(v *View, n *inode) error

// Permissions is the change that chmod makes.
func Permissions(perm int) Attribute {
	return func(v *View, n *inode) error {
		if !v.owns(n) {
			return EPERM
		}
		n.mode = n.mode&S_IFMT | Mode(perm&permissionBits)
		return nil
	}
}

// Owner is the change that chown makes. An id of -1 is left as it is.
func Owner(uid, gid int) Attribute {
	return func(v *View, n *inode) error {
		mayUser := uid == -1 || n.uid == UID && uid == UID
		mayGroup := gid == -1 || n.uid == UID && (gid == GID || gid == n.gid)
		if !v.privileged && !(mayUser && mayGroup) {
			return EPERM
		}
		if uid != -1 {
			n.uid = uid
		}
		if gid != -1 {
			n.gid = gid
		}
		return nil
	}
}

// Times is the change that utimes makes.
func Times(atime, mtime time.Time) Attribute {
	return func(v *View, n *inode) error {
		if !v.owns(n) {
			return EPERM
		}
		n.atime, n.mtime = timestampOf(atime), timestampOf(mtime)
		return nil
	}
}

// Set changes an attribute of the file that path leads to.
func (v *View) Set(path string, change Attribute) error { return v.setAt(path, true, change) }

// Lset is Set, but changes a symbolic link itself.
func (v *View) Lset(path string, change Attribute) error { return v.setAt(path, false, change) }

// Set changes an attribute of the open file.
func (f *File) Set(change Attribute) error {
	f.fs.lock()
	defer f.fs.unlock()
	if f.closed {
		return EBADF
	}
	return f.view.set(f.node, change)
}

func (v *View) setAt(path string, follow bool, change Attribute) error {
	v.fs.lock()
	defer v.fs.unlock()
	n, err := v.find(path, follow)
	if err != nil {
		return err
	}
	return v.set(n, change)
}

func (v *View) set(n *inode, change Attribute) error {
	if err := change(v, n); err != nil {
		return err
	}
	n.ctime = v.fs.now()
	v.fs.notify(AttributesSet, n)
	return nil
}
