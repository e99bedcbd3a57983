package vfs

import "strings"

// Flags of Open, with Linux's values. Others are accepted and mean nothing here.
//
//nolint:staticcheck // These are the names that POSIX and Node use.
const (
	O_RDONLY    = 0
	O_WRONLY    = 1
	O_RDWR      = 2
	O_CREAT     = 0o100
	O_EXCL      = 0o200
	O_TRUNC     = 0o1000
	O_APPEND    = 0o2000
	O_DIRECTORY = 0o200000
	O_NOFOLLOW  = 0o400000

	accessFlags = 3
)

// OpenFile opens a file without giving it a descriptor. The caller closes it.
func (v *View) OpenFile(path string, flags, perm int) (*File, error) {
	v.fs.lock()
	defer v.fs.unlock()
	return v.open(path, flags, perm)
}

func (v *View) open(path string, flags, perm int) (*File, error) {
	n, created, err := v.openInode(path, flags, perm, 0)
	if err != nil {
		return nil, err
	}
	if flags&O_TRUNC != 0 && n.mode.IsFile() && !created {
		if err := v.fs.truncate(n, 0); err != nil {
			return nil, err
		}
	}
	n.opens++
	return &File{description: &description{fs: v.fs, view: v, node: n, flags: flags}}, nil
}

// openInode makes open's checks. It creates a file only if size bytes will fit in it.
func (v *View) openInode(path string, flags, perm, size int) (n *inode, created bool, err error) {
	create := flags&O_CREAT != 0
	if create && flags&O_DIRECTORY != 0 {
		return nil, false, EINVAL
	}
	if !create {
		if n, err = v.find(path, flags&O_NOFOLLOW == 0); err != nil {
			return nil, false, err
		}
		return n, false, v.mayOpen(n, flags)
	}

	at, err := v.locate(path, flags&(O_NOFOLLOW|O_EXCL) == 0 && !strings.HasSuffix(path, "/"))
	switch {
	case err != nil:
		return nil, false, err
	case at.wantDir && at.isEntry():
		return nil, false, EISDIR
	case at.node != nil && flags&O_EXCL == 0:
		return at.node, false, v.mayOpen(at.node, flags)
	}
	if err := v.mayCreate(at, size); err != nil {
		return nil, false, err
	}
	n = v.fs.newInode(S_IFREG | Mode(perm&permissionBits&^v.umask))
	v.fs.attach(at.dir, at.name, n)
	return n, true, nil
}

func (v *View) mayOpen(n *inode, flags int) error {
	access := 0
	if flags&accessFlags != O_WRONLY {
		access |= R_OK
	}
	if flags&(accessFlags|O_TRUNC) != O_RDONLY {
		access |= W_OK
	}
	switch {
	case flags&O_DIRECTORY != 0 && !n.mode.IsDir():
		return ENOTDIR
	case n.mode.IsSymlink():
		return ELOOP
	case n.mode.IsDir() && (access&W_OK != 0 || flags&O_CREAT != 0):
		return EISDIR
	case !v.may(n, access):
		return EACCES
	case n.mode.IsSocket():
		return ENXIO
	}
	return nil
}

// ReadFile returns a copy of a file's content. A device that has no end, or is a standard stream, gives ENXIO.
func (v *View) ReadFile(path string) ([]byte, error) { return readBy(v, path, (*FS).readWhole) }

// ReadText is ReadFile without the copy.
func (v *View) ReadText(path string) (string, error) { return readBy(v, path, (*FS).readWholeText) }

func readBy[Content any](v *View, path string, read func(*FS, *inode) (Content, error)) (none Content, err error) {
	v.fs.lock()
	defer v.fs.unlock()
	n, _, err := v.openInode(path, O_RDONLY, 0, 0)
	if err != nil {
		return none, err
	}
	v.accessed(n)
	return read(v.fs, n)
}

// WriteFile creates or replaces a file. If data does not fit, nothing changes.
func (v *View) WriteFile(path string, data []byte) error {
	return v.ReplaceFile(path, data, 0, 0o666)
}

// ReplaceFile is WriteFile with the permissions of a new file, and further flags such as O_EXCL.
func (v *View) ReplaceFile(path string, data []byte, flags, perm int) error {
	v.fs.lock()
	defer v.fs.unlock()
	n, _, err := v.openInode(path, flags|O_WRONLY|O_CREAT, perm, len(data))
	if err != nil {
		return err
	}
	return v.fs.replaceContent(n, data)
}
