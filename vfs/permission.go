package vfs

import "strings"

// The kinds of access.
//
//nolint:staticcheck // These are the names that POSIX and Node use.
const (
	F_OK = 0
	X_OK = 1
	W_OK = 2
	R_OK = 4
)

// Access checks that path exists and allows the given kinds of access.
func (v *View) Access(path string, access int) error {
	v.fs.lock()
	defer v.fs.unlock()
	n, err := v.find(path, true)
	if err == nil && !v.may(n, access) {
		return EACCES
	}
	return err
}

func (v *View) may(n *inode, access int) bool {
	allowed := int(n.mode)
	if n.uid == UID {
		allowed >>= 6
	} else if n.gid == GID {
		allowed >>= 3
	}
	return allowed&access == access || v.privileged
}

func (v *View) owns(n *inode) bool { return n.uid == UID || v.privileged }

// mayName checks that a free place can be given to a file.
func (v *View) mayName(at place) error {
	switch {
	case at.dir.removed():
		return ENOENT
	case !v.may(at.dir, W_OK|X_OK):
		return EACCES
	case strings.IndexByte(at.name, 0) >= 0:
		return EINVAL
	}
	return nil
}

// mayCreate checks that a new entry, whose file has so many bytes, can be made at the place.
func (v *View) mayCreate(at place, size int) error {
	if at.node != nil {
		return EEXIST
	}
	if err := v.mayName(at); err != nil {
		return err
	}
	if !v.fs.hasRoom(1, int64(size)) {
		return ENOSPC
	}
	return nil
}

func (v *View) mayRemove(at place) error {
	if !v.may(at.dir, W_OK|X_OK) {
		return EACCES
	}
	if at.dir.mode&S_ISVTX != 0 && !v.owns(at.dir) && !v.owns(at.node) {
		return EPERM
	}
	return nil
}
